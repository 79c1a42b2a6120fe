import type { Context } from '../../../../model/context';
import { findEventFact, getFailurePolicy } from '../../facts/events';
import { findToolFact } from '../../facts/tools';
import { selectsEveryTool } from '../../matcher';
import type { AgyHandler } from '../../model';

/** A sentence that says what Antigravity does when a handler fails. */
export function describeFailure({ event, matcher, type }: AgyHandler, context: Context): string {
  const fact = findEventFact(event);
  const effect =
    fact && getFailurePolicy(fact, context, type === 'prompt' ? 'other' : 'exit').effect;
  if (effect !== 'blocks-call' && effect !== 'allows-call')
    return `The hook will fail silently on every ${event}.`;
  if (effect === 'allows-call') {
    return 'The hook will fail, and the call will go ahead unchecked.';
  }
  const calls =
    selectsEveryTool(matcher) || matcher === '.*'
      ? 'tool call'
      : findToolFact(matcher)
        ? `${matcher} call`
        : 'call that it matches';
  return `Every ${calls} will be blocked.`;
}
