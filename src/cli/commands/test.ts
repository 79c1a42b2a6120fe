import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import {
  describeError,
  describeLoadError,
  escapeControlCharacters,
  summarizeFailure,
  formatCount,
  formatDuration,
  formatFailure,
  formatList,
  formatPath,
  getTestFolders,
  getUncheckedByTests,
  getUntestedHooks,
  getUserTestFolder,
  hasPassed,
  isFullyCovered,
  InputError,
  createJunitReport,
  listTestFiles,
  loadHookSet,
  loadTestFile,
  quote,
  resolveTestFiles,
  runTests,
  type Context,
  type TestFile,
  type TestResult,
} from '../../engine/index';
import { createFormatOption, selectFormat, type FormatOptions } from '../formats/format';
import { annotateUnchecked, printAnnotations, type Annotation } from '../formats/github';
import { abortOnInterrupt } from '../interrupt';
import { createCommandContext, addExamples, parseCount, type CommonOptions } from '../options';
import { EXIT, finishEvenIfUnread, paint, print, printError, printJson } from '../output';
import { printUnchecked, toUncheckedJson } from '../unchecked-output';

interface TestOptions extends CommonOptions, FormatOptions {
  filter?: string;
  jobs?: number;
  junit?: string;
  global?: boolean;
  python?: string;
}

export function registerTest(program: Command): void {
  const command: Command = program
    .command('test')
    .description('run saved hook tests')
    .argument('[paths...]', 'test files, or folders of them (default: .agents/hook-tests)')
    .option('--filter <text>', 'run only the tests whose name contains the text')
    .option('--jobs <n>', 'how many tests to run at once (default: 1)', parseCount)
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--global', 'also use the hooks, plugin settings and tests in your home folder')
    .option('--python <path>', 'the interpreter for SDK hooks')
    .addOption(createFormatOption('github'))
    .action((paths: string[]) => test(paths, command.optsWithGlobals()));
  addExamples(
    command,
    'hookbench test',
    'hookbench test --filter "git push" --jobs 4',
    'hookbench test .agents/hook-tests/guard.json --junit hooks.xml',
  );
}

async function test(paths: string[], options: TestOptions): Promise<void> {
  const format = selectFormat(options);
  const context = createCommandContext(options, {
    workspaceOnly: !options.global,
    python: options.python,
  });
  const found = await loadFiles(paths, options, context);
  const files = filterTests(found, options.filter);
  const leftOut = countTests(found) - countTests(files);
  const results: TestResult[] = [];
  finishEvenIfUnread();
  const run = { signal: abortOnInterrupt(), jobs: options.jobs };
  for await (const result of runTests(files, context, run)) {
    if (format !== 'json') printResult(result, results.at(-1), context);
    results.push(result);
  }
  const errors = files.flatMap((file) => describeLoadError(file, context) ?? []);
  if (format === 'json') printJson(toJson(files, results, context));
  else if (results.length > 0) {
    print('', formatSummary(results, errors.length, leftOut));
    // After a part of the tests, the rest may well run those hooks.
    const untested = paths.length === 0 && leftOut === 0 ? getUntestedHooks(results) : [];
    if (untested.length > 0) {
      const names = formatList(
        untested.map((name) => quote(name)),
        'or',
      );
      print(paint('caution', escapeControlCharacters(`Untested: no test ran ${names}.`)));
    }
    printUnchecked(getUncheckedByTests(results), context, 'Not in play');
  }
  if (format === 'github') printAnnotations(annotateTests(files, results, context), context);
  errors.forEach(printError);
  if (options.junit !== undefined)
    writeReport(options.junit, await createJunitReport(files, results, context));
  if (errors.length > 0) process.exitCode = EXIT.badInput;
  else if (!results.every(hasPassed)) process.exitCode = EXIT.found;
}

async function loadFiles(
  named: string[],
  options: TestOptions,
  context: Context,
): Promise<TestFile[]> {
  const locations = named.length > 0 ? named : getTestFolders(await loadHookSet(context));
  const paths = new Set(locations.flatMap(named.length > 0 ? resolveTestFiles : listTestFiles));
  const files = await Promise.all([...paths].map((path) => loadTestFile(path, context)));
  if (files.every(({ tests, error }) => tests.length === 0 && error === null)) {
    const shown =
      named.length > 0 ? named : locations.map((location) => formatPath(location, context));
    const hasUserTests = !options.global && listTestFiles(getUserTestFolder(context)).length > 0;
    const suggestion = hasUserTests
      ? 'Add --global to run the ones in your home folder.'
      : 'Write one, or run "hookbench probe", which needs none.';
    throw new InputError(`No tests were found in ${formatList(shown, 'or')}. ${suggestion}`);
  }
  // A named file is tested against its own project, unless --workspace names another.
  const [root] = context.workspaces;
  if (named.length === 0 || !options.workspace || root === undefined) return files;
  return files.map((file) => (context.workspaces.includes(file.root) ? file : { ...file, root }));
}

