import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildOnce, ROOT } from './build-once';
import { runEditorTests } from './editor/suite';
import { runStages, vitestTotals, type Totals, type VitestReport } from './totals';

const REPORT = join(ROOT, '.cache', 'vitest.json');

function node(...args: string[]): boolean {
  return spawnSync(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }).status === 0;
}

function preparePython(): Totals {
  const succeeded = node('--import', 'tsx', 'scripts/python-env.ts');
  return { passed: 0, failed: succeeded ? 0 : 1, skipped: 0 };
}

function runUnitAndCommandLineTests(): Totals {
  buildOnce();
  rmSync(REPORT, { force: true });
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${REPORT}`];
  const succeeded = node('node_modules/vitest/vitest.mjs', 'run', ...reporters);
  return vitestTotals(JSON.parse(readFileSync(REPORT, 'utf8')) as VitestReport, succeeded);
}

void runStages([preparePython, runUnitAndCommandLineTests, runEditorTests]);
