// Completes keys, values and whole hooks from the schema's snippets. VS Code's JSON service could,
// but it leaves out commas, repeats a key in another letter case, and gives every hook one name.
import { isDeepStrictEqual } from 'node:util';
import { CompletionItemKind, InsertTextFormat, type CompletionItem } from 'vscode-languageserver';
import { getHandlers, isJsonObject, suggestName, type JsonValue } from '../../engine/index';
import { toRange, type CheckedDocument, type HookDocument } from '../document';
import { findSlot, type JsonSlot } from '../json-slot';
import { findPropertySchema, findSchema, isSameKey, type KeySchema } from '../key-schema';
import { joinParagraphs } from '../markdown';
import { isReadableJson } from '../string-value';

export interface Proposal {
  label: string;
  kind: CompletionItemKind;
  snippet: string;
  detail?: string;
  markdown?: string;
}

const NEW_HOOK = 'my-hook';
const PLACEHOLDER = /^(\$\{\d:)(.*)\}$/;

export function getKeyCompletions(document: HookDocument, offset: number): CompletionItem[] {
  const slot = isReadableJson(document) ? findSlot(document.file.text, offset) : null;
  const schema = slot && findSchema(document, slot.path);
  if (!slot || !schema) return [];
  // Every event takes a command, but not every event takes the other kinds of handler.
  if (slot.kind === 'key' && getHandlers([document.file]).some(({ handler }) => !handler.command))
    return [];
  // A name that is in use would replace that hook, or hide one of another file.
  const name = suggestName(NEW_HOOK, document.file, document.set, slot.siblings);
  const proposals = getProposals(slot, schema).map((proposal) => ({
    ...proposal,
    snippet: proposal.snippet.replace(NEW_HOOK, name),
  }));
  return toCompletionItems(document, slot, proposals);
}

export function toCompletionItems(
  document: CheckedDocument,
  slot: JsonSlot,
  proposals: readonly Proposal[],
): CompletionItem[] {
  const comma = slot.needsCommaAfter && slot.kind !== 'key' ? ',' : '';
  const commaBefore = slot.missingComma !== null && {
    range: toRange(document, { offset: slot.missingComma, length: 0 }),
    newText: ',',
  };
  return proposals.map(({ label, kind, snippet, detail, markdown }, index) => ({
    label,
    kind,
    detail,
    documentation: markdown && joinParagraphs(markdown),
    sortText: String(index).padStart(3, '0'),
    // An editor filters by all that the completion replaces, the opening quote included.
    filterText: slot.typed.startsWith('"') ? `"${label}"` : label,
    preselect: index === 0,
    insertTextFormat: InsertTextFormat.Snippet,
    textEdit: {
      range: toRange(document, slot.span),
      newText: snippet + comma,
    },
    additionalTextEdits: commaBefore ? [commaBefore] : undefined,
  }));
}

export function getProposals(slot: JsonSlot, schema: KeySchema): Proposal[] {
  if (slot.kind === 'key') return getOtherKeys(slot, schema);
  if (slot.kind === 'member') return [...getMembers(slot, schema), ...getNewHooks(schema)];
  // A finished value is never replaced.
  if (/^(true|false|null|-?\d.*|".+")$/.test(slot.typed)) return [];
  return (schema.defaultSnippets ?? []).map(({ label, body }) => ({
    label: label ?? JSON.stringify(body),
    kind: CompletionItemKind.Value,
    snippet: toSnippet(body),
  }));
}

function getUnusedKeys({ siblings }: JsonSlot, schema: KeySchema): [string, KeySchema][] {
  const has = (key: string): boolean => siblings.some((it) => isSameKey(schema, it, key));
  return Object.entries(schema.properties ?? {}).filter(
    ([key, { notSuggestedWith }]) => !has(key) && !(notSuggestedWith && has(notSuggestedWith)),
  );
}

function getMembers(slot: JsonSlot, schema: KeySchema): Proposal[] {
  return getUnusedKeys(slot, schema).map(([key, { defaultSnippets, markdownDescription }]) => ({
    label: key,
    kind: CompletionItemKind.Property,
    snippet: `"${key}": ${toSnippet(defaultSnippets?.[0]?.body ?? '$1')}`,
    markdown: markdownDescription,
  }));
}

/** A key that has its value can only become one that takes the same list, as events do. */
function getOtherKeys(slot: JsonSlot, schema: KeySchema): Proposal[] {
  const current = slot.typed.slice(1, -1);
  const items = findPropertySchema(schema, current)?.items;
  if (!items || slot.siblings.some((sibling) => isSameKey(schema, sibling, current))) return [];
  return getUnusedKeys(slot, schema)
    .filter(([, other]) => isDeepStrictEqual(other.items?.defaultSnippets, items.defaultSnippets))
    .map(([key, { markdownDescription }]) => ({
      label: key,
      kind: CompletionItemKind.Property,
      snippet: `"${key}"`,
      markdown: markdownDescription,
    }));
}

/** Where the user chooses the keys, each snippet for the whole object holds one new member. */
function getNewHooks({ additionalProperties, defaultSnippets = [] }: KeySchema): Proposal[] {
  if (!additionalProperties) return [];
  return defaultSnippets.map(({ label = '', body }) => ({
    label,
    kind: CompletionItemKind.Snippet,
    snippet: toMembers(body, '').join(',\n'),
  }));
}

function toSnippet(body: JsonValue, indent = ''): string {
  if (typeof body === 'string') {
    if (body.startsWith('^')) return body.slice(1);
    const escape = (_: string, start: string, text: string): string =>
      `${start}${text.replaceAll('}', '\\}')}}`;
    return `"${body.replace(PLACEHOLDER, escape)}"`;
  }
  if (typeof body !== 'object' || body === null) return String(body);
  const inner = `${indent}\t`;
  const [open, parts, close] = Array.isArray(body)
    ? ['[', body.map((item) => toSnippet(item, inner)), ']']
    : ['{', toMembers(body, inner), '}'];
  if (parts.length === 0) return `${open}$1${close}`;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

function toMembers(body: JsonValue, indent: string): string[] {
  return Object.entries(isJsonObject(body) ? body : {}).map(
    ([key, value]) => `"${key}": ${toSnippet(value, indent)}`,
  );
}
