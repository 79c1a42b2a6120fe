// Completions, hovers and quick fixes in a project file or a policy.
import { findNodeAtLocation, getLocation, parseTree } from 'jsonc-parser';
import {
  CodeActionKind,
  CompletionItemKind,
  type CodeAction,
  type CompletionItem,
  type Hover,
  type Position,
} from 'vscode-languageserver';
import policyKeys from '../../../schemas/policy.keys.schema.json';
import projectKeys from '../../../schemas/hookbench.keys.schema.json';
import type { Finding } from '../../engine/index';
import { getValueChoices } from '../data-values';
import { containsOffset, toLspEdits, toOffset, toRange, type DataDocument } from '../document';
import { findSlot, type JsonSlot } from '../json-slot';
import { findSubschema, type KeySchema } from '../key-schema';
import { joinParagraphs } from '../markdown';
import type { Settings } from '../settings';
import { toDiagnostic } from './diagnostics';
import { getProposals, toCompletionItems, type Proposal } from './key-completion';

const SCHEMAS = { project: projectKeys, policy: policyKeys } as unknown as Record<
  DataDocument['file']['kind'],
  KeySchema
>;

export function getDataCompletions(document: DataDocument, position: Position): CompletionItem[] {
  const { kind, text } = document.file;
  const slot = findSlot(text, toOffset(document, position));
  const schema = slot && findSubschema(SCHEMAS[kind], slot.path);
  if (!slot || !schema) return [];
  const values = slot.kind === 'item' || slot.kind === 'value' ? getValues(document, slot) : [];
  return toCompletionItems(document, slot, values.length > 0 ? values : getProposals(slot, schema));
}

/** A list isn't offered what it has already. */
function getValues(document: DataDocument, { kind, path, span }: JsonSlot): Proposal[] {
  const root = kind === 'item' ? parseTree(document.file.text) : undefined;
  const items = (root && findNodeAtLocation(root, path.slice(0, -1))?.children) ?? [];
  const others = items.filter(({ offset }) => offset !== span.offset);
  return getValueChoices(document, path)
    .filter(({ value }) => !others.some((item) => item.value === value))
    .map(({ value, detail, markdown }) => ({
      label: value,
      kind: CompletionItemKind.EnumMember,
      snippet: JSON.stringify(value).replace(/[$}\\]/g, '\\$&'),
      detail,
      markdown,
    }));
}

export function getDataHover(document: DataDocument, position: Position): Hover | null {
  const { kind, text } = document.file;
  const offset = toOffset(document, position);
  const { path, previousNode, isAtPropertyKey } = getLocation(text, offset);
  const node = previousNode ?? null;
  const choices = isAtPropertyKey ? [] : getValueChoices(document, path);
  const markdown =
    choices.find(({ value }) => value === node?.value)?.markdown ??
    findSubschema(SCHEMAS[kind], path)?.markdownDescription;
  if (!markdown || !containsOffset(node, offset)) return null;
  return { range: toRange(document, node), contents: joinParagraphs(markdown) };
}

export function getDataQuickFixes(
  document: DataDocument,
  findings: readonly Finding[],
  settings: Settings,
): CodeAction[] {
  return findings.flatMap((finding) =>
    finding.fixes.map(({ title, edits }) => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [toDiagnostic(document, finding, settings)],
      edit: { changes: { [document.buffer.uri]: toLspEdits(document, edits) } },
    })),
  );
}
