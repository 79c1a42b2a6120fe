import type { Context } from '../model/context';
import { formatUnchecked } from '../model/unchecked';
import { escapeControlCharacters } from '../text/format';
import { formatPath } from '../text/paths';
import { describeLoadError } from './files';
import type { TestFile, TestResult } from './model';
import { formatFailure, getUncheckedByTests, hasPassed, summarizeFailure } from './report';

/** A JUnit report with one suite per file. A file that can't be used is a test with an error. */
export async function createJunitReport(
  files: readonly TestFile[],
  results: readonly TestResult[],
  context: Context,
): Promise<string> {
  const { create } = (await import('xmlbuilder')).default;
  const options = { encoding: 'UTF-8', invalidCharReplacement: '\uFFFD' };
  const root = create('testsuites', options).att({
    name: 'hookbench',
    ...countTotals(files, results),
  });
  for (const file of files) {
    const fileResults = results.filter((result) => result.file === file);
    const classname = escapeControlCharacters(formatPath(file.path, context));
    const suite = root.ele('testsuite', { name: classname, ...countTotals([file], fileResults) });
    const error = describeLoadError(file, context);
    if (error !== null) {
      suite
        .ele('testcase', { name: classname, classname })
        .ele('error', { message: escapeControlCharacters(error) });
    }
    for (const result of fileResults) {
      const { name, line } = result.test;
      const location = { classname, file: classname, line };
      const testcase = suite.ele('testcase', {
        name: escapeControlCharacters(name),
        ...location,
        time: sumSeconds([result]),
      });
      if (hasPassed(result)) continue;
      const message = escapeControlCharacters(summarizeFailure(result));
      testcase.ele('failure', { message }, formatFailure(result, context));
    }
    const caveats = [
      ...getUncheckedByTests(fileResults).map((it) => formatUnchecked(it, context, 'Not in play')),
      ...fileResults.flatMap(({ test, warnings }) =>
        warnings.map(({ text }) => `${test.name}: ${text}`),
      ),
    ];
    if (caveats.length > 0)
      suite.ele('system-out', caveats.map(escapeControlCharacters).join('\n'));
  }
  return `${root.end({ pretty: true })}\n`;
}

function countTotals(files: readonly TestFile[], results: readonly TestResult[]): object {
  const errors = files.filter(({ error }) => error !== null).length;
  const failures = results.filter((result) => !hasPassed(result)).length;
  return { tests: results.length + errors, failures, errors, time: sumSeconds(results) };
}

function sumSeconds(results: readonly TestResult[]): string {
  return (results.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000).toFixed(3);
}
