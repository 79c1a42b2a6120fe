import type { Context } from '../../../../model/context';
import { findEventFact, getFailurePolicy } from '../../facts/events';
import { findToolFact } from '../../facts/tools';
import { selectsEveryTool } from '../../matcher';
import type { AgyHandler } from '../../model';

function getFailureEffect({ event, type }: AgyHandler, context: Context): string | undefined {
  const fact = findEventFact(event);
  return fact
    ? getFailurePolicy(fact, context, type === 'prompt' ? 'other' : 'exit').effect
    : undefined;
}

export function blocksOnFailure(handler: AgyHandler, context: Context): boolean {
  return getFailureEffect(handler, context) === 'blocks-call';
}

/** A sentence that says what Antigravity does when a handler fails. */
export function describeFailure(handler: AgyHandler, context: Context): string {
  const { event, matcher } = handler;
  const effect = getFailureEffect(handler, context);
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
