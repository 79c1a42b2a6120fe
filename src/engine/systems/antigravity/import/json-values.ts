import type { JsonValue } from '../../../text/json';
import { getProperties, parseJsonDocument, type JsonNode } from '../../../text/json-document';
import { insertProperties, removeMembers, replaceValue } from '../../../text/json-edits';
import { applyTextEdits } from '../../../text/span';

/** A property's new value. Undefined removes it. */
export type Change = [key: string, value: JsonValue | undefined];

/** Changes properties of the root, or of the object under its key `holder`. */
export function withValues(
  text: string,
  holder: string | null,
  changes: readonly Change[],
): string {
  const removed = changes.filter(([, value]) => value === undefined).map(([key]) => key);
  const values = changes.filter((it): it is [string, JsonValue] => it[1] !== undefined);
  return withSet(without(text, holder, removed), holder, values);
}

function without(text: string, holder: string | null, keys: readonly string[]): string {
  if (keys.length === 0) return text;
  const old = valuesIn(objectIn(text, holder));
  return applyTextEdits(text, removeMembers(keys.flatMap((key) => old.get(key)?.parent ?? [])));
}

function withSet(
  text: string,
  holder: string | null,
  values: readonly [string, JsonValue][],
): string {
  const object = objectIn(text, holder);
  const old = valuesIn(object);
  const edits = values.flatMap(([key, value]) => {
    const node = old.get(key);
    return node ? replaceValue(text, node, value) : [];
  });
  const added = values.filter(([key]) => !old.get(key));
  if (added.length > 0) edits.push(insertProperties(text, object, added));
  return applyTextEdits(text, edits);
}

function objectIn(text: string, holder: string | null): JsonNode {
  const { root } = parseJsonDocument(text);
  const object = holder === null ? root : valuesIn(root).get(holder);
  if (!object) throw new Error(`There is no object at ${holder}`);
  return object;
}

/** Of duplicate keys, the last one wins. */
function valuesIn(object: JsonNode | null): Map<string, JsonNode | null> {
  return new Map(getProperties(object).map(({ key, value }) => [key, value]));
}
