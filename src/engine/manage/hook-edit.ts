import type { ConfigLocation } from '../model/hook';
import type { HookEdit } from '../model/hook-edit';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { parseJsonDocument } from '../text/json-document';
import { createPositionFinder, type TextEdit } from '../text/span';

type Target = Pick<ConfigLocation, 'system' | 'path'>;

/** The text edits that make a change, for a caller that holds the text, such as an editor. */
export function planHookEdit(
  { system: id, path }: Target,
  text: string,
  edit: HookEdit,
): TextEdit[] {
  const { editing, title } = getSystem(id);
  if (!editing?.kinds.includes(edit.kind)) {
    const cure = editing ? 'To stop one, delete it.' : 'Change them in their own source.';
    const lack = edit.kind === 'set-enabled' ? ': they have no switch' : '';
    throw new InputError(`${title} hooks can't be changed in this way${lack}. ${cure}`);
  }
  requireValidJson(path, text);
  return editing.edit(text, edit);
}

export function requireValidJson(path: string, text: string): void {
  const [fault] = parseJsonDocument(text).errors;
  if (!fault) return;
  const { line, column } = createPositionFinder(text)(fault.span.offset);
  throw new InputError(
    `${path} was not changed: it is not valid JSON, with ${fault.description} at line ${line}, column ${column}.`,
  );
}
