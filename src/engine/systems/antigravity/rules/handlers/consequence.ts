import type { Context } from '../../../../model/context';
import type { Handler } from '../../../../model/hook';
import { BEHAVIOURS } from '../../facts/behaviours';
import { appliesTo } from '../../facts/fact';
import { findToolFact } from '../../facts/tools';
import { selectsEveryTool } from '../../matcher';

/** What follows when a handler fails, as a sentence. */
export function consequenceOf({ event, matcher }: Handler, context: Context): string {
  if (event !== 'PreToolUse')
    return `The hook will fail on every ${event}, and nothing will say so.`;
  if (!appliesTo(BEHAVIOURS.failureBlocksTool, context)) {
    return 'The hook will fail, and the call will go ahead unchecked.';
  }
  const calls =
    selectsEveryTool(matcher) || matcher === '.*'
      ? 'tool call'
      : findToolFact(matcher)
        ? `${matcher} call`
        : 'call that it matches';
  return `The hook will fail, and every ${calls} will be blocked.`;
}
