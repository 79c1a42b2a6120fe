import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionContext,
  type Range,
} from 'vscode-languageserver';
import {
  fixAll,
  formatCount,
  getEnd,
  hasSafeFix,
  previewFix,
  type Fix,
  type Finding,
} from '../../engine/index';
import { COMMANDS } from '../commands';
import {
  isHookDocument,
  toLspEdits,
  toOffset,
  type CheckedDocument,
  type HookDocument,
} from '../document';
import type { Settings } from '../settings';
import { getDataQuickFixes } from './data-file';
import { toDiagnostic } from './diagnostics';
import { getIgnoreActions } from './ignore-actions';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.hookbench`;
/** Each preview loads the file again, and a selection can span any number of findings. */
const MAX_PREVIEWS = 20;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL];

export async function getCodeActions(
  document: CheckedDocument,
  range: Range,
  { only = [CodeActionKind.QuickFix], diagnostics, triggerKind }: CodeActionContext,
  settings: Settings,
): Promise<CodeAction[]> {
  const isRequested = (kind: string): boolean =>
    only.some((asked) => `${kind}.`.startsWith(`${asked}.`));
  const [from, to] = [toOffset(document, range.start), toOffset(document, range.end)];
  // Editors widen an empty range to a word, so match those findings by the diagnostics in the
  // request.
  const named = new Set(diagnostics.map((shown) => toOffset(document, shown.range.start)));
  const findings = document.findings.filter(
    ({ span }) =>
      (span.offset <= to && from <= getEnd(span)) || (span.length === 0 && named.has(span.offset)),
  );
  const toFix = isRequested(CodeActionKind.QuickFix) ? findings : [];
  const ignoring = getIgnoreActions(document, toFix, settings);
  if (!isHookDocument(document))
    return [...getDataQuickFixes(document, toFix, settings), ...ignoring];
  return [
    ...(await getQuickFixes(document, toFix, settings)),
    ...ignoring,
    // Fixing on save must not open a preview.
    ...(isRequested(FIX_ALL) && triggerKind === CodeActionTriggerKind.Invoked
      ? getImportActions(document, document.findings.filter(isAboutPastedHooks), FIX_ALL, settings)
      : []),
    ...(isRequested(FIX_ALL) ? await getFixAllActions(document, FIX_ALL) : []),
  ];
}

async function getQuickFixes(
  document: HookDocument,
  findings: Finding[],
  settings: Settings,
): Promise<CodeAction[]> {
  const imports = getImportActions(document, findings, CodeActionKind.QuickFix, settings);
  const single: CodeAction[] = [];
  for (const finding of findings) {
    for (const fix of finding.fixes.filter(({ imports }) => !imports)) {
      // Only the extension can run the tests afterwards.
      if (fix.upgrades && !settings.hasExtension) continue;
      const isPreviewed = single.length < MAX_PREVIEWS;
      const consequence = isPreviewed ? await previewFix(document, fix) : fix.consequence;
      const title = consequence ? `${fix.title}. ${consequence}` : fix.title;
      single.push({
        ...toCodeAction(document, { ...fix, title }),
        kind: CodeActionKind.QuickFix,
        diagnostics: [toDiagnostic(document, finding, settings)],
        isPreferred: fix.isSafe && isPreviewed && !consequence && imports.length === 0,
      });
    }
  }
  const isOneOfSeveral =
    findings.some(hasSafeFix) && document.findings.filter(hasSafeFix).length > 1;
  const all = isOneOfSeveral ? await getFixAllActions(document, CodeActionKind.QuickFix) : [];
  return [...imports, ...single, ...all];
}

/** One action for each source, however many findings offer it. Only the extension has the preview. */
function getImportActions(
  document: HookDocument,
  findings: Finding[],
  kind: string,
  settings: Settings,
): CodeAction[] {
  const actions = new Map<string, CodeAction>();
  for (const finding of settings.hasExtension ? findings : []) {
    const { title, imports } = finding.fixes.find((fix) => fix.imports) ?? {};
    if (!title || !imports) continue;
    const command = { title, command: COMMANDS.import, arguments: [imports] };
    const action: CodeAction = actions.get(imports.path) ?? {
      title,
      kind,
      command,
      isPreferred: true,
      diagnostics: [],
    };
    action.diagnostics?.push(toDiagnostic(document, finding, settings));
    actions.set(imports.path, action);
  }
  return [...actions.values()];
}

function isAboutPastedHooks({ rule }: Finding): boolean {
  return rule === 'foreign-format' || rule === 'foreign-protocol';
}

async function getFixAllActions(document: HookDocument, kind: string): Promise<CodeAction[]> {
  const { edits, actions, applied } = await fixAll(document);
  if (applied.length === 0) return [];
  const title = `Fix all: ${formatCount(applied.length, 'auto-fixable problem')}`;
  return [{ ...toCodeAction(document, { title, edits, actions }), kind }];
}

/**
 * Text edits go to the buffer, where they can be undone. A command applies changes to other files.
 */
function toCodeAction(
  document: HookDocument,
  { title, edits, actions = [], upgrades }: Omit<Fix, 'isSafe'>,
): CodeAction {
  const action: CodeAction = { title };
  if (edits.length > 0) {
    action.edit = { changes: { [document.buffer.uri]: toLspEdits(document, edits) } };
  }
  if (actions.length > 0) {
    action.command = { title, command: COMMANDS.changeFiles, arguments: [actions] };
  }
  if (upgrades) action.command = { title, command: COMMANDS.upgrade, arguments: [upgrades] };
  return action;
}
