// Reads the rules of a handler that runs the guard.
import { readFileSync } from 'node:fs';
import { GUARD_FILE } from '../../../../runtime/guard/formats';
import { judgePayload } from '../../../../runtime/guard/judge';
import type { Policy, PresetRule } from '../../../../runtime/guard/model';
import { parsePolicy } from '../../../../runtime/guard/policy';
import { createReply } from '../../../../runtime/guard/reply';
import { getActiveRules } from '../../../../runtime/guard/rules';
import type { Context } from '../../../model/context';
import type { HandlerPolicy, PolicyRule, RuleCall } from '../../../model/diff';
import type { HandlerRef } from '../../../model/hook';
import type { Outcome } from '../../../model/trace';
import { getAssetPath } from '../../../text/paths';
import { findGuard } from '../guard/handler';
import { createCommandCall, createFileCalls } from './events';
import { createCommandExamples, createFileExamples, createRunnerExamples } from './rule-examples';

/** Node with two plain arguments, and so nothing else that could decide. */
const ONLY_THE_GUARD = /^node( +("[^"$`\\]+"|'[^']+'|[\w./@+-]+)){2}$/;

export function readPolicy(
  ref: HandlerRef,
  context: Context,
  target: Context,
): HandlerPolicy | null {
  const guard = findGuard(ref, context);
  if (!guard) return null;
  const { policy: path, runtime } = guard;
  const { policy } = parsePolicy(readText(path));
  const isExact =
    ONLY_THE_GUARD.test(ref.handler.command) &&
    readText(runtime) === readText(getAssetPath('guard', GUARD_FILE));
  const installation = { ...context, policy: path, runtime };
  return {
    path,
    rules: policy && listRules(policy, target),
    isExact,
    judge: ({ payload }) => {
      try {
        const refusal = judgePayload(payload, 'antigravity', installation);
        return refusal ? (createReply(refusal, 'antigravity').decision as Outcome) : 'pass';
      } catch {
        // The guard refuses a call that it can't check.
        return 'deny';
      }
    },
  };
}

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  } catch {
    return '';
  }
}

export function createPresetExamples(
  { harmful, isInert }: PresetRule,
  context: Context,
): RuleCall[] {
  const events =
    'command' in harmful
      ? [createCommandCall(harmful.command, context)]
      : 'read' in harmful
        ? createFileCalls('read', harmful.read, undefined, context)
        : createFileCalls('write', harmful.write, harmful.content, context);
  return events.slice(0, 1).map((event) => ({ event, isInert }));
}

function listRules(policy: Policy, context: Context): PolicyRule[] {
  const presets = getActiveRules(policy);
  const define = (name: string, details: unknown[], examples: RuleCall[]): PolicyRule => ({
    name,
    definition: JSON.stringify([name, ...details]),
    isPreset: details.length === 0,
    examples,
  });
  return [
    ...policy.commands.map((it) =>
      define(it.match, ['command', it.decision], createCommandExamples(it, context)),
    ),
    ...policy.files.map((it) =>
      define(it.match, ['file', it.decision, it.on], createFileExamples(it, context)),
    ),
    ...policy.runners.map((it) => define(it, ['runner'], createRunnerExamples(it, context))),
    ...presets.map((it) => define(it.id, [], createPresetExamples(it, context))),
  ];
}
