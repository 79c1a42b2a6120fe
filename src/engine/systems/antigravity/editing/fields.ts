import type { JsonNode } from '../../../text/json-document';
import { insertProperty, removeMembers, replaceValue } from '../../../text/json-edits';
import type { TextEdit } from '../../../text/span';
import { findFields, getScalarField } from '../loading/go-fields';

/** Removes every spelling of the field, since an earlier one would come back into force. */
export function removeField(object: JsonNode | null, field: string): TextEdit[] {
  return removeMembers(findFields(object, field).map(({ node }) => node));
}

/** Changes the value that wins. Null removes the field; a new one goes at `index`. */
export function setField(
  text: string,
  object: JsonNode,
  field: string,
  value: string | number | null,
  index?: number,
): TextEdit[] {
  if (value === null) return removeField(object, field);
  const current = getScalarField(object, field) ?? findFields(object, field).at(-1)?.value;
  if (!current) return [insertProperty(text, object, field, value, index)];
  return current.value === value ? [] : [replaceValue(text, current, value)];
}
