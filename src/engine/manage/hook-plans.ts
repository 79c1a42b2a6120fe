// Plans that rename, duplicate or delete a hook, or change one of its handlers.
import { getOrigins } from '../check/scripts';
import { describeSurprises } from '../check/edit-effects';
import type { HandlerRef, HookSet } from '../model/hook';
import type { HandlerDefinition, HookEdit } from '../model/hook-edit';
import { InputError } from '../text/errors';
import { quote } from '../text/format';
import { formatPath } from '../text/paths';
import { FilePlan } from './file-plan';
import { followDelete, followHandlerRemoval, followRename, redirectCommands } from './follow-files';
import { duplicateGuard } from './follow-guard';
import { getHookKey, type HookInFile } from './locate';
import { createGuardedEdit, createHookFileEdit, requireEditing, type Plan } from './plan';
import {
  getFindingWarnings,
  getOrderWarnings,
  getStateWarnings,
  previewEdit,
} from './preview-edit';

export type HandlerChanges = Partial<Omit<HandlerDefinition, 'event'>>;

export async function planRename(
  { file, hook }: HookInFile,
  to: string,
  set: HookSet,
): Promise<Plan> {
  const rename = { kind: 'rename', ...getHookKey(hook), to } as const;
  if (to === hook.name) return { operations: [] };
  const files = followRename({ file, hook }, to, set);
  const redirects = redirectCommands({ file, hook }, files.scripts, set.context);
  const entry =
    redirects.length > 0
      ? createGuardedEdit(file, ...redirects, rename)
      : createHookFileEdit(file, rename);
  const operations = [entry, ...files.operations];
  const preview = await previewEdit({ operations }, file, set);
  const starts = hook.state === 'shadowed' && hook.enabled !== false;
  const states = getStateWarnings(preview, to);
  const unshadowed =
    starts && states.length === 0
      ? [`${quote(to)} will start running here, since no other hook has that name.`]
      : [];
  return {
    operations,
    warnings: [
      ...getOrderWarnings(preview, hook.name, to),
      ...states,
      ...unshadowed,
      ...files.warnings,
    ],
    notes: files.notes,
  };
}

export async function planDuplicate(
  { file, hook }: HookInFile,
  as: string,
  set: HookSet,
): Promise<Plan> {
  const files = new FilePlan({ file, hook }, set);
  duplicateGuard(files, { file, hook }, as);
  // The copy is made while the commands name its own policy, and then they are put back.
  const redirects = redirectCommands({ file, hook }, files.scripts, set.context);
  const restores = hook.handlers.map(({ id, command }): HookEdit => ({
    kind: 'change-handler',
    hook: hook.name,
    handlerId: id,
    changes: { command },
  }));
  const duplicate = { kind: 'duplicate', ...getHookKey(hook), as } as const;
  const entry =
    redirects.length > 0
      ? createGuardedEdit(file, ...redirects, duplicate, ...restores)
      : createHookFileEdit(file, duplicate);
  const operations = [entry, ...files.operations];
  return {
    operations,
    warnings: getStateWarnings(await previewEdit({ operations }, file, set), as),
    notes: files.notes,
  };
}

/** Removes the hook's entry, with the files that Hookbench wrote for it if they are unchanged. */
export async function planDelete({ file, hook }: HookInFile, set: HookSet): Promise<Plan> {
  const files = followDelete({ file, hook }, set);
  const entry = createHookFileEdit(file, { kind: 'remove', ...getHookKey(hook) });
  const operations = [entry, ...files.operations];
  const preview = await previewEdit({ operations }, file, set);
  return {
    operations,
    warnings: [...getStateWarnings(preview, null), ...files.warnings],
    notes: files.notes,
  };
}

export async function planHandlerChange(
  { file, hook, handler }: HandlerRef,
  changes: HandlerChanges,
  set: HookSet,
): Promise<Plan> {
  const [origin] = getOrigins({ file, hook, handler }, set.context);
  if (origin !== undefined) {
    throw new InputError(
      `${quote(hook.name)} is imported, so a change here wouldn't reach its script. Make it in ${formatPath(origin, set.context)}.`,
    );
  }
  const edit = { kind: 'change-handler', hook: hook.name, handlerId: handler.id, changes } as const;
  const operations = [createGuardedEdit(file, edit)];
  const preview = await previewEdit({ operations }, file, set);
  return {
    operations,
    warnings: [
      ...describeSurprises(preview.effects.filter(({ kind }) => kind === 'widen')),
      ...getFindingWarnings(preview, hook.name),
    ],
  };
}

export async function planHandlerRemoval(
  { file, hook, handler }: HandlerRef,
  set: HookSet,
): Promise<Plan> {
  const files = followHandlerRemoval({ file, hook, handler }, set);
  const operations = [
    createGuardedEdit(file, { kind: 'remove-handler', hook: hook.name, handlerId: handler.id }),
    ...(files?.operations ?? []),
  ];
  const preview = await previewEdit({ operations }, file, set);
  return {
    operations,
    warnings: [...getStateWarnings(preview, null), ...(files?.warnings ?? [])],
    notes: files?.operations.length ? files.notes : [],
  };
}

export function planHandlerMove(
  { file, hook, handler }: HandlerRef,
  direction: 'up' | 'down',
  { context }: HookSet,
): Plan {
  const edit = createGuardedEdit(file, {
    kind: 'move-handler',
    hook: hook.name,
    handlerId: handler.id,
    direction,
  });
  if (edit.edit(file.text).length > 0) return { operations: [edit] };
  throw new InputError(
    `This handler of ${quote(hook.name)} is already ${direction === 'up' ? 'first' : 'last'}. ${requireEditing(file).describeOrder(context)}`,
  );
}
