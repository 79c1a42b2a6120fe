import type { Outcome } from '../../../model/trace';
import { formatCount, quote } from '../../../text/format';
import type { EventFact } from '../facts/events';
import type { Effect } from './effect';

export interface Answer extends Effect {
  hook: string;
  hasFailed: boolean;
}

export interface Verdict {
  outcome: Outcome;
  reason: string | null;
  summary: string;
}

export const ENDS_CHAIN: readonly (Outcome | null)[] = ['blocked', 'deny', 'continue'];

/** From the strongest down, each with what it means. */
const SUMMARIES: [Outcome, (hook: string, event: EventFact) => string][] = [
  [
    'blocked',
    (hook, { hasTool }) =>
      `${hook} fails, so Antigravity ${hasTool ? 'blocks the call' : 'fails the turn'}.`,
  ],
  ['deny', (hook) => `${hook} denies the call.`],
  [
    'deny_unless_prior_grant',
    (hook) => `${hook} denies the call, unless the user granted it earlier.`,
  ],
  ['force_ask', (hook) => `${hook} has the user asked, even after an earlier grant.`],
  ['ask', (hook) => `${hook} has the user asked, unless they granted this earlier.`],
  [
    'auto_approve',
    (hook) => `${hook} skips the default prompt. The user's explicit rules still apply.`,
  ],
  ['continue', (hook) => `${hook} keeps the agent working.`],
  ['terminate', (hook) => `${hook} ends the turn.`],
  ['force_continue', (hook) => `${hook} forces another model call.`],
];

export function verdictOf(answers: readonly Answer[], event: EventFact): Verdict {
  for (const [outcome, summarise] of SUMMARIES) {
    const deciding = answers.find((answer) => answer.outcome === outcome);
    if (deciding) {
      return { outcome, reason: deciding.reason, summary: summarise(quote(deciding.hook), event) };
    }
  }
  const lead = describeSilence(answers);
  if (event.name === 'Stop')
    return { outcome: 'stop', reason: null, summary: `${lead} The agent stops.` };
  const rest =
    event.name === 'PreToolUse' ? "The user's own permissions still apply." : 'The turn goes on.';
  return { outcome: 'pass', reason: null, summary: `${lead} ${rest}` };
}

/** A failure that the host overlooks must not read as approval. */
function describeSilence(answers: readonly Answer[]): string {
  if (answers.length === 0) return 'No handler runs.';
  const failed = answers.filter(({ hasFailed }) => hasFailed);
  const [first] = failed;
  if (!first) return 'No hook objects.';
  return failed.length === 1
    ? `${quote(first.hook)} fails, and so has no say.`
    : `${formatCount(failed.length, 'handler')} fail, and so have no say.`;
}
