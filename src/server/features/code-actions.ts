import {
  CodeActionKind,
  type CodeAction,
  type CodeActionContext,
  type Range,
} from 'vscode-languageserver';
import { fixAll, formatCount, getEnd, type Fix, type Finding } from '../../engine/index';
import { COMMANDS } from '../commands';
import { editsOf, offsetOf, type HookDocument } from '../document';
import type { Settings } from '../settings';
import { diagnosticOf } from './diagnostics';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.hookbench`;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL];

export async function codeActions(
  document: HookDocument,
  range: Range,
  { only = [CodeActionKind.QuickFix], diagnostics }: CodeActionContext,
  settings: Settings,
): Promise<CodeAction[]> {
  const wants = (kind: string): boolean => only.some((asked) => `${kind}.`.startsWith(`${asked}.`));
  const [from, to] = [offsetOf(document, range.start), offsetOf(document, range.end)];
  // An editor widens an empty range to a word, and then names the diagnostic that it means.
  const named = new Set(diagnostics.map((shown) => offsetOf(document, shown.range.start)));
  const findings = document.findings.filter(
    ({ span }) =>
      (span.offset <= to && from <= getEnd(span)) || (span.length === 0 && named.has(span.offset)),
  );
  return [
    ...(wants(CodeActionKind.QuickFix) ? await quickFixes(document, findings, settings) : []),
    ...(wants(FIX_ALL) ? await fixAllAction(document, FIX_ALL) : []),
  ];
}

async function quickFixes(
  document: HookDocument,
  findings: Finding[],
  settings: Settings,
): Promise<CodeAction[]> {
  const single = findings.flatMap((finding) =>
    finding.fixes.map((fix) => ({
      ...actionOf(document, fix),
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticOf(document, finding, settings)],
      isPreferred: fix.isSafe,
    })),
  );
  const isOneOfSeveral =
    findings.some(hasSafeFix) && document.findings.filter(hasSafeFix).length > 1;
  const all = isOneOfSeveral ? await fixAllAction(document, CodeActionKind.QuickFix) : [];
  return [...single, ...all];
}

function hasSafeFix({ fixes }: Finding): boolean {
  return fixes.some(({ isSafe }) => isSafe);
}

async function fixAllAction(document: HookDocument, kind: string): Promise<CodeAction[]> {
  const { edits, actions, applied } = await fixAll(document);
  if (applied.length === 0) return [];
  const title = `Fix all: ${formatCount(applied.length, 'auto-fixable problem')}`;
  return [{ ...actionOf(document, { title, edits, actions }), kind }];
}

/** The text changes in the buffer, where it can be undone. The rest is left to a command. */
function actionOf(
  document: HookDocument,
  { title, edits, actions = [] }: Omit<Fix, 'isSafe'>,
): CodeAction {
  const action: CodeAction = { title };
  if (edits.length > 0) {
    action.edit = { changes: { [document.buffer.uri]: editsOf(document, edits) } };
  }
  if (actions.length > 0) {
    action.command = { title, command: COMMANDS.changeFiles, arguments: [actions] };
  }
  return action;
}
