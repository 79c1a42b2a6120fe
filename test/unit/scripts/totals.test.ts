import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import {
  countPlaywrightResults,
  sumTotals,
  formatTotals,
  countVitestResults,
} from '../../../scripts/totals';

const file = (status: string, ...tests: string[]) => ({
  status,
  assertionResults: tests.map((status) => ({ status })),
});

describe('the closing line of a test run', () => {
  it.each([
    ['a clean run', [file('passed', 'passed', 'passed')], true, '2 passed, 0 failed'],
    ['a failed test', [file('failed', 'passed', 'failed')], false, '1 passed, 1 failed'],
    ['files that do not load', [file('failed'), file('failed')], false, '0 passed, 2 failed'],
    ['a crash after the tests', [file('passed', 'passed')], false, '1 passed, 1 failed'],
    ['skips', [file('passed', 'skipped', 'todo')], true, '0 passed, 0 failed, 2 skipped'],
  ])('counts %s', (_, testResults, succeeded, line) => {
    expect(formatTotals(countVitestResults({ testResults }, succeeded))).toBe(line);
  });

  it('counts skips as failures where all tests are required', () => {
    const part = { passed: 2, failed: 1, skipped: 3 };
    expect(formatTotals(sumTotals([part, part], {}))).toBe('4 passed, 2 failed, 6 skipped');
    expect(formatTotals(sumTotals([part], { HOOKBENCH_REQUIRE_ALL: '1' }))).toBe(
      '2 passed, 4 failed',
    );
  });

  it('counts a run of the editor tests that failed outside any test', () => {
    const stats = { expected: 0, unexpected: 0, flaky: 0, skipped: 0 };
    expect(formatTotals(countPlaywrightResults({ stats }, false))).toBe('0 passed, 1 failed');
  });

  it('follows a warning when a test passed only on a retry', () => {
    const program = `const { runStages, countPlaywrightResults } = require('./scripts/totals.ts');
      const stats = { expected: 2, unexpected: 0, flaky: 1, skipped: 0 };
      runStages([[() => countPlaywrightResults({ stats }, true)]]);`;
    const run = spawnSync(process.execPath, ['--import', 'tsx', '-e', program], {
      encoding: 'utf8',
    });
    expect(run.status).toBe(0);
    expect(run.stdout).toMatch(/FLAKY: 1 passed only on a retry.*\n\n3 passed, 0 failed\n$/);
  });

  it('goes on after a stage crashes, and exits 1', () => {
    const program = `require('./scripts/totals.ts').runStages([
      [() => { throw new Error('crash'); }, async () => ({ passed: 1, failed: 0, skipped: 0 })],
      [() => ({ passed: 2, failed: 0, skipped: 0 })],
    ])`;
    const run = spawnSync(process.execPath, ['--import', 'tsx', '-e', program], {
      encoding: 'utf8',
    });
    expect(run).toMatchObject({ status: 1, stdout: '\n3 passed, 1 failed\n' });
  });
});
