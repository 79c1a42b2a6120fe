import { createQuickFix, replaceWith } from '../../../check/rules/rule';
import { findClosest, quote } from '../../../text/format';
import { EVENTS, RESULT_FIELDS, SDK_VERSION } from '../facts/events';
import { getNodeSpan } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

const DECORATORS = EVENTS.map(({ name }) => name);
const BASE_CLASSES = EVENTS.map(({ baseClass }) => baseClass);

export const unknownName: SdkRule = {
  name: 'sdk-unknown-name',
  summary: 'A decorator or class that the SDK’s hooks module doesn’t have',
  doc: 'Python raises an error when it gets there, which for a decorator or a base class is on import. A name inside `try`, or one that the file tests with `hasattr`, is left alone.',
  example: createExample(`@hooks.pre_tool_call
def guard(call):
    return types.HookResult(allow=True)`),
  *check({ module, unknownNames }) {
    for (const { node, name, owner } of unknownNames) {
      const intended = findIntended(name);
      const span = getNodeSpan(node);
      const isAttribute = module.getText(node.prevSibling) === '.';
      const otherwise = RESULT_FIELDS.has(name)
        ? `Use types.${name}, from google.antigravity.`
        : `Its decorators are ${DECORATORS.join(', ')}.`;
      yield {
        severity: 'error',
        effect: 'fails',
        message: `${quote(name)} doesn't exist in ${owner}. Python raises an error here, with version ${SDK_VERSION} of the SDK.`,
        suggestion: intended ? `Use ${intended}.` : otherwise,
        span,
        fixes:
          intended && isAttribute
            ? [createQuickFix(`Use ${intended}`, replaceWith(span, intended))]
            : [],
      };
    }
  },
};

function findIntended(name: string): string | null {
  const candidates = /^[A-Z]/.test(name) ? BASE_CLASSES : DECORATORS;
  // The nearest spelling to `pre_tool_call` is `post_tool_call`, which can't deny a call.
  if (/^(?:pre|before)_?tool/i.test(name))
    return candidates.find((it) => /decide/i.test(it)) ?? null;
  return candidates.find((it) => it.includes(name)) ?? findClosest(name, candidates);
}
