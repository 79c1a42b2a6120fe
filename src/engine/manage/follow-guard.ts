// What happens to a guard's policy, its runtime and its entries in other agents' settings when its
// hook is renamed, duplicated, moved, copied or deleted.
import { AGENTS } from '../agents/agents';
import type { ConfigLocation } from '../model/hook';
import { inspectRuntime } from '../model/installed-runtime';
import { InputError } from '../text/errors';
import { isFile, isLink } from '../text/paths';
import { EMPTY_SETTINGS, redirect, unregister } from './agent-settings';
import type { FilePlan } from './file-plan';
import { getRuntimePath, planRegistrations, planRuntime, type GuardStep } from './install-guard';
import type { HookInFile } from './locate';
import { getScriptPath } from './new-script';
import type { OwnGuard, OwnGuardFile } from './own-files';

export function getPolicyPath(hook: string, location: ConfigLocation): string {
  return getScriptPath(hook, '.json', location);
}

export function renameGuard(plan: FilePlan, { file, hook }: HookInFile, to: string): void {
  if (!plan.files.guard) return;
  const { policy, settings } = plan.files.guard;
  const [before, after] = [getPolicyPath(hook.name, file), getPolicyPath(to, file)];
  if (policy.whyShared !== null || policy.path !== before || after === before) return;
  if (!isFile(policy.path)) return;
  const path = plan.move(policy, policy.text, after);
  plan.scripts.set(policy.path, path);
  for (const source of settings) {
    const { title, approval } = AGENTS[source.agent];
    plan.replace(source, redirect(source.text, source, policy.path, path), true);
    plan.notes.push(`${title} gets the policy's new name, in ${plan.show(source.path)}.`);
    if (approval) plan.warnings.push(approval);
  }
}

export function duplicateGuard(plan: FilePlan, { file }: HookInFile, as: string): void {
  const policy = plan.files.guard?.policy;
  if (!policy || !isFile(policy.path)) return;
  const path = plan.copy(policy, policy.text, getPolicyPath(as, file));
  plan.scripts.set(policy.path, path);
  plan.notes.push(`${plan.show(policy.path)} is copied to ${plan.show(path)}.`);
}

export function transferGuard(
  plan: FilePlan,
  { kind, to, as }: { kind: 'move' | 'copy'; to: ConfigLocation; as: string },
): void {
  const { guard } = plan.files;
  if (!guard) return;
  const { policy, runtime } = guard;
  if (!isFile(policy.path)) {
    throw new InputError(
      `${plan.show(policy.path)} is missing, so the guard would refuse every call. Nothing was changed. Restore it first.`,
    );
  }
  const moved = {
    policy: plan.copy(policy, policy.text, getPolicyPath(as, to)),
    runtime: getRuntimePath(to),
  };
  // A runtime that is newer than ours, or that the user has changed, goes along as it is.
  const { state } = inspectRuntime('guard', runtime.path);
  if ((state === 'newer' || state === 'changed') && !isFile(moved.runtime))
    plan.copy(runtime, runtime.text, moved.runtime);
  else include(plan, planRuntime(moved.runtime, plan.set.context));
  plan.scripts.set(policy.path, moved.policy).set(runtime.path, moved.runtime);

  const isMoved = kind === 'move' && policy.whyShared === null;
  if (isMoved) plan.replace(policy, null);
  plan.notes.push(
    `${plan.show(policy.path)} is ${isMoved ? 'moved' : 'copied'} to ${plan.show(moved.policy)}, with the runtime beside it.`,
  );
  if (kind === 'copy') return;
  deleteIfUnused(plan, runtime);
  unregisterAll(plan, guard);
  const agents = [...new Set(guard.settings.map(({ agent }) => agent))];
  const { registrations, ...added } = planRegistrations(agents, moved, to, plan.set.context);
  include(plan, added);
  for (const { agent, file } of registrations)
    plan.notes.push(`${AGENTS[agent].title} runs it from ${plan.show(file)} instead.`);
}

export function deleteGuard(plan: FilePlan): void {
  const { guard } = plan.files;
  if (!guard) return;
  unregisterAll(plan, guard);
  deleteIfUnused(plan, guard.policy);
  deleteIfUnused(plan, guard.runtime);
}

function unregisterAll(plan: FilePlan, { policy, settings }: OwnGuard): void {
  for (const source of settings) {
    const text = unregister(source.text, source, policy.path);
    // Deleting through a link would leave it broken.
    plan.replace(source, text ?? (isLink(source.path) ? EMPTY_SETTINGS : null), true);
    plan.notes.push(`It is taken out of ${plan.show(source.path)}.`);
  }
}

function deleteIfUnused(plan: FilePlan, file: OwnGuardFile): void {
  if (!isFile(file.path)) return;
  if (file.whyShared !== null) plan.keep(file.path, file.whyShared);
  else if (file.isUnchanged) plan.remove(file);
  else plan.keep(file.path, 'you have changed it');
}

function include(plan: FilePlan, { operations, notes, warnings }: GuardStep): void {
  plan.operations.push(...operations);
  plan.notes.push(...notes);
  plan.warnings.push(...warnings);
}
