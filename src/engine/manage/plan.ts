import type { ConfigLocation, HookFile } from '../model/hook';
import type { FileEdit, HookEdit, HookEditing } from '../model/hook-edit';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { composeEdits } from '../text/span';
import { planHookEdit } from './hook-edit';
import type { NewFile } from './new-files';

/** One thing that the user asked for, which may touch several files. Nothing is written yet. */
export interface Plan {
  /** Written first, so that the host never meets an entry without its script. */
  newFiles?: NewFile[];
  /** One for each file, in the order of writing. */
  edits: FileEdit[];
  /** What the user should know before agreeing, in sentences. */
  remarks?: string[];
}

export function editingOf({ system }: Pick<ConfigLocation, 'system'>): HookEditing {
  const { editing, title } = getSystem(system);
  if (!editing) throw new InputError(`${title} hooks are changed in their own source.`);
  return editing;
}

/** The edits make one write, so that the host never sees some of them. */
export function fileEdit(
  place: Pick<ConfigLocation, 'system' | 'path'>,
  ...edits: HookEdit[]
): FileEdit {
  const steps = edits.map((edit) => (text: string) => planHookEdit(place, text, edit));
  return {
    path: place.path,
    emptyText: editingOf(place).emptyText,
    edit: (text) => composeEdits(text, steps),
  };
}

/** For an edit that rests on what the file held when it was read, as a handler's id does. */
export function editAsRead(file: HookFile, edit: HookEdit): FileEdit {
  const plain = fileEdit(file, edit);
  return {
    ...plain,
    edit(text) {
      if (text === file.text) return plain.edit(text);
      throw new InputError(`Nothing was changed: ${file.path} changed meanwhile. Try again.`);
    },
  };
}