function countTests(files: readonly TestFile[]): number {
  return files.reduce((sum, { tests }) => sum + tests.length, 0);
}

/** A file that can't be used stays, since its tests might have matched. */
function filterTests(files: TestFile[], text: string | undefined): TestFile[] {
  if (text === undefined) return files;
  const kept = files
    .map((file) => ({ ...file, tests: file.tests.filter(({ name }) => name.includes(text)) }))
    .filter(({ tests, error }) => tests.length > 0 || error !== null);
  if (kept.length > 0) return kept;
  throw new InputError(
    `No test's name contains ${quote(text)}, so nothing ran. Check its spelling and letter case.`,
  );
}

export function printResult(
  result: TestResult,
  previous: TestResult | undefined,
  context: Context,
): void {
  const { file, test, warnings, durationMs } = result;
  const path = escapeControlCharacters(formatPath(file.path, context));
  if (file !== previous?.file) print(...(previous ? [''] : []), paint('strong', path));
  const label = test.isTableLine ? `${test.name} → ${String(test.expect.outcome)}` : test.name;
  const name = escapeControlCharacters(label);
  if (hasPassed(result)) {
    return print(
      `  ${paint(isInDoubt(result) ? 'caution' : 'good', '✓')} ${name} ${paint('quiet', formatDuration(durationMs))}`,
      ...warnings.map(({ text }) => `      ${paint('caution', escapeControlCharacters(text))}`),
    );
  }
  print(
    `  ${paint('bad', `✗ ${name}`)} ${paint('quiet', `${path}:${test.line}:${test.column}`)}`,
    formatFailure(result, context, { paint }).replace(/^(?=.)/gm, '      '),
    '',
  );
}

export function formatSummary(
  results: readonly TestResult[],
  brokenFiles: number,
  leftOut: number,
): string {
  const passed = results.filter(hasPassed).length;
  const parts = [`${passed} passed`, `${results.length - passed} failed`];
  if (leftOut > 0) parts.push(`${leftOut} left out by --filter`);
  if (brokenFiles > 0) parts.push(`${formatCount(brokenFiles, 'file')} could not be run`);
  if (results.some(({ unchecked }) => !isFullyCovered(unchecked)))
    parts.push('but not every hook was in play');
  const passedTone = results.some(isInDoubt) ? 'caution' : 'good';
  return paint(
    passed === results.length && brokenFiles === 0 ? passedTone : 'bad',
    parts.join(', '),
  );
}

function isInDoubt({ warnings, unchecked }: TestResult): boolean {
  return warnings.length > 0 || !isFullyCovered(unchecked);
}

/** A file that can't be used counts as one failed test, so that the run can't look successful. */
export function toJson(
  files: readonly TestFile[],
  results: readonly TestResult[],
  context: Context,
): object {
  const ran = results.map((result) => ({
    name: result.test.name,
    file: result.file.path,
    line: result.test.line,
    passed: hasPassed(result),
    message: summarizeFailure(result) || null,
    doubts: result.warnings.map(({ text }) => text),
    outcome: result.trace?.outcome ?? null,
    payload: result.trace?.payload ?? null,
  }));
  const broken = files
    .filter(({ error }) => error !== null)
    .map((file) => ({
      name: formatPath(file.path, context),
      file: file.path,
      line: file.error?.line,
      passed: false,
      message: describeLoadError(file, context),
      doubts: [],
      outcome: null,
      payload: null,
    }));
  const tests = [...ran, ...broken];
  const passed = tests.filter((entry) => entry.passed).length;
  const unchecked = toUncheckedJson(getUncheckedByTests(results));
  return {
    passed,
    failed: tests.length - passed,
    tests,
    untested: getUntestedHooks(results),
    unchecked,
  };
}

function annotateTests(
  files: readonly TestFile[],
  results: readonly TestResult[],
  context: Context,
): Annotation[] {
  const broken = files.flatMap(({ path, error }): Annotation[] => {
    if (error === null) return [];
    const { message, line, column } = error;
    return [{ level: 'error', title: 'These tests could not be run', message, path, line, column }];
  });
  const ran = results.flatMap((result): Annotation[] => {
    const { name, line, column } = result.test;
    const place = { title: name, path: result.file.path, line, column };
    return hasPassed(result)
      ? result.warnings.map(({ text }) => ({ level: 'warning', message: text, ...place }))
      : [{ level: 'error', message: summarizeFailure(result), ...place }];
  });
  return [
    ...broken,
    ...ran,
    ...annotateUnchecked(getUncheckedByTests(results), context, 'Not in play'),
  ];
}

function writeReport(path: string, xml: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, xml);
  } catch (error) {
    throw new InputError(`${path} could not be written: ${describeError(error)}.`);
  }
}
