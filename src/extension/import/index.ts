import * as vscode from 'vscode';
import type { Services } from '../services';
import { importHooks } from './import-hooks';
import { packHooks, type PackTarget } from './pack-hooks';
import { ImportPreview } from './preview';

const IMPORT = 'hookbench.importHooks';

export function activateImport(services: Services): void {
  const preview = new ImportPreview();
  // A view's title button passes the focused row, which must not be taken for a source.
  services.commands.register(IMPORT, (given?: unknown) =>
    importHooks(services, preview, given instanceof vscode.Uri ? given.fsPath : null),
  );
  services.commands.register('hookbench.packPlugin', (given?: PackTarget) =>
    packHooks(services, given ?? {}),
  );
  services.extension.subscriptions.push(
    preview,
    vscode.languages.registerCodeActionsProvider(
      { scheme: 'file', pattern: '**/hooks.json' },
      {
        provideCodeActions: ({ uri }, _, { diagnostics }) =>
          diagnostics.flatMap((diagnostic) => getImportActions(diagnostic, uri)),
      },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
}

function getImportActions(diagnostic: vscode.Diagnostic, file: vscode.Uri): vscode.CodeAction[] {
  const createAction = (title: string, source: vscode.Uri): vscode.CodeAction[] => {
    const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
    action.command = { title, command: IMPORT, arguments: [source] };
    action.diagnostics = [diagnostic];
    action.isPreferred = true;
    return [action];
  };
  const { code } = diagnostic;
  const rule = typeof code === 'object' ? code.value : code;
  if (rule === 'foreign-format')
    return createAction('Import these hooks without changing their scripts', file);
  return rule === 'adg-bridge'
    ? createAction("Import this plugin to replace ADG's bridge", vscode.Uri.joinPath(file, '..'))
    : [];
}
