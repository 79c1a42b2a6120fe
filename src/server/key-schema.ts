// Reads a system's schema of keys, from which every editor gets the same completions and hovers.
import type { Segment } from 'jsonc-parser';
import type { JsonValue } from '../engine/index';
import type { HookDocument } from './document';
import { isReadableJson } from './string-value';

/** The keywords that the generated `*.keys.schema.json` files use. */
export interface KeySchema {
  markdownDescription?: string;
  defaultSnippets?: { label?: string; body: JsonValue }[];
  /** Hookbench's own keyword: a key beside which this one is an error. */
  notSuggestedWith?: string;
  properties?: Record<string, KeySchema>;
  /** Present where the system reads a key in any letter case. */
  patternProperties?: object;
  additionalProperties?: KeySchema;
  items?: KeySchema;
}

/** The schema of the value at a path, if the system knows that path. */
export function findSchema(
  document: HookDocument,
  path: readonly Segment[],
): KeySchema | undefined {
  const root = isReadableJson(document) ? document.system.getKeySchema?.() : undefined;
  return findSubschema(root, path);
}

export function findSubschema(
  root: KeySchema | undefined,
  path: readonly Segment[],
): KeySchema | undefined {
  return path.reduce<KeySchema | undefined>(
    (schema, segment) =>
      typeof segment === 'number' ? schema?.items : schema && findPropertySchema(schema, segment),
    root,
  );
}

export function findPropertySchema(schema: KeySchema, key: string): KeySchema | undefined {
  const known = Object.entries(schema.properties ?? {}).find(([name]) =>
    isSameKey(schema, name, key),
  );
  return known?.[1] ?? schema.additionalProperties;
}

export function isSameKey({ patternProperties }: KeySchema, a: string, b: string): boolean {
  return patternProperties ? a.toUpperCase() === b.toUpperCase() : a === b;
}
