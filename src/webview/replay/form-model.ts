// The form's fields as plain data. Each is a view of one value in the payload, which stays the truth.
import type { JsonObject, JsonValue, ValueType } from '../../engine/index';
import type { FormSpec, ToolSpec } from './protocol';

type Path = readonly (string | number)[];

export interface Field {
  label: string;
  path: Path;
  type: ValueType | 'json';
  /** Empty for a value that the payload doesn't have. */
  text: string;
  /** Whether emptying it removes it from the payload. */
  isOptional: boolean;
}

/** A value with more parts than this is one field of JSON. */
const MAX_PARTS = 24;

export function parsePayload(text: string): JsonObject | null {
  try {
    const value = JSON.parse(text) as JsonValue;
    return isObject(value) ? value : null;
  } catch {
    return null;
  }
}

/** Null if the payload has no call. */
export function getCall(
  payload: JsonObject,
  { callField }: FormSpec,
): { name: string; args: JsonObject } | null {
  const call = callField === null ? undefined : payload[callField];
  if (!isObject(call)) return null;
  const name = typeof call.name === 'string' ? call.name : '';
  return { name, args: isObject(call.args) ? call.args : {} };
}

/** The call's arguments, then the event's own fields. The first is the main one. */
export function getFields(payload: JsonObject, spec: FormSpec): Field[] {
  const own = spec.eventFields.flatMap((name) => toFields(name, [name], payload[name]));
  const call = getCall(payload, spec);
  if (!call || spec.callField === null) return own;
  const base = [spec.callField, 'args'];
  const { sample = {}, optional = {} } = findTool(call.name, spec) ?? {};
  const names = new Set([sample, call.args, optional].flatMap(Object.keys));
  const args = [...names].flatMap((name): Field[] => {
    const path = [...base, name];
    const type = Object.hasOwn(optional, name) ? optional[name] : undefined;
    if (!Object.hasOwn(call.args, name))
      return [
        { label: name, path, type: type ?? getType(sample[name]), text: '', isOptional: true },
      ];
    const fields = toFields(name, path, call.args[name]);
    return fields.map((field) => ({
      ...field,
      isOptional: type !== undefined && field.path === path,
    }));
  });
  return [...args, ...own];
}

/** Returns the changed payload, or says why the text isn't a value of the field's type. */
export function setField(payload: JsonObject, field: Field, text: string): JsonObject | string {
  const { label, path, type, isOptional } = field;
  const isEmpty = type === 'text' ? text === '' : text.trim() === '';
  if (isEmpty && (isOptional || (type !== 'text' && type !== 'list')))
    return setValue(payload, path, undefined);
  // A text area turns CRLF into LF, which must not change the lines that weren't edited.
  if (type === 'text')
    return setValue(
      payload,
      path,
      field.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text,
    );
  if (type === 'list') return setValue(payload, path, text.split('\n').filter(Boolean));
  if (type === 'number') {
    const value = Number(text);
    return Number.isFinite(value) ? setValue(payload, path, value) : `${label} must be a number.`;
  }
  try {
    return setValue(payload, path, JSON.parse(text) as JsonValue);
  } catch {
    return `${label} must be JSON.`;
  }
}

/** Gives the call another tool's sample arguments. Between file tools, the path stays. */
export function setTool(payload: JsonObject, name: string, spec: FormSpec): JsonObject {
  const call = getCall(payload, spec);
  if (spec.callField === null) return payload;
  const [from, to] = [findTool(call?.name ?? '', spec), findTool(name, spec)];
  const path = from?.pathArgument ? call?.args[from.pathArgument] : undefined;
  const kept = to?.pathArgument && path !== undefined ? { [to.pathArgument]: path } : {};
  const renamed = setValue(payload, [spec.callField, 'name'], name);
  return setValue(renamed, [spec.callField, 'args'], { ...to?.sample, ...kept });
}

function findTool(name: string, { tools }: FormSpec): ToolSpec | undefined {
  return tools.find((tool) => tool.name === name);
}

/** An object's or a list's parts get a field each, so that their text needs no escaping either. */
function toFields(label: string, path: Path, value: JsonValue | undefined): Field[] {
  if (value === undefined) return [];
  const type = getType(value);
  const entries = type === 'json' && value !== null ? Object.entries(value) : [];
  const parts =
    entries.length > MAX_PARTS
      ? []
      : entries.flatMap(([key, part]) =>
          Array.isArray(value)
            ? toFields(`${label}[${key}]`, [...path, Number(key)], part)
            : toFields(`${label}.${key}`, [...path, key], part),
        );
  if (parts.length > 0 && parts.length <= MAX_PARTS) return parts;
  const text =
    typeof value === 'string'
      ? value
      : type === 'list'
        ? (value as string[]).join('\n')
        : JSON.stringify(value, null, 2);
  return [{ label, path, type, text, isOptional: false }];
}

function getType(value: JsonValue | undefined): Field['type'] {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number') return 'number';
  if (typeof value === 'boolean') return 'boolean';
  const isLine = (item: JsonValue): boolean => typeof item === 'string' && /^.+$/.test(item);
  return Array.isArray(value) && value.length > 0 && value.every(isLine) ? 'list' : 'json';
}

function setValue(payload: JsonObject, path: Path, value: JsonValue | undefined): JsonObject {
  const replace = (parent: JsonValue | undefined, [key, ...rest]: Path): JsonValue | undefined => {
    if (key === undefined) return value;
    if (Array.isArray(parent) && typeof key === 'number')
      return parent.with(key, replace(parent[key], rest) ?? null);
    const entries = new Map(Object.entries(isObject(parent) ? parent : {}));
    const part = replace(entries.get(String(key)), rest);
    if (part === undefined) entries.delete(String(key));
    else entries.set(String(key), part);
    return Object.fromEntries(entries);
  };
  return replace(payload, path) as JsonObject;
}

function isObject(value: JsonValue | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
