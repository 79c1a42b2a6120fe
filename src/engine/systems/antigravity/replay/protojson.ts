// Antigravity decodes replies with Go's protojson, which is stricter than JSON.parse.
import type { Context } from '../../../model/context';
import { formatList, quote } from '../../../text/format';
import type { JsonObject, JsonValue } from '../../../text/json';
import { describeType, getItems, getProperties, type JsonNode } from '../../../text/json-document';
import { appliesTo, getAgyVersion } from '../facts/fact';
import type { ReplyField, ReplyShape } from '../facts/replies';

/** Why protojson rejects a reply. */
export class DecodeError extends Error {
  constructor(
    message: string,
    readonly unknownKey: string | null = null,
  ) {
    super(message);
  }
}

const LONE_SURROGATE = /\p{Surrogate}/u;

function toSnakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Decodes an object as protojson does. The result has camelCase keys and no null fields. */
export function decodeMessage(node: JsonNode, shape: ReplyShape, context: Context): JsonObject {
  const message: JsonObject = {};
  const seen = new Set<string>();
  for (const { key, value } of getProperties(node)) {
    const [name, field] =
      Object.entries(shape).find(([known]) => key === known || key === toSnakeCase(known)) ?? [];
    if (!name || !field) throw new DecodeError(`unknown field ${quote(key)}`, key);
    if (!appliesTo(field, context)) {
      const versions = `needs ${field.since}, and this is ${getAgyVersion(context)}`;
      throw new DecodeError(`unknown field ${quote(key)} (it ${versions})`);
    }
    if (seen.has(name)) throw new DecodeError(`duplicate field ${quote(key)}`);
    seen.add(name);
    if (value && value.type !== 'null') message[name] = decodeField(value, key, field, context);
  }
  return message;
}

function decodeField(node: JsonNode, key: string, field: ReplyField, context: Context): JsonValue {
  const wanted = field.type === 'list' ? 'array' : field.type === 'message' ? 'object' : field.type;
  if (wanted !== 'any' && node.type !== wanted) {
    const expected = describeType({ ...node, type: wanted });
    throw new DecodeError(`${quote(key)} must be ${expected}, not ${describeType(node)}`);
  }
  if (field.type === 'list') {
    return getItems(node).map((item) => decodeField(item, key, field.of, context));
  }
  if (field.type === 'message') {
    const message = decodeMessage(node, field.fields, context);
    const { oneOf } = field;
    if (oneOf && oneOf.filter((name) => name in message).length !== 1) {
      throw new DecodeError(`each item of ${quote(key)} must have exactly one key`);
    }
    return message;
  }
  const value = decodeUntypedValue(node);
  if (field.type === 'string' && field.values && !['', ...field.values].includes(value as string)) {
    const valid = formatList(field.values.map(quote), 'or');
    const given = quote(value as string);
    throw new DecodeError(`${quote(key)} is ${given}, but takes only ${valid} here (inferred)`);
  }
  return value;
}

function checkString(text: string): void {
  if (LONE_SURROGATE.test(text))
    throw new DecodeError('a string contains half of a surrogate pair');
}

function decodeUntypedValue(node: JsonNode): JsonValue {
  if (node.type === 'array') return getItems(node).map(decodeUntypedValue);
  if (node.type === 'string') checkString(node.value as string);
  if (node.type === 'number' && !Number.isFinite(node.value)) {
    throw new DecodeError("a number doesn't fit in 64 bits");
  }
  if (node.type !== 'object') return node.value as JsonValue;
  const members = new Map<string, JsonValue>();
  for (const { key, value } of getProperties(node)) {
    checkString(key);
    if (members.has(key)) throw new DecodeError(`duplicate key ${quote(key)}`);
    members.set(key, value && decodeUntypedValue(value));
  }
  return Object.fromEntries(members);
}
