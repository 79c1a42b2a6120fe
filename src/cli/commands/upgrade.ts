import type { Command } from 'commander';
import {
  applyEdit,
  describeLoadError,
  escapeControlCharacters,
  formatPath,
  getEditedFiles,
  getTestFolders,
  hasPassed,
  listTestFiles,
  loadHookSet,
  loadTestFile,
  runTests,
  type Context,
  type HookSet,
  type TestFile,
  type TestResult,
} from '../../engine/index';
import {
  antigravity,
  describeUpgrade,
  planUpgrade,
  type UpgradeItem,
} from '../../engine/systems/antigravity/index';
import { abortOnInterrupt } from '../interrupt';
import { addExamples, createCommandContext, type CommonOptions } from '../options';
import { EXIT, finishEvenIfUnread, formatNotes, paint, print, printJson } from '../output';
import { formatSummary, printResult, toJson } from './test';

interface UpgradeOptions extends CommonOptions {
  global?: boolean;
  dryRun?: boolean;
}

const TONES = { upgraded: 'good', current: 'quiet', kept: 'caution' } as const;

export function registerUpgrade(program: Command): void {
  const command: Command = program
    .command('upgrade')
    .description('replace what an earlier Hookbench installed, and run the tests')
    .option('--global', 'also upgrade and test the hooks in your home folder')
    .option('--dry-run', 'show what would be replaced, and change nothing')
    .action(() => upgrade(command.optsWithGlobals()));
  addExamples(command, 'hookbench upgrade', 'hookbench upgrade --global --dry-run');
}

async function upgrade(options: UpgradeOptions): Promise<void> {
  const set = await loadHookSet(createCommandContext(options));
  const plan = planUpgrade(set, options.global ? 'all' : 'workspace');
  const warnings = getWarnings(set, options);
  finishEvenIfUnread();
  const changed = options.dryRun ? [] : getEditedFiles(await applyEdit(plan)).sort();
  if (!options.json) printItems(plan.items, warnings, set, options);

  const context = createCommandContext(options, { workspaceOnly: !options.global });
  const run = changed.length > 0 ? await runAllTests(context) : null;
  const errors = run?.files.flatMap((file) => describeLoadError(file, context) ?? []) ?? [];
  const failed = run?.results.filter((result) => !hasPassed(result)) ?? [];
  if (failed.length + errors.length > 0) process.exitCode = EXIT.found;
  if (options.json) {
    return printJson({
      items: plan.items.map(({ kind, path, status, detail }) => ({ kind, path, status, detail })),
      changed,
      warnings,
      tests: run && toJson(run.files, run.results, context),
    });
  }
  if (!run) return;
  if (run.results.length + errors.length === 0) return print('There are no tests to run.');
  failed.forEach((result, index) => printResult(result, failed[index - 1], context));
  print(...formatNotes(errors), `Tests: ${formatSummary(run.results, errors.length, 0)}`);
  if (failed.length > 0) print('The upgrade stays. Change the policy, or what the tests expect.');
}

function getWarnings(set: HookSet, { global }: UpgradeOptions): string[] {
  const broken = set.files
    .filter(({ system, loads, root }) => system === antigravity.id && !loads && (global || root))
    .map(
      ({ path }) =>
        `${formatPath(path, set.context)} doesn't load, so what it runs may have been missed.`,
    );
  const isHomeOlder = !global && planUpgrade(set, 'global').operations.length > 0;
  return [
    ...broken,
    ...(isHomeOlder ? ['Your home folder has more to upgrade. Add --global.'] : []),
  ];
}

function printItems(
  items: readonly UpgradeItem[],
  warnings: readonly string[],
  set: HookSet,
  { dryRun }: UpgradeOptions,
): void {
  print(
    ...(dryRun ? ['This is a dry run. Nothing is changed.'] : []),
    ...items.map((item) =>
      paint(TONES[item.status], escapeControlCharacters(describeUpgrade(item, set))),
    ),
    ...(items.length === 0 ? ['There is nothing here that Hookbench upgrades.'] : []),
    ...formatNotes(warnings),
  );
}

async function runAllTests(
  context: Context,
): Promise<{ files: TestFile[]; results: TestResult[] }> {
  const paths = getTestFolders(await loadHookSet(context)).flatMap(listTestFiles);
  const files = await Promise.all(paths.map((path) => loadTestFile(path, context)));
  const results: TestResult[] = [];
  for await (const result of runTests(files, context, { signal: abortOnInterrupt() }))
    results.push(result);
  return { files, results };
}
