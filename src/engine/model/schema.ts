// Builds the JSON Schemas of hook files. It loads zod, which is slow, so only generators import it.
import * as z from 'zod';
import { isJsonObject, type JsonObject, type JsonValue } from '../text/json';
import type { EventInfo } from './system';

/** In its body, `$1` is a tab stop, and a string that starts with `^` is inserted unquoted. */
export interface Snippet {
  label?: string;
  body: JsonValue;
}

/** What to pass to zod's `meta`. A key with one snippet is completed together with that value. */
export function createMeta(markdown: string, ...defaultSnippets: Snippet[]): z.GlobalMeta {
  const snippets = defaultSnippets.length > 0 ? { defaultSnippets } : {};
  return { description: markdown, markdownDescription: markdown, ...snippets };
}

export function describeEvent({ fires, payload, replies, examples }: EventInfo): string {
  return [
    `Fires ${fires}.`,
    examples?.payload && `**Example payload:** \`${examples.payload}\``,
    examples?.reply && `**Example reply:** \`${examples.reply}\``,
    `**Payload:** ${payload}`,
    `**Reply:** ${replies}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A schema that reports problems itself, for editors without Hookbench. */
export function toValidationSchema(source: z.ZodType): JsonObject {
  return z.toJSONSchema(source, { target: 'draft-7', io: 'input' }) as JsonObject;
}

/** Completes and explains keys, and leaves every diagnostic to the language server. */
export function toCompletionSchema(source: z.ZodType): JsonObject {
  const lenientParsing = { allowComments: true, allowTrailingCommas: true };
  return { ...stripAssertions(toValidationSchema(source)), ...lenientParsing };
}

const ANNOTATIONS = [
  '$schema',
  'title',
  'markdownDescription',
  'defaultSnippets',
  'notSuggestedWith',
];

function stripAssertions(schema: JsonObject): JsonObject {
  // A nullable value is a choice between the value and null.
  const [first] = Array.isArray(schema.anyOf) ? schema.anyOf : [];
  const merged = { ...(isJsonObject(first) ? first : {}), ...schema };
  const kept = Object.entries(merged).filter(([key]) => ANNOTATIONS.includes(key));
  return { ...Object.fromEntries(kept), ...mapSubschemas(merged, stripAssertions) };
}

export function toAnyCasePattern(key: string): string {
  return `^${key.replace(/[a-z]/gi, (letter) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`)}$`;
}

/** Gives every key the same meaning in any letter case, while offering only its usual spelling. */
export function allowAnyCase(schema: JsonObject, pointer = '#'): JsonObject {
  const visit = (subschema: JsonObject, path: string): JsonObject =>
    allowAnyCase(subschema, `${pointer}/${path}`);
  const result = { ...schema, ...mapSubschemas(schema, visit) };
  if (Array.isArray(schema.anyOf)) {
    result.anyOf = schema.anyOf.map((subschema, index) =>
      visit(subschema as JsonObject, `anyOf/${index}`),
    );
  }
  if (isJsonObject(schema.properties)) {
    result.patternProperties = Object.fromEntries(
      Object.keys(schema.properties).map((key) => [
        toAnyCasePattern(key),
        { $ref: `${pointer}/properties/${key}` },
      ]),
    );
  }
  return result;
}

/** Applies `transform` to the schemas of a value's properties and items. */
function mapSubschemas(
  schema: JsonObject,
  transform: (subschema: JsonObject, path: string) => JsonObject,
): JsonObject {
  const subschemas: JsonObject = {};
  if (isJsonObject(schema.properties)) {
    subschemas.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([key, subschema]) => [
        key,
        transform(subschema as JsonObject, `properties/${key}`),
      ]),
    );
  }
  for (const keyword of ['items', 'additionalProperties']) {
    const subschema = schema[keyword];
    if (isJsonObject(subschema)) subschemas[keyword] = transform(subschema, keyword);
  }
  return subschemas;
}
