// The types of the fields of a plugin's manifest and of plugins.json.
import { isJsonObject, type JsonObject, type JsonValue } from '../../../text/json';

/** Completes "The file …"; null if every field is right. Null counts as absent, as it does in Go. */
export type TypeCheck = (settings: JsonObject) => string | null;

export const checkManifestTypes: TypeCheck = ({ name, disabled }) =>
  checkType('name', name, 'a string') ?? checkType('disabled', disabled, 'a boolean');

export const checkRegistryTypes: TypeCheck = ({ entries, inherits }) =>
  checkList('entries', entries, checkEntry) ?? checkList('inherits', inherits, checkEntry);

function checkEntry(field: string, entry: JsonValue): string | null {
  if (!isJsonObject(entry)) return checkType(field, entry, 'an object');
  const checkName = (name: string, value: JsonValue | undefined): string | null =>
    checkType(name, value, 'a string');
  return (
    checkName(`${field}.path`, entry.path) ??
    checkList(`${field}.include_only`, entry.include_only, checkName) ??
    checkList(`${field}.exclude`, entry.exclude, checkName)
  );
}

function checkList(
  field: string,
  list: JsonValue | undefined,
  checkItem: (field: string, item: JsonValue) => string | null,
): string | null {
  if (!Array.isArray(list)) return checkType(field, list, 'an array');
  return list.map((item, index) => checkItem(`${field}[${index}]`, item)).find(Boolean) ?? null;
}

function checkType(field: string, value: JsonValue | undefined, expected: string): string | null {
  if (value === undefined || value === null) return null;
  const actual = Array.isArray(value)
    ? 'an array'
    : isJsonObject(value)
      ? 'an object'
      : `a ${typeof value}`;
  return actual === expected ? null : `has ${actual} for "${field}", not ${expected}`;
}
