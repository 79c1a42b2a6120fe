import { getLocation } from 'jsonc-parser';
import { CompletionItemKind, InsertTextFormat, type CompletionItem } from 'vscode-languageserver';
import { isJsonObject } from '../../engine/index';
import { toRange, type HookDocument } from '../document';
import { isReadableJson } from '../string-value';

/**
 * Snippets for a new hook at the top level. The user chooses the hook's name, and a schema can only
 * complete keys that it knows, so this reuses the schema's snippets for a whole file.
 */
export function getHookCompletions(document: HookDocument, offset: number): CompletionItem[] {
  const schema = isReadableJson(document) ? document.system.getKeySchema?.() : undefined;
  if (!schema?.additionalProperties || !Array.isArray(schema.defaultSnippets)) return [];
  const { text } = document.file;
  const { path, isAtPropertyKey, previousNode } = getLocation(text, offset);
  const isInKey = previousNode !== undefined && previousNode.offset < offset;
  const isAtNewMember = /[{,]$/.test(text.slice(0, offset).trimEnd()) && !isInKey;
  if (path.length !== 1 || !isAtPropertyKey || !isAtNewMember) return [];

  const comma = text.slice(offset).trimStart().startsWith('"') ? ',' : '';
  const range = toRange(document, { offset, length: 0 });
  return schema.defaultSnippets.filter(isJsonObject).map(({ label, body }, index) => {
    const lines = JSON.stringify(body, null, '\t').split('\n').slice(1, -1);
    return {
      label: String(label),
      kind: CompletionItemKind.Snippet,
      sortText: String(index),
      insertTextFormat: InsertTextFormat.Snippet,
      textEdit: { range, newText: lines.map((line) => line.slice(1)).join('\n') + comma },
    };
  });
}
