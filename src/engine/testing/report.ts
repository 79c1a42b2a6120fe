import type { Context } from '../model/context';
import { formatTrace, type TraceTextOptions } from '../replay/trace-text';
import { escapeControlCharacters, truncate } from '../text/format';
import type { TestResult } from './model';

const MOST_LINES = 40;
const MOST_PAYLOAD_LENGTH = 4000;

export function hasPassed({ mismatches }: TestResult): boolean {
  return mismatches.length === 0;
}

/** Why a test failed, on one line; empty if it passed. */
export function failureMessage({ mismatches }: TestResult): string {
  return mismatches.map(({ message }) => message).join(' ');
}

/** Expected and actual, the payload that was sent, and the trace, as text that is safe to print. */
export function formatFailure(
  { mismatches, trace }: TestResult,
  context: Context,
  { paint = (_, text) => text }: Pick<TraceTextOptions, 'paint'> = {},
): string {
  const reasons = mismatches.map(({ message }) => paint('bad', escapeControlCharacters(message)));
  if (trace === null) return reasons.join('\n');
  const payload = truncate(JSON.stringify(trace.payload, null, 2), MOST_PAYLOAD_LENGTH);
  return [
    ...reasons,
    '',
    paint('strong', 'Payload sent'),
    ...payload.split('\n').map((line) => paint('quiet', escapeControlCharacters(line))),
    '',
    formatTrace(trace, context, { paint, maxLines: MOST_LINES }),
  ].join('\n');
}
