import { isDeepStrictEqual } from 'node:util';
import type { Trace } from '../model/trace';
import { formatCount, quote } from '../text/format';
import { toOneLine } from './event-summary';
import { hasMissingHooks } from './coverage-notes';

/** What a list of replays says beside an outcome: who decided and why, and what casts doubt on it. */
export function describeVerdict(trace: Trace): string {
  const { outcome, reason, steps, args, originalArgs, injected } = trace;
  if (outcome === null) return toOneLine(trace.summary);
  const ran = steps.filter(({ status }) => status !== 'skipped');
  const failed = ran.filter(({ status }) => status !== 'ok');
  const deciding = outcome === 'pass' ? undefined : ran.find((step) => step.outcome === outcome);
  const rewrites = Object.entries(args ?? {})
    .filter(([name, value]) => !isDeepStrictEqual(value, originalArgs?.[name]))
    .map(([, value]) => (typeof value === 'string' ? value : JSON.stringify(value)));
  const parts = [
    hasMissingHooks(trace) && 'not every hook was in play',
    ran.length === 0 && 'no hook ran',
    ...failed.map(
      ({ hook, status }) => `${quote(hook)} ${status === 'timeout' ? 'timed out' : 'failed'}`,
    ),
    deciding?.status === 'ok' && [deciding.hook, reason].filter(Boolean).join(': '),
    rewrites.length > 0 && `rewritten to ${rewrites.join(', ')}`,
    injected.length > 0 && `${formatCount(injected.length, 'step')} injected`,
  ];
  return toOneLine(parts.filter(Boolean).join('; '));
}
