import type { Finding } from '../../../model/finding';
import { quote } from '../../../text/format';
import { findEvent, type EventFact } from '../facts/events';
import { getDecorators, getNodeKey } from '../loading/definitions';
import { getSdkName, type Evaluator } from '../python/evaluator';
import type { PyModule } from '../python/module';
import { acceptsCall, getParameters } from '../python/parameters';
import { findDescendants, getDottedName, getNodeSpan, type PyNode } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

type Problem = Pick<Finding, 'message' | 'suggestion'>;

const NEVER_STARTS = 'The SDK raises an error, so the agent never starts.';

export const badSignature: SdkRule = {
  name: 'sdk-bad-signature',
  summary: 'An SDK hook with parameters that the SDK can’t fill',
  doc: 'A decorated function gets the event’s data, and the context only in a parameter that is named `context` or annotated `HookContext`. A class’s `run` is called with the keywords `context` and `data`. A function under another decorator is left alone.',
  example: createExample(`@hooks.pre_tool_call_decide
def guard(ctx, call):
    return types.HookResult(allow=True)

config = LocalAgentConfig(hooks=[guard], policies=[])`),
  *check({ module, evaluator, definitions, bases }) {
    for (const definition of definitions) {
      const { node, body, name, events } = definition;
      const list = body?.getChild('ParamList');
      if (!body || !list || findDescendants(list, '⚠').length > 0) continue;
      if (bases.has(getNodeKey(definition))) continue;
      const problem =
        node.name === 'ClassDefinition'
          ? checkMethod(module, body, name)
          : checkFunction(module, evaluator, body, events);
      if (problem)
        yield {
          severity: 'error',
          effect: 'fails',
          ...problem,
          span: getNodeSpan(list),
          hook: name,
        };
    }
  },
};

function checkMethod(module: PyModule, run: PyNode, name: string): Problem | null {
  if (getDecorators(run).length > 0) return null;
  if (acceptsCall(getParameters(module, run), 1, ['context', 'data'])) return null;
  return {
    message: `The run method of ${quote(name)} has the wrong parameters. The SDK passes context and data by name, so it crashes each time the hook runs.`,
    suggestion: 'Write run(self, context, data).',
  };
}

function checkFunction(
  module: PyModule,
  evaluator: Evaluator,
  node: PyNode,
  events: readonly EventFact[],
): Problem | null {
  const name = module.getName(node);
  const innermost = getDecorators(node).at(-1);
  let [event] = events;
  if (innermost) {
    const names = getDottedName(innermost).map((part) => module.getText(part));
    event = findEvent(getSdkName(evaluator.resolveDottedName(module, names, innermost)));
    if (
      event &&
      /^\(\s*(?:\)|(?!func\b)\w+\s*=|["'])/.test(module.getText(innermost.getChild('ArgList')))
    ) {
      return {
        message: `The decorator of ${quote(name)} takes no options. ${NEVER_STARTS}`,
        suggestion: `Write ${event.name} without parentheses.`,
      };
    }
  }
  if (!event || isCallable(module, evaluator, node, event)) return null;
  const data = event.hasNoData ? [] : ['data'];
  return {
    message: `${quote(name)} has the wrong parameters for ${event.name}. ${NEVER_STARTS}`,
    suggestion: `Write ${name}(${data.join()}) or ${name}(${['context', ...data].join(', ')}). The context's parameter must have that name, or the annotation HookContext.`,
  };
}

/** Follows the check that the SDK's decorators make. */
function isCallable(
  module: PyModule,
  evaluator: Evaluator,
  node: PyNode,
  { hasNoData }: EventFact,
): boolean {
  const parameters = getParameters(module, node);
  const context = parameters.find(
    ({ name, annotation }) =>
      name === 'context' ||
      /(?:^["']?|\.)HookContext["']?$/.test(module.getText(annotation)) ||
      getSdkName(evaluator.evaluate(module, annotation)) === 'HookContext',
  );
  if (hasNoData) return acceptsCall(parameters, context ? 1 : 0);
  if (!context || parameters.length === 1) return acceptsCall(parameters, 1);
  return context === parameters[0]
    ? acceptsCall(parameters, 2)
    : acceptsCall(parameters, 1, [context.name]);
}
