import { createQuickFix } from '../../../../check/rules/rule';
import { removeMember } from '../../../../text/json-edits';
import { toSpan } from '../../../../text/span';
import { findEventFact } from '../../facts/events';
import { getScalarField } from '../../loading/go-fields';
import { isValidHandler } from '../../loading/load-errors';
import { createExample, type HookRule } from '../rule';
import { describeFailure } from './consequence';

export const promptHandler: HookRule = {
  name: 'prompt-handler',
  summary: 'A handler of type `prompt`',
  doc: 'Antigravity loads such a handler, but cannot run it.',
  example: createExample({ review: { Stop: [{ type: 'prompt', prompt: 'Is the work done?' }] } }),
  *check({ handlers, context }) {
    for (const handler of handlers) {
      const event = findEventFact(handler.event);
      // An invalid one drops the file, which another rule reports.
      if (handler.type !== 'prompt' || !event || !isValidHandler(handler.node, event)) continue;
      yield {
        severity: 'error',
        effect: 'fails',
        message: `Antigravity can't run a prompt handler. ${describeFailure(handler, context)}`,
        suggestion: 'Use a command.',
        span: toSpan(getScalarField(handler.node, 'type') ?? handler.node),
        fixes: [createQuickFix('Remove the handler', removeMember(handler.node))],
      };
    }
  },
};
