import * as vscode from 'vscode';
import { affectsHooks, getEditedFiles } from '../../engine/index';
import type { CoreServices } from '../core-services';

const SETTING = 'hookbench.replay.rerunOnSave';
/** "Save all" saves its files one after another, and they should cause one run. */
const DEBOUNCE_MS = 150;

export function isRerunOnSave(): boolean {
  return vscode.workspace.isTrusted && vscode.workspace.getConfiguration().get(SETTING) === true;
}

/** Changes the setting where it is in force, which is the user's settings unless the workspace has it. */
export async function setRerunOnSave(isOn: boolean): Promise<void> {
  const settings = vscode.workspace.getConfiguration();
  await settings.update(SETTING, isOn, settings.inspect(SETTING)?.workspaceValue === undefined);
}

interface SaveListener {
  /** While this is false, a save costs nothing. */
  isListening(): boolean;
  onHooksSaved(): Promise<void>;
  onSettingChanged(): void;
}

export function watchSaves(
  { store, commands, editing }: CoreServices,
  listener: SaveListener,
): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const handleSave = async (paths: readonly string[]): Promise<void> => {
    if (!listener.isListening()) return;
    const { set } = await store.getSnapshot();
    if (!paths.some((path) => affectsHooks(path, set))) return;
    clearTimeout(timer);
    timer = setTimeout(() => void commands.attempt(listener.onHooksSaved), DEBOUNCE_MS);
  };
  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument(({ uri }) =>
      commands.attempt(() => handleSave([uri.fsPath])),
    ),
    editing.onDidUndo((undo) => commands.attempt(() => handleSave(getEditedFiles(undo)))),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration(SETTING) && listener.onSettingChanged(),
    ),
    { dispose: () => clearTimeout(timer) },
  );
}
