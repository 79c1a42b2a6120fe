// Reports a name in `hookbench.ignoredRules` that is misspelt, or that hides nothing.
import * as vscode from 'vscode';
import { checkIgnoreSetting, describeUnknownRule } from '../../engine/index';
import { escapeNotification } from '../escape';
import { toDiagnostic } from '../finding-diagnostic';
import type { Services } from '../services';
import type { Snapshot } from '../store/hook-store';

const SETTING = 'hookbench.ignoredRules';

export function watchIgnoredSetting({ extension, store, commands }: Services): void {
  const diagnostics = vscode.languages.createDiagnosticCollection('hookbench settings');
  let warned: string | null = null;

  const check = async (snapshot: Snapshot): Promise<void> => {
    const { globalValue, workspaceValue } =
      vscode.workspace.getConfiguration().inspect(SETTING) ?? {};
    // The user's own list is for every workspace, so only its spelling can be judged.
    const warning = Array.isArray(globalValue)
      ? describeUnknownRule(globalValue.map(String))
      : null;
    if (warning !== null && warning !== warned) void warn(warning);
    warned = warning;
    const file = workspaceValue === undefined ? null : findWorkspaceSettings();
    if (!file) return diagnostics.clear();
    const text = (await vscode.workspace.openTextDocument(file.uri)).getText();
    const findings = checkIgnoreSetting(text, file.path, snapshot);
    diagnostics.set(
      file.uri,
      findings.map((finding) => toDiagnostic(finding, text, 'hookbench')),
    );
  };
  extension.subscriptions.push(
    diagnostics,
    store.onDidChange((snapshot) => commands.attempt(() => check(snapshot))),
  );
}

async function warn(warning: string): Promise<void> {
  const message = escapeNotification(`The setting ${SETTING} has a mistake. ${warning}`);
  if (await vscode.window.showWarningMessage(message, 'Open setting'))
    await vscode.commands.executeCommand('workbench.action.openSettings', SETTING);
}

function findWorkspaceSettings(): { uri: vscode.Uri; path: string[] } | null {
  const { workspaceFile, workspaceFolders: [folder] = [] } = vscode.workspace;
  if (workspaceFile)
    return workspaceFile.scheme === 'file'
      ? { uri: workspaceFile, path: ['settings', SETTING] }
      : null;
  if (!folder) return null;
  return { uri: vscode.Uri.joinPath(folder.uri, '.vscode', 'settings.json'), path: [SETTING] };
}
