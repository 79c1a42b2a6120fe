import { createQuickFix } from '../../../check/rules/rule';
import { RESULT_FIELDS } from '../facts/events';
import { decoratorsOf, keyOf } from '../loading/definitions';
import { operandsOf, returnsOf, spanOfNode } from '../python/syntax';
import { exampleOf, type SdkRule } from './subject';

export const runNotAsync: SdkRule = {
  name: 'sdk-run-not-async',
  summary: 'An SDK hook class whose run method is not async',
  doc: 'A decorated function may be plain or async, but the SDK awaits whatever a class’s `run` returns. A method that may return something awaitable is left alone.',
  example: exampleOf(`class Guard(hooks.PreTurnHook):
    def run(self, context, data):
        return types.HookResult(allow=True)

config = LocalAgentConfig(hooks=[Guard()], policies=[])`),
  *check({ module, evaluator, definitions, bases }) {
    for (const definition of definitions) {
      const { node, body, name } = definition;
      if (node.name !== 'ClassDefinition' || !body || bases.has(keyOf(definition))) continue;
      if (body.getChild('async') || decoratorsOf(body).length > 0) continue;
      const mayBeAwaitable = returnsOf(body)
        .flatMap(operandsOf)
        .some(
          (result) =>
            result.name !== 'None' && !RESULT_FIELDS.has(evaluator.sdkCallee(module, result) ?? ''),
        );
      if (mayBeAwaitable) continue;
      const edit = { offset: body.from, length: 0, content: 'async ' };
      yield {
        severity: 'error',
        effect: 'fails',
        message: `The SDK crashes each time ${name} runs, because it awaits what run returns. Write async def run.`,
        span: spanOfNode(body.getChild('VariableName') ?? body),
        hook: name,
        fixes: [createQuickFix('Write async def run', edit)],
      };
    }
  },
};
