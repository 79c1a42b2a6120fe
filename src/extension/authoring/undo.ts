import * as vscode from 'vscode';
import {
  formatList,
  formatPath,
  getEditedFiles,
  InputError,
  type WorkspaceEdit,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import type { Services } from '../services';

/** The history is limited, since each entry holds its files' old and new text. */
const MAX_HISTORY = 20;
const STATUS_MS = 5000;

export function registerUndo({ commands, editing, store, extension }: Services): void {
  let history: WorkspaceEdit[] = [];
  const remember = (edits: WorkspaceEdit[]): void => {
    history = edits.slice(-MAX_HISTORY);
    void vscode.commands.executeCommand('setContext', 'hookbench.canUndo', history.length > 0);
  };
  extension.subscriptions.push(editing.onDidEdit((undo) => remember([...history, undo])));
  commands.register('hookbench.undoLastEdit', async () => {
    const last = history.at(-1);
    if (!last) throw new InputError('There is no hook edit to undo in this window.');
    await editing.apply(last);
    remember(history.filter((edit) => edit !== last));
    const names = formatList(
      getEditedFiles(last)
        .reverse()
        .map((path) => formatPath(path, store.getContext())),
      'and',
    );
    vscode.window.setStatusBarMessage(
      `$(discard) Undid the edit to ${escapeLabel(names)}`,
      STATUS_MS,
    );
  });
}
