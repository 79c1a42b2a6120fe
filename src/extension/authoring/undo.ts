import * as vscode from 'vscode';
import {
  formatList,
  formatPath,
  InputError,
  revertChanges,
  type FileChange,
} from '../../engine/index';
import { unsavedBuffers } from '../buffer-edit';
import { plainLabel } from '../plain-text';
import type { Services } from '../services';

/** Each holds its files' text twice. */
const MOST_REMEMBERED = 20;
const STATUS_MS = 5000;

export function registerUndo({ commands, editing, store, extension }: Services): void {
  let history: FileChange[][] = [];
  let reversal: FileChange[] | undefined;
  const remember = (edits: FileChange[][]): void => {
    history = edits.slice(-MOST_REMEMBERED);
    void vscode.commands.executeCommand('setContext', 'hookbench.canUndo', history.length > 0);
  };
  extension.subscriptions.push(
    editing.onDidEdit((changes) => changes !== reversal && remember([...history, changes])),
  );
  commands.register('hookbench.undoLastEdit', async () => {
    const last = history.at(-1);
    if (!last) throw new InputError('There is no hook edit to undo in this window.');
    reversal = await revertChanges(last, unsavedBuffers());
    remember(history.filter((edit) => edit !== last));
    await editing.report(reversal);
    const names = formatList(
      last.map(({ path }) => formatPath(path, store.context())),
      'and',
    );
    vscode.window.setStatusBarMessage(
      `$(discard) Undid the edit to ${plainLabel(names)}`,
      STATUS_MS,
    );
  });
}
