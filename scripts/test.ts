// Runs every test. Both runners spend much of their time waiting, so they run side by side.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildOnce, ROOT } from './build-once';
import { countPlaywrightResults, countVitestResults, runStages, type Totals } from './totals';

interface Runner<Report> {
  args: string[];
  reportPath: string;
  count(report: Report, succeeded: boolean): Totals;
  /** Holds the output back until the runner ends, so that the two runners' lines don't mix. */
  isBuffered: boolean;
}

const VITEST_REPORT = '.cache/vitest.json';

const VITEST = {
  args: [
    ...['node_modules/vitest/vitest.mjs', 'run'],
    ...['--reporter=default', '--reporter=json', `--outputFile.json=${VITEST_REPORT}`],
  ],
  reportPath: VITEST_REPORT,
  count: countVitestResults,
  isBuffered: true,
};

const PLAYWRIGHT = {
  args: ['node_modules/@playwright/test/cli.js', 'test'],
  // Set in playwright.config.ts.
  reportPath: '.cache/playwright.json',
  count: countPlaywrightResults,
  isBuffered: false,
};

async function run<Report>(runner: Runner<Report>): Promise<Totals> {
  buildOnce();
  const reportPath = join(ROOT, runner.reportPath);
  rmSync(reportPath, { force: true });

  const stream = runner.isBuffered ? 'pipe' : 'inherit';
  const child = spawn(process.execPath, runner.args, {
    cwd: ROOT,
    stdio: ['ignore', stream, stream],
  });
  const output: Buffer[] = [];
  child.stdout?.on('data', (chunk: Buffer) => output.push(chunk));
  child.stderr?.on('data', (chunk: Buffer) => output.push(chunk));
  await once(child, 'close');
  process.stdout.write(Buffer.concat(output));

  const report = JSON.parse(readFileSync(reportPath, 'utf8')) as Report;
  return runner.count(report, child.exitCode === 0);
}

function preparePython(): Totals {
  const args = ['--import', 'tsx', 'scripts/python-env.ts'];
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
  return { passed: 0, failed: status === 0 ? 0 : 1, skipped: 0 };
}

void runStages([[preparePython], [() => run(VITEST), () => run(PLAYWRIGHT)]]);
