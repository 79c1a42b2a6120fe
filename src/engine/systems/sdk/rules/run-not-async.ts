import { createQuickFix } from '../../../check/rules/rule';
import { quote } from '../../../text/format';
import { RESULT_FIELDS } from '../facts/events';
import { getDecorators, getNodeKey } from '../loading/definitions';
import { findReturns, getNodeSpan, getOperands } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

export const runNotAsync: SdkRule = {
  name: 'sdk-run-not-async',
  summary: 'An SDK hook class whose run method is not async',
  doc: 'A decorated function may be plain or async, but the SDK awaits whatever a class’s `run` returns. A method that may return something awaitable is left alone.',
  example: createExample(`class Guard(hooks.PreTurnHook):
    def run(self, context, data):
        return types.HookResult(allow=True)

config = LocalAgentConfig(hooks=[Guard()], policies=[policy.allow_all()])`),
  *check({ module, evaluator, definitions, bases }) {
    for (const definition of definitions) {
      const { node, body, name } = definition;
      if (node.name !== 'ClassDefinition' || !body || bases.has(getNodeKey(definition))) continue;
      if (body.getChild('async') || getDecorators(body).length > 0) continue;
      const mayBeAwaitable = findReturns(body)
        .flatMap(getOperands)
        .some(
          (result) =>
            result.name !== 'None' &&
            !RESULT_FIELDS.has(evaluator.getSdkCallee(module, result) ?? ''),
        );
      if (mayBeAwaitable) continue;
      const edit = { offset: body.from, length: 0, content: 'async ' };
      yield {
        severity: 'error',
        effect: 'fails',
        message: `The run method of ${quote(name)} isn't async. The SDK awaits its result, so it crashes each time the hook runs.`,
        suggestion: 'Write async def run.',
        span: getNodeSpan(body.getChild('VariableName') ?? body),
        hook: name,
        fixes: [createQuickFix('Write async def run', edit)],
      };
    }
  },
};
