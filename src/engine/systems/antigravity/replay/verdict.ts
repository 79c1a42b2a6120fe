// Combines the results of an event's handlers into one outcome.
import {
  createVerdict,
  WOULD_RUN,
  type Outcome,
  type Step,
  type Verdict,
} from '../../../model/trace';
import { formatCount, quote } from '../../../text/format';
import type { EventFact } from '../facts/events';
import type { ChainResult } from './handler-result';

/** The outcomes, highest precedence first, each with its summary. */
const OUTCOME_PRECEDENCE: [Outcome, (hook: string, event: EventFact) => string][] = [
  [
    'blocked',
    (hook, { hasTool }) =>
      `${hook} fails, so Antigravity ${hasTool ? 'blocks the call' : 'fails the turn'}.`,
  ],
  ['deny', (hook) => `${hook} denies the call.`],
  ['deny_unless_prior_grant', (hook) => `${hook} denies the call, unless you allowed it earlier.`],
  ['force_ask', (hook) => `${hook} asks you to confirm, even if you allowed this call earlier.`],
  ['ask', (hook) => `${hook} asks you to confirm, unless you allowed this call earlier.`],
  ['auto_approve', (hook) => `${hook} skips the default prompt. Your explicit rules still apply.`],
  ['continue', (hook) => `${hook} keeps the agent working.`],
  ['terminate', (hook) => `${hook} ends the turn.`],
  ['force_continue', (hook) => `${hook} forces another model call.`],
];

export function getVerdict(results: readonly ChainResult[], event: EventFact): Verdict {
  const injected = results.flatMap((result) => result.injected);
  for (const [outcome, summarize] of OUTCOME_PRECEDENCE) {
    const deciding = results.find((result) => result.outcome === outcome);
    if (deciding) {
      const summary = summarize(quote(deciding.hook), event);
      return createVerdict(outcome, summary, { reason: deciding.reason, injected });
    }
  }
  const { outcome, summary } = event.defaultVerdict;
  return createVerdict(outcome, `${explainDefault(results, event)} ${summary}`, { injected });
}

export function getDryRunVerdict(steps: readonly Step[]): Verdict {
  const planned = steps.filter(({ notes }) => notes.includes(WOULD_RUN)).length;
  const handlers = planned === 0 ? 'No handler' : formatCount(planned, 'handler');
  return createVerdict(null, `${handlers} would run.`);
}

const NO_DECISION_SUMMARIES: Record<EventFact['replyKind'], string> = {
  permission: 'No hook blocked this call.',
  injection: 'No hook ended or extended the turn.',
  continuation: 'No hook asked the agent to continue.',
  none: 'No hook failed.',
};

/** Why no handler decided. It names ignored failures, so that they don't look like approval. */
function explainDefault(results: readonly ChainResult[], event: EventFact): string {
  if (results.length === 0) return 'No handler runs.';
  const failed = results.filter(({ hasFailed }) => hasFailed);
  const [first] = failed;
  if (!first) return NO_DECISION_SUMMARIES[event.replyKind];
  return failed.length === 1
    ? `${quote(first.hook)} fails, so it has no effect.`
    : `${formatCount(failed.length, 'handler')} fail, so they have no effect.`;
}
