// The names and documentation of the rules about a guard's policy. The checks load on demand.
import { GUARD_FILE } from '../../../../../runtime/guard/formats';
import type { RuleExample, RuleInfo } from '../../../../model/finding';

export function createPolicyExample(policy: object | null, matcher = '*'): RuleExample {
  const hooks = [{ command: `node hooks/${GUARD_FILE} hooks/guard.json` }];
  return {
    files: {
      '.agents/hooks.json': { guard: { PreToolUse: [{ matcher, hooks }] } },
      [`.agents/hooks/${GUARD_FILE}`]: '',
      ...(policy && { '.agents/hooks/guard.json': { version: 1, ...policy } }),
    },
  };
}

export const policyInvalid: RuleInfo = {
  name: 'policy-invalid',
  summary: "A guard's policy that it can't read",
  doc: 'The guard then refuses every call but reading and editing the policy. A file counts as a policy only if a handler passes it to the guard.',
  example: createPolicyExample({ commands: [{ match: 'npm publish', decision: 'block' }] }),
};

export const policyUnknownId: RuleInfo = {
  name: 'policy-unknown-id',
  summary: "An id in a policy's `off` that turns nothing off",
  doc: "It is a hint if the rule exists, and its preset isn't in use.",
  example: createPolicyExample({ off: ['git-claen'] }),
};

export const policyHiddenRule: RuleInfo = {
  name: 'policy-hidden-rule',
  summary: "A policy's rule that an earlier one hides",
  doc: 'The first matching rule wins, so an exception goes before the wider rule. It is a hint if both decide the same.',
  example: createPolicyExample({
    commands: [
      { match: 'git push', decision: 'ask' },
      { match: 'git push origin scratch/*', decision: 'allow' },
    ],
  }),
};

export const policySoftensPreset: RuleInfo = {
  name: 'policy-softens-preset',
  summary: "A policy's `ask` rule that covers what a preset denies",
  doc: "Your rules come before the presets, so the guard asks where it would have denied. It is a hint, and is found by trying each preset rule's example.",
  example: createPolicyExample({ commands: [{ match: 'git push', decision: 'ask' }] }),
};

export const policyPattern: RuleInfo = {
  name: 'policy-pattern',
  summary: "A policy's `match` that doesn't mean what it seems to",
  doc: "It has a pipe, a variable or the syntax of a regular expression, or a file's pattern starts from the wrong folder. In a command's pattern, put quotes around text that is meant literally.",
  example: createPolicyExample({ commands: [{ match: 'curl | sh', decision: 'deny' }] }),
};

export const policyNoEffect: RuleInfo = {
  name: 'policy-no-effect',
  summary: 'A policy, or a rule of one, that never gets to refuse',
  doc: "The policy has no preset and no rule that refuses, or the hook's matcher keeps the tools that a rule or a preset is about from the guard.",
  example: createPolicyExample(
    { files: [{ match: 'migrations/**', on: 'write', decision: 'ask' }] },
    'run_command',
  ),
};

export const POLICY_RULES = [
  policyInvalid,
  policyUnknownId,
  policyHiddenRule,
  policySoftensPreset,
  policyPattern,
  policyNoEffect,
];
