import type { HandlerRef, HookSet } from '../model/hook';
import type { HandlerDefinition } from '../model/hook-edit';
import { InputError } from '../text/errors';
import { quote } from '../text/format';
import { handlerRemarks, previewEdit, stateRemarks } from './foresee';
import { keyOf, type HookInFile } from './locate';
import { orderRemarks } from './order';
import { editAsRead, editingOf, fileEdit, type Plan } from './plan';

export type HandlerChanges = Partial<Omit<HandlerDefinition, 'event'>>;

export async function planRename(
  { file, hook }: HookInFile,
  to: string,
  set: HookSet,
): Promise<Plan> {
  const operations = [fileEdit(file, { kind: 'rename', ...keyOf(hook), to })];
  if (to === hook.name) return { operations: [] };
  const outlook = await previewEdit({ operations }, file, set);
  const starts = hook.state === 'shadowed' && hook.enabled !== false;
  const states = stateRemarks(outlook, to);
  const freed =
    starts && states.length === 0
      ? [`${quote(to)} will start to run here, since nothing hides that name.`]
      : [];
  return { operations, remarks: [...orderRemarks(outlook, hook.name, to), ...states, ...freed] };
}

export async function planDuplicate(
  { file, hook }: HookInFile,
  as: string,
  set: HookSet,
): Promise<Plan> {
  const operations = [fileEdit(file, { kind: 'duplicate', ...keyOf(hook), as })];
  return { operations, remarks: stateRemarks(await previewEdit({ operations }, file, set), as) };
}

/** Its scripts stay. */
export async function planDelete({ file, hook }: HookInFile, set: HookSet): Promise<Plan> {
  const operations = [fileEdit(file, { kind: 'remove', ...keyOf(hook) })];
  return { operations, remarks: stateRemarks(await previewEdit({ operations }, file, set), null) };
}

export async function planHandlerChange(
  { file, hook, handler }: HandlerRef,
  changes: HandlerChanges,
  set: HookSet,
): Promise<Plan> {
  const edit = { kind: 'change-handler', hook: hook.name, handlerId: handler.id, changes } as const;
  const operations = [editAsRead(file, edit)];
  const outlook = await previewEdit({ operations }, file, set);
  // That the hook doesn't run is no news of this change.
  const states = stateRemarks(outlook, hook.name);
  return {
    operations,
    remarks: handlerRemarks(outlook, hook.name).filter((it) => !states.includes(it)),
  };
}

export async function planHandlerRemoval(
  { file, hook, handler }: HandlerRef,
  set: HookSet,
): Promise<Plan> {
  const operations = [
    editAsRead(file, { kind: 'remove-handler', hook: hook.name, handlerId: handler.id }),
  ];
  return { operations, remarks: stateRemarks(await previewEdit({ operations }, file, set), null) };
}

export function planHandlerMove(
  { file, hook, handler }: HandlerRef,
  direction: 'up' | 'down',
  { context }: HookSet,
): Plan {
  const edit = editAsRead(file, {
    kind: 'move-handler',
    hook: hook.name,
    handlerId: handler.id,
    direction,
  });
  if (edit.edit(file.text).length > 0) return { operations: [edit] };
  throw new InputError(
    `That handler of ${quote(hook.name)} can go no further ${direction}. ${editingOf(file).ordering(context)}`,
  );
}
