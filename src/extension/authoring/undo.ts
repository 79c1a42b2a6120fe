import * as vscode from 'vscode';
import {
  formatList,
  formatPath,
  getEditedFiles,
  InputError,
  keepChangedFiles,
  type WorkspaceEdit,
} from '../../engine/index';
import { escapeLabel, escapeNotification } from '../escape';
import { getUnsavedBuffers } from '../hook-editor';
import type { Services } from '../services';
import { confirmWarnings } from './edit-command';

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
    const { files, context } = (await store.refresh()).set;
    const formatPaths = (paths: string[]): string =>
      formatList(
        paths.map((path) => formatPath(path, context)),
        'and',
      );
    const forget = (): void => remember(history.filter((edit) => edit !== last));
    const hookFiles = files.map(({ path }) => path);
    const { undo, kept } = keepChangedFiles(last, hookFiles, getUnsavedBuffers());
    try {
      await editing.apply(undo);
    } catch (error) {
      if (!(error instanceof InputError) || history.length === 1) throw error;
      const question = `The edit to ${formatPaths(getEditedFiles(last).reverse())} can't be undone.`;
      const details = [
        error.message,
        'Skip it to leave the files as they are. The next Undo then goes to the edit before it.',
      ];
      if (await confirmWarnings({ question, button: 'Skip this edit' }, details)) forget();
      return;
    }
    forget();
    if (kept.length > 0) {
      const message = `Undid the edit, but kept ${formatPaths(kept)}, which you have changed since.`;
      void vscode.window.showInformationMessage(escapeNotification(message));
      return;
    }
    const names = formatPaths(getEditedFiles(last).reverse());
    vscode.window.setStatusBarMessage(
      `$(discard) Undid the edit to ${escapeLabel(names)}`,
      STATUS_MS,
    );
  });
}
