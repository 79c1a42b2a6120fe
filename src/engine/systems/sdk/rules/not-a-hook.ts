import type { Finding } from '../../../model/finding';
import { quote } from '../../../text/format';
import { getDecorators, lacksRunMethod } from '../loading/definitions';
import type { Evaluator, Value } from '../python/evaluator';
import { getNodeSpan, getOperands } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

export const notAHook: SdkRule = {
  name: 'sdk-not-a-hook',
  summary: 'A plain function or a class in an SDK config’s hooks',
  doc: 'The list takes decorated functions and instances of hook classes, and the SDK raises on anything else. A hook class needs a `run` method. A function with a decorator of your own is left alone.',
  example: createExample(`def guard(call):
    return types.HookResult(allow=True)

config = LocalAgentConfig(hooks=[guard], policies=[])`),
  *check({ module, evaluator, lists }) {
    const items = lists
      .filter(({ sdkClass }) => sdkClass !== null)
      .flatMap(({ node }) => (node.name === 'ArrayExpression' ? getOperands(node) : [node]));
    for (const item of items) {
      const values = evaluator.evaluate(module, item);
      if (values.some(({ kind }) => kind === 'unknown')) continue;
      // After `guard = hooks.pre_turn(guard)`, the name has held both a function and its hook.
      const wrapped = values.flatMap((value) => (value.kind === 'wrapped' ? value.node : []));
      for (const value of values) {
        const problem =
          'node' in value && wrapped.includes(value.node)
            ? null
            : explainNotAHook(value, evaluator);
        if (problem === null) continue;
        yield { severity: 'error', effect: 'fails', ...problem, span: getNodeSpan(item) };
      }
    }
  },
};

function explainNotAHook(
  value: Value,
  evaluator: Evaluator,
): Pick<Finding, 'message' | 'suggestion'> | null {
  if (!('node' in value) || getDecorators(value.node).length > 0) return null;
  const name = value.module.getName(value.node);
  const consequence = 'The SDK raises an error, so the agent never starts.';
  if (value.kind === 'class') {
    return {
      message: `${quote(name)} is a class, not a hook instance. ${consequence}`,
      suggestion: `Write ${name}().`,
    };
  }
  if (value.kind === 'instance' && lacksRunMethod(value, evaluator)) {
    return {
      message: `${quote(name)} has no run method. ${consequence}`,
      suggestion: 'Add async def run(self, context, data).',
    };
  }
  if (value.kind !== 'function') return null;
  return {
    message: `${quote(name)} is a plain function, not a hook. ${consequence}`,
    suggestion: 'Add a decorator, such as @hooks.pre_tool_call_decide.',
  };
}
