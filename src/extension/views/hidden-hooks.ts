// Finds the hooks that a workspace turns off with an entry of the same name, such as
// `"lint": {"enabled": false}`. The view shows the hook and that entry as one row.
import { findShadowingEntries, getHooks, type Hook, type HookSet } from '../../engine/index';

interface HiddenHooks {
  hooks: Set<Hook>;
  entries: Set<Hook>;
}

const results = new WeakMap<HookSet, HiddenHooks>();

export function isOffInWorkspace(hook: Hook, set: HookSet): boolean {
  return findHiddenHooks(set).hooks.has(hook);
}

export function isOffSwitch(hook: Hook, set: HookSet): boolean {
  return findHiddenHooks(set).entries.has(hook);
}

function findHiddenHooks(set: HookSet): HiddenHooks {
  const known = results.get(set);
  if (known) return known;
  const found: HiddenHooks = { hooks: new Set(), entries: new Set() };
  const disabled = new Set(
    getHooks(set.files)
      .filter((it) => it.scope === 'workspace' && it.state === 'disabled' && !it.handlers.length)
      .map(({ name }) => name),
  );
  for (const file of set.files) {
    if (file.scope === 'workspace' || file.plugin?.enabled === false || file.plugin?.replacedBy) {
      continue;
    }
    for (const hook of file.hooks) {
      if (hook.state !== 'shadowed' || !disabled.has(hook.name)) continue;
      for (const entry of findShadowingEntries({ file, hook }, set)) {
        found.hooks.add(hook);
        found.entries.add(entry.hook);
      }
    }
  }
  results.set(set, found);
  return found;
}
