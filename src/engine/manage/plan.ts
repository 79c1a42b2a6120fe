import type { ConfigLocation, HookFile } from '../model/hook';
import type { HookEdit, HookEditing } from '../model/hook-edit';
import type { EditText, WorkspaceEdit } from '../model/workspace-edit';
import { getSystem } from '../systems/registry';
import { EditError, InputError } from '../text/errors';
import { composeEdits } from '../text/span';
import { planHookEdit } from './hook-edit';

export interface Plan extends WorkspaceEdit {
  /** What the user should know before agreeing, in sentences. */
  remarks?: string[];
}

export type HookFileEdit = EditText & { isHookFile: true };

export function editingOf({ system }: Pick<ConfigLocation, 'system'>): HookEditing {
  const { editing, title } = getSystem(system);
  if (!editing) throw new InputError(`${title} hooks are changed in their own source.`);
  return editing;
}

/** The edits make one write, so that the host never sees some of them. */
export function fileEdit(
  place: Pick<ConfigLocation, 'system' | 'path'>,
  ...edits: HookEdit[]
): HookFileEdit {
  const steps = edits.map((edit) => (text: string) => planHookEdit(place, text, edit));
  return {
    kind: 'edit',
    isHookFile: true,
    path: place.path,
    emptyText: editingOf(place).emptyText,
    edit: steps.length === 1 && steps[0] ? steps[0] : (text) => composeEdits(text, steps),
  };
}

/** For an edit that rests on what the file held when it was read, as a handler's id does. */
export function editAsRead(file: HookFile, edit: HookEdit): HookFileEdit {
  const plain = fileEdit(file, edit);
  return {
    ...plain,
    edit(text) {
      if (text === file.text) return plain.edit(text);
      throw new EditError(`${file.path} changed meanwhile. Try again.`);
    },
  };
}
