import { LOCAL_CONFIGS } from '../facts/events';
import { SETS_POLICIES } from '../facts/policies';
import { getArguments, getNodeSpan } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

const MENTIONS_COMMANDS = /run_command|CommandLine/i;

export const defaultPolicy: SdkRule = {
  name: 'sdk-default-policy',
  summary: 'An SDK config with hooks and no policies',
  doc: 'The default policy denies `run_command`, and no hook can override it. That may be what you want, so it is a hint, unless one of the hooks mentions `run_command` or `CommandLine`.',
  example: createExample(`@hooks.pre_tool_call_decide
def guard(call):
    return types.HookResult(allow="rm " not in call.args.get("CommandLine", ""))

config = LocalAgentConfig(hooks=[guard])`),
  *check({ module, lists }) {
    if (SETS_POLICIES.test(module.text)) return;
    for (const { parent, sdkClass, values } of lists) {
      const maySetPolicies = getArguments(parent).some(
        ({ keyword, spread }) => spread === '**' || module.getText(keyword) === 'policies',
      );
      if (!LOCAL_CONFIGS.includes(sdkClass ?? '') || maySetPolicies || values.length === 0)
        continue;
      const expectsCommands = values.some(
        (value) => 'node' in value && MENTIONS_COMMANDS.test(value.module.getText(value.node)),
      );
      yield {
        severity: expectsCommands ? 'warning' : 'hint',
        effect: 'risk',
        message:
          'This config has no policies=, so the SDK denies every run_command call. No hook can override that.',
        suggestion: 'To let the hooks decide, add policies=[policy.allow("*")].',
        span: getNodeSpan(parent.firstChild ?? parent),
      };
    }
  },
};
