// Says which rules a trace invites: "Allow this" for a guard's refusal, the other two for a pass.
import { readActions } from '../../../../../runtime/guard/call';
import { parseRuleName, RUNTIME_RULES } from '../../../../../runtime/guard/formats';
import type { Action, PolicyDecision } from '../../../../../runtime/guard/model';
import type { Context } from '../../../../model/context';
import type { GuardHandler } from '../../../../model/guard';
import type { HandlerRef, HookSet } from '../../../../model/hook';
import type { Step, Trace } from '../../../../model/trace';
import { planEvent } from '../../../../replay/session';
import type { JsonObject } from '../../../../text/json';
import { SYSTEM_ID } from '../../model';
import { getWorkspaces } from '../../payloads';
import { findGuard, GUARD_EVENT } from '../handler';

/** The actions that a policy's rule can be about. */
const RULE_ACTIONS: readonly Action['kind'][] = ['command', 'read', 'write'];

export interface PlannedGuard extends GuardHandler {
  ref: HandlerRef;
}

export function getRuleOffers(trace: Trace, set: HookSet): PolicyDecision[] {
  if (trace.system !== SYSTEM_ID || trace.event !== GUARD_EVENT) return [];
  const steps = findGuards(set, trace.tool).flatMap(({ ref }) => findStep(trace, ref) ?? []);
  if (trace.outcome === 'pass' || trace.outcome === 'auto_approve') {
    const actions = readCall(trace.payload, set.context);
    const canHaveRule = actions.some(({ kind }) => RULE_ACTIONS.includes(kind));
    return steps.length > 0 && canHaveRule ? ['deny', 'ask'] : [];
  }
  const rule = parseRuleName(trace.reason ?? '');
  const isRefusal = steps.some(({ outcome }) => outcome === trace.outcome) && rule !== null;
  return isRefusal && !Object.values<string>(RUNTIME_RULES).includes(rule) ? ['allow'] : [];
}

/** The guards that a call of this tool is sent to, in order. */
export function findGuards(set: HookSet, tool: string | null): PlannedGuard[] {
  return planEvent(set, SYSTEM_ID, GUARD_EVENT, tool).flatMap((ref) => {
    const guard = findGuard(ref, set.context);
    return guard ? { ...guard, ref } : [];
  });
}

/** The handler's step, if it ran and answered. */
export function findStep({ steps }: Trace, { file, hook, handler }: HandlerRef): Step | undefined {
  return steps.find(
    (step) =>
      step.status === 'ok' &&
      step.file === file.path &&
      step.hook === hook.name &&
      step.handlerId === handler.id,
  );
}

export function getCallWorkspaces(payload: JsonObject, context: Context): string[] {
  const named = getWorkspaces(payload);
  return named.length > 0 ? named : [context.workspaces[0] ?? context.home];
}

export function readCall(payload: JsonObject, context: Context): Action[] {
  const [folder = ''] = getCallWorkspaces(payload, context);
  return readActions(payload, 'antigravity', { folder, platform: context.platform }) ?? [];
}
