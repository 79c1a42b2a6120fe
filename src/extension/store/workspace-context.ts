import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { createProjectContext, type Context } from '../../engine/index';
import { isAgyVersion } from '../../engine/systems/antigravity/index';

/** The editor's own variables, which the agent's hooks never see. */
const EDITOR_VARIABLE = /^(ELECTRON_RUN_AS_NODE$|VSCODE_)/i;

export function createWorkspaceContext(): Context {
  const settings = vscode.workspace.getConfiguration('hookbench');
  const version = String(settings.get('agyVersion') ?? '').trim();
  return createProjectContext({
    // Paths are compared as text, and on Windows the editor's have a lower-case drive letter.
    home: vscode.Uri.file(homedir()).fsPath,
    workspaces: (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ uri }) => uri.fsPath),
    env: Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !EDITOR_VARIABLE.test(name)),
    ),
    agyVersion: isAgyVersion(version) ? version : null,
    ignoredRules: settings.get<string[]>('ignoredRules') ?? [],
    python: settings.get<string>('pythonPath')?.trim() || null,
  });
}

/** The documents with unsaved text, by path. */
export function getUnsavedDocuments(): Map<string, vscode.TextDocument> {
  return new Map(
    vscode.workspace.textDocuments
      .filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file')
      .map((document) => [document.uri.fsPath, document]),
  );
}

interface PythonExtension {
  environments: {
    getActiveEnvironmentPath(resource?: vscode.Uri): { path: string };
    resolveEnvironment(path: {
      path: string;
    }): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  };
}

/** The interpreter chosen in the Python extension. This activates that extension. */
export async function findActivePython(): Promise<string | null> {
  const python = vscode.extensions.getExtension<PythonExtension>('ms-python.python');
  if (!python) return null;
  try {
    const { environments } = await python.activate();
    const chosen = environments.getActiveEnvironmentPath(
      vscode.workspace.workspaceFolders?.[0]?.uri,
    );
    return (await environments.resolveEnvironment(chosen))?.executable.uri?.fsPath ?? null;
  } catch {
    // A broken Python extension must not stop a replay, which may not even need Python.
    return null;
  }
}
