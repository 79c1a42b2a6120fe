// Formats a test's result as text, for the terminal, JUnit and the Testing view.
import type { Context } from '../model/context';
import type { Unchecked } from '../model/unchecked';
import { formatTrace, type TraceTextOptions } from '../replay/trace-text';
import { escapeControlCharacters, truncate } from '../text/format';
import type { TestResult } from './model';

const MAX_LINES = 40;
const MAX_PAYLOAD_LENGTH = 4000;

export function hasPassed({ failures }: TestResult): boolean {
  return failures.length === 0;
}

/** What was not in play for some of these tests, each once. */
export function getUncheckedByTests(results: readonly TestResult[]): Unchecked[] {
  const all = results.flatMap(({ unchecked }) => unchecked);
  return [...new Map(all.map((item) => [item.path, item])).values()];
}

/** Why a test failed, on one line; empty if it passed. */
export function summarizeFailure({ failures }: TestResult): string {
  return failures.map(({ text }) => text).join(' ');
}

/** Expected and actual, the payload that was sent, and the trace, as text that is safe to print. */
export function formatFailure(
  { failures, trace, earlier }: TestResult,
  context: Context,
  { paint = (_, text) => text }: Pick<TraceTextOptions, 'paint'> = {},
): string {
  const reasons = failures.map(({ text }) => paint('bad', escapeControlCharacters(text)));
  if (trace === null) return reasons.join('\n');
  const payload = truncate(JSON.stringify(trace.payload, null, 2), MAX_PAYLOAD_LENGTH);
  return [
    ...reasons,
    '',
    ...earlier.flatMap((it) => [
      paint('strong', 'Before'),
      formatTrace(it, context, { paint, maxLines: MAX_LINES }),
      '',
    ]),
    paint('strong', 'Payload sent'),
    ...payload.split('\n').map((line) => paint('quiet', escapeControlCharacters(line))),
    '',
    formatTrace(trace, context, { paint, maxLines: MAX_LINES }),
  ].join('\n');
}
