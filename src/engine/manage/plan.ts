// Turns changes to hooks into the file operations that `applyEdit` takes.
import type { ConfigLocation, HookFile } from '../model/hook';
import type { HookEdit, HookEditing } from '../model/hook-edit';
import type { EditText, WorkspaceEdit } from '../model/workspace-edit';
import { getSystem } from '../systems/registry';
import { EditError, InputError } from '../text/errors';
import { parseJsonDocument } from '../text/json-document';
import { composeEdits, createPositionFinder, type TextEdit } from '../text/span';

export interface Plan extends WorkspaceEdit {
  /** Side effects to show the user before the edit is applied. */
  warnings?: string[];
  /** What else is worth knowing, such as where the hook's files go. It needs no confirmation. */
  notes?: string[];
}

export type HookFileEdit = EditText & { isHookFile: true };

export function requireEditing({ system }: Pick<ConfigLocation, 'system'>): HookEditing {
  const { editing, title } = getSystem(system);
  if (!editing)
    throw new InputError(`${title} hooks can't be edited here. Change their source code.`);
  return editing;
}

/** Combines the edits into one write, so that the agent never reads a partly edited file. */
export function createHookFileEdit(
  location: Pick<ConfigLocation, 'system' | 'path'>,
  ...edits: HookEdit[]
): HookFileEdit {
  const steps = edits.map((edit) => (text: string) => planHookEdit(location, text, edit));
  return {
    kind: 'edit',
    isHookFile: true,
    path: location.path,
    emptyText: requireEditing(location).emptyText,
    edit: steps.length === 1 && steps[0] ? steps[0] : (text) => composeEdits(text, steps),
  };
}

/**
 * Refuses the edit if the file has changed since it was read, since a handler's id may have too.
 */
export function createGuardedEdit(file: HookFile, ...edits: HookEdit[]): HookFileEdit {
  const plain = createHookFileEdit(file, ...edits);
  return {
    ...plain,
    edit(text) {
      if (text === file.text) return plain.edit(text);
      throw new EditError(`${file.path} changed while it was being edited. Try again.`);
    },
  };
}

type Target = Pick<ConfigLocation, 'system' | 'path'>;

/** Returns the text edits for a change, for a caller that holds the text, such as an editor. */
export function planHookEdit(
  { system: id, path }: Target,
  text: string,
  edit: HookEdit,
): TextEdit[] {
  const { editing, title } = getSystem(id);
  if (!editing?.kinds.includes(edit.kind)) {
    const suggestion = editing ? 'To stop one, delete it.' : 'Change their source code.';
    const action = edit.kind === 'set-enabled' ? 'enabled or disabled' : 'changed in this way';
    throw new InputError(`${title} hooks can't be ${action}. ${suggestion}`);
  }
  requireValidJson(path, text);
  return editing.edit(text, edit);
}

export function requireValidJson(path: string, text: string): void {
  const [error] = parseJsonDocument(text).errors;
  if (!error) return;
  const { line, column } = createPositionFinder(text)(error.span.offset);
  throw new InputError(
    `${path} was not changed: it is not valid JSON, with ${error.description} at line ${line}, column ${column}.`,
  );
}
