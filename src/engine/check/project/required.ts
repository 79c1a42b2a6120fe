// Checks that the hooks which a project file requires are active.
import type { PartialFinding } from '../../model/finding';
import { getHooks, type Hook, type HookSet } from '../../model/hook';
import { quote } from '../../text/format';
import { formatPath } from '../../text/paths';
import { createSpellingFix } from '../rules/spelling';
import type { Name } from '../../project/parse';

/** `nested` are the hooks of the projects below, each of which may turn the hook off for itself. */
export function checkRequired(
  { value: name, node }: Name,
  set: HookSet,
  nested: readonly HookSet[],
): PartialFinding[] {
  const common = { severity: 'error', effect: 'never-runs', span: node, hook: name } as const;
  if (!hasHook(set, name)) {
    const names = getHooks(set.files).map((hook) => hook.name);
    const unread = set.files.find(({ failure, hooks }) => failure && hooks.length === 0);
    const reason = unread
      ? `No hook could be read from ${formatPath(unread.path, set.context)}.`
      : 'No hook of that name applies here.';
    const message = `The required hook ${quote(name)} is missing. ${reason}`;
    return [{ ...common, message, ...createSpellingFix(node, names, 'Add the hook.') }];
  }
  const seen = new Set<string>();
  return [set, ...nested].flatMap((each) => {
    const hook = findInactive(each, name);
    if (!hook || seen.has(hook.file)) return [];
    seen.add(hook.file);
    const reason = hook.state === 'active' ? 'It has no handlers.' : hook.stateReason;
    return {
      ...common,
      message: `The required hook ${quote(name)} is not active. ${reason}`,
      suggestion: `Restore it in ${formatPath(hook.file, set.context)}.`,
    };
  });
}

export function hasHook({ files }: HookSet, name: string): boolean {
  return files.some(({ hooks }) => hooks.some((hook) => hook.name === name));
}

export function findRunning(hooks: readonly Hook[], name: string): Hook | undefined {
  return hooks.find((it) => it.name === name && it.state === 'active' && it.handlers.length > 0);
}

/** The hook of that name that decides, if none of them runs. */
function findInactive({ files }: HookSet, name: string): Hook | undefined {
  const all = getHooks(files).filter((hook) => hook.name === name);
  // One custom agent's hook doesn't make up for a namesake that is off for every other agent.
  const general = all.filter(({ scope }) => scope !== 'agent');
  const named = general.length > 0 ? general : all;
  if (findRunning(named, name)) return undefined;
  return named.find(({ state }) => state === 'active' || state === 'disabled') ?? named[0];
}
