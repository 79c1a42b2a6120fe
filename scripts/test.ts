import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildOnce, ROOT } from './build-once';
import { playwrightTotals, runStages, vitestTotals, type Totals } from './totals';

const VITEST_REPORT = '.cache/vitest.json';
/** As playwright.config.ts has it. */
const PLAYWRIGHT_REPORT = '.cache/playwright.json';

function runNode(...args: string[]): boolean {
  return spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status === 0;
}

function runAndCount<Report>(
  args: string[],
  report: string,
  count: (report: Report, succeeded: boolean) => Totals,
): Totals {
  buildOnce();
  rmSync(join(ROOT, report), { force: true });
  const succeeded = runNode(...args);
  return count(JSON.parse(readFileSync(join(ROOT, report), 'utf8')) as Report, succeeded);
}

function preparePython(): Totals {
  const succeeded = runNode('--import', 'tsx', 'scripts/python-env.ts');
  return { passed: 0, failed: succeeded ? 0 : 1, skipped: 0 };
}

function runUnitAndCommandLineTests(): Totals {
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${VITEST_REPORT}`];
  return runAndCount(
    ['node_modules/vitest/vitest.mjs', 'run', ...reporters],
    VITEST_REPORT,
    vitestTotals,
  );
}

function runEditorTests(): Totals {
  return runAndCount(
    ['node_modules/@playwright/test/cli.js', 'test'],
    PLAYWRIGHT_REPORT,
    playwrightTotals,
  );
}

void runStages([preparePython, runUnitAndCommandLineTests, runEditorTests]);
