import { LOCAL_CONFIGS } from '../facts/events';
import { MISSING_POLICIES, SETS_POLICIES } from '../facts/policies';
import { findDefinitions, getNodeKey } from '../loading/definitions';
import { getArguments, getNodeSpan } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

/** Code that may add a deciding hook, or take the tools that write away. */
const CHANGES_CONFIG =
  /capabilities|\.model_copy\(|\.lightweight\(|register_hook|\w\.hooks\s*(?:\+?=|\.(?:append|extend|insert)\b)/;

export const noPolicy: SdkRule = {
  name: 'sdk-no-policy',
  summary: 'An SDK config with an empty list of policies and no deciding hook',
  doc: 'The SDK refuses to start an agent whose tools can write, unless a policy or a `pre_tool_call_decide` hook guards them. A config with `capabilities`, or with a hook that parsing can’t identify, is left alone.',
  example: createExample(`@hooks.post_turn
def log(text):
    print(text)

config = LocalAgentConfig(hooks=[log], policies=[])`),
  *check({ module, evaluator, lists }) {
    if (SETS_POLICIES.test(module.text) || CHANGES_CONFIG.test(module.text)) return;
    for (const { parent, sdkClass, values } of lists) {
      const args = getArguments(parent);
      const policies = args.find(({ keyword }) => module.getText(keyword) === 'policies')?.value;
      if (!policies || !/^\[\s*\]$/.test(module.getText(policies))) continue;
      if (!LOCAL_CONFIGS.includes(sdkClass ?? '') || args.some(({ spread }) => spread)) continue;
      const modules = new Set(values.flatMap((value) => ('module' in value ? value.module : [])));
      const otherHooks = new Set(
        [...modules]
          .flatMap((it) => findDefinitions(it, evaluator))
          .filter(({ events }) => !events.some(({ hasPolicies }) => hasPolicies))
          .map(getNodeKey),
      );
      if (!values.every((value) => 'node' in value && otherHooks.has(getNodeKey(value)))) continue;
      yield {
        severity: 'error',
        effect: 'fails',
        message: `This config ${MISSING_POLICIES.problem}`,
        suggestion: MISSING_POLICIES.suggestion,
        span: getNodeSpan(policies),
      };
    }
  },
};
