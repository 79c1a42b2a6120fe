export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;
export interface JsonObject {
  [key: string]: JsonValue;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Orders strings as their UTF-8 bytes do, which differs from `<` above U+FFFF. */
export function compareBytes(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** Written by hand, since an object always lists keys such as "10" first, in numeric order. */
export function stringifySorted(value: JsonValue): string {
  if (Array.isArray(value)) return `[${value.map(stringifySorted).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = Object.entries(value)
    .sort(([a], [b]) => compareBytes(a, b))
    .map(([key, member]) => `${JSON.stringify(key)}:${stringifySorted(member)}`);
  return `{${members.join(',')}}`;
}

/** Objects merge at every depth; any other value in `overlay` replaces the one below it. */
export function mergeDeep(base: JsonObject, overlay: JsonObject): JsonObject {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(overlay)) {
    const below = merged.get(key);
    merged.set(key, isJsonObject(below) && isJsonObject(value) ? mergeDeep(below, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Applies `change` to every string value, leaving the keys as they are. */
export function mapStrings<T extends JsonValue>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, mapStrings(member, change)]),
  ) as T;
}

/** The value if it is a string, and otherwise an empty one. */
export function asString(value: JsonValue | undefined): string {
  return typeof value === 'string' ? value : '';
}
