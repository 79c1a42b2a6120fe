// Enabling and disabling hooks and plugins.
import { describeSurprises, getEditEffects } from '../check/edit-effects';
import type { ConfigLocation, HookFile, HookSet } from '../model/hook';
import type { HookEdit } from '../model/hook-edit';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { quote } from '../text/format';
import { formatPath } from '../text/paths';
import { findFile, type HookInFile, type HookReference } from './locate';
import { requireEditing, createHookFileEdit, type Plan } from './plan';

/** The workspace entries that have only `enabled`, and exist just to shadow this hook. */
export function findShadowingEntries({ file, hook }: HookInFile, { files }: HookSet): HookInFile[] {
  return files
    .filter((it) => it.system === file.system && it.scope === 'workspace')
    .flatMap((it) => it.hooks.map((entry) => ({ file: it, hook: entry })))
    .filter((it) => it.hook.name === hook.name && isEmptyEntry(it));
}

function isEmptyEntry({ file, hook }: HookInFile): boolean {
  return (
    file.loads === true &&
    (requireEditing(file).hasOnlyEnabledFlag?.(file.text, hook.name) ?? false)
  );
}

/** Enabling an entry that only shadows another hook removes it, or it would go on shadowing. */
export function createToggleEdit(set: HookSet, wanted: HookReference, enabled: boolean): HookEdit {
  const name = wanted.hook;
  const shadowed = set.files.flatMap((file) =>
    file.hooks
      .filter((it) => it.name === name && it.state === 'shadowed')
      .map((hook) => ({ file, hook })),
  );
  const isShadowing = shadowed
    .flatMap((located) => findShadowingEntries(located, set))
    .some(({ file, hook }) => file.path === wanted.file && hook.state === 'disabled');
  return enabled && isShadowing
    ? { kind: 'remove', hook: name }
    : { kind: 'set-enabled', hook: name, enabled };
}

/**
 * Disables a global hook in one workspace, by shadowing it with a disabled entry of the same name.
 */
export function planDisableInWorkspace(
  { hook }: HookInFile,
  location: ConfigLocation,
  set: HookSet,
): Plan {
  const file = findFile(set, location);
  const where = formatPath(location.path, set.context);
  if (file?.failure) {
    throw new InputError(
      `${quote(hook.name)} was not disabled: ${where} doesn't load. ${file.failure.message} Fix that first.`,
    );
  }
  if (file?.hooks.some(({ name }) => name === hook.name)) {
    throw new InputError(
      `${quote(hook.name)} already doesn't run here: ${where} has a hook of that name.`,
    );
  }
  return {
    operations: [
      createHookFileEdit(location, { kind: 'set-enabled', hook: hook.name, enabled: false }),
    ],
  };
}

export function planEnableInWorkspace(located: HookInFile, set: HookSet): Plan {
  const { name, stateReason } = located.hook;
  const entries = findShadowingEntries(located, set);
  if (entries.length > 0) {
    return {
      operations: entries.map(({ file }) =>
        createHookFileEdit(file, { kind: 'remove', hook: name }),
      ),
    };
  }
  const suggestion = stateReason
    ? ` ${stateReason} Rename or delete the other hook to run this one.`
    : '';
  throw new InputError(`${quote(name)} is not disabled for this workspace.${suggestion}`);
}

export function planPluginToggle(file: HookFile, enabled: boolean, { context }: HookSet): Plan {
  const edit = file.plugin && requireEditing(file).togglePlugin?.(file.plugin, enabled, context);
  if (!edit) throw new InputError(`${formatPath(file.path, context)} doesn't belong to a plugin.`);
  return { operations: [edit] };
}

/** What may surprise when the file's plugin is turned on or off. */
export async function getPluginWarnings(
  { system, plugin }: HookFile,
  enabled: boolean,
  set: HookSet,
): Promise<string[]> {
  const files = set.files.filter((file) => file.system === system);
  const toggled = files.map((file) =>
    plugin && file.plugin?.folder === plugin.folder
      ? { ...file, plugin: { ...plugin, enabled } }
      : file,
  );
  const after = { ...set, files: await getSystem(system).load(toggled, set.context) };
  return describeSurprises(getEditEffects({ ...set, files }, after));
}
