import { CodeActionKind, type CodeAction } from 'vscode-languageserver';
import { getIgnoreOffers, type Finding } from '../../engine/index';
import { COMMANDS } from '../commands';
import type { CheckedDocument } from '../document';
import type { Settings } from '../settings';
import { toDiagnostic } from './diagnostics';

/** "Ignore for this hook" and "Ignore this rule", once each however many findings share them. */
export function getIgnoreActions(
  document: CheckedDocument,
  findings: readonly Finding[],
  settings: Settings,
): CodeAction[] {
  const actions = new Map<string, CodeAction>();
  for (const finding of findings) {
    for (const { title, request } of getIgnoreOffers(
      finding,
      document.file,
      document.set.context,
    )) {
      const key = JSON.stringify(request);
      const action: CodeAction = actions.get(key) ?? {
        title,
        kind: CodeActionKind.QuickFix,
        command: { title, command: COMMANDS.ignore, arguments: [request] },
        diagnostics: [],
      };
      action.diagnostics?.push(toDiagnostic(document, finding, settings));
      actions.set(key, action);
    }
  }
  return [...actions.values()];
}
