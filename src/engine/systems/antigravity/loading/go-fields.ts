// Reads JSON objects the way Go's encoding/json fills a struct, which is how Antigravity loads them.
import { getItems, type JsonNode, type Property } from '../../../text/json-document';

/** Go matches a struct's field in any letter case, by Unicode folding, under which "ſ" is an "s". */
export function isKey(key: string, field: string): boolean {
  if (key.length !== field.length) return false;
  return key === field || key.toLowerCase().replaceAll('ſ', 's') === field.toLowerCase();
}

/** Every property that Go decodes into the field. The last one wins. */
export function findFields(object: JsonNode | null, field: string): Property[] {
  const found: Property[] = [];
  if (object?.type !== 'object') return found;
  // A plain loop for speed: this runs for every field of every object.
  for (const node of object.children ?? []) {
    const keyNode = node.children?.[0];
    const key = keyNode?.value as string;
    if (keyNode && isKey(key, field))
      found.push({ key, keyNode, value: node.children?.[1] ?? null, node });
  }
  return found;
}

/** The value that a string or number field ends up with. Decoding null leaves it as it was. */
export function getScalarField(object: JsonNode | null, field: string): JsonNode | null {
  return findFields(object, field).findLast(isGiven)?.value ?? null;
}

/** The value that an array or optional field ends up with. Decoding null clears it. */
export function getClearableField(object: JsonNode | null, field: string): Property | null {
  const last = findFields(object, field).at(-1);
  return last && isGiven(last) ? last : null;
}

/**
 * For each item that an array of structs ends up with, the nodes that were decoded into it. When
 * the key is repeated, Go decodes into the items that are there, even those that a shorter array
 * left out. Only null or an empty array forgets them.
 */
export function getMergedItems(object: JsonNode | null, field: string): JsonNode[][] {
  let merged: JsonNode[][] = [];
  let items: JsonNode[] = [];
  for (const { value } of findFields(object, field)) {
    items = getItems(value);
    if (items.length === 0) merged = [];
    items.forEach((item, index) => (merged[index] ??= []).push(item));
  }
  return merged.slice(0, items.length);
}

function isGiven({ value }: Property): boolean {
  return value !== null && value.type !== 'null';
}
