// Runs a comparison from the editor, with its questions and its progress.
import * as vscode from 'vscode';
import {
  affectsHooks,
  diffHooks,
  formatDiffProgress,
  type DiffProgress,
  type HookDiff,
} from '../../engine/index';
import { toAbortSignal } from '../cancellation';
import { escapeNotification } from '../escape';
import type { Services } from '../services';
import { getUnsavedDocuments } from '../store/workspace-context';

export interface Comparison {
  revision: string;
  /** Undefined if no folder is open. */
  folder: string | undefined;
}

export function describeRevision(revision: string): string {
  return revision === 'HEAD' ? 'the last commit' : revision;
}

/** Null if the user backs out. */
export async function pickComparison(revision: string): Promise<Comparison | null> {
  const [first, second] = vscode.workspace.workspaceFolders ?? [];
  if (!second) return { revision, folder: first?.uri.fsPath };
  const placeHolder = 'The folder whose hooks to compare';
  const picked = await vscode.window.showWorkspaceFolderPick({ placeHolder });
  return picked ? { revision, folder: picked.uri.fsPath } : null;
}

/** A comparison runs what is on disk. False if the user backs out. */
export async function saveHookFiles({ store }: Services): Promise<boolean> {
  const set = await store.loadForRun();
  const documents = [...getUnsavedDocuments()].filter(([path]) => affectsHooks(path, set));
  if (documents.length === 0) return true;
  const question = "A hook's file has unsaved changes, and a comparison runs what is saved.";
  if (!(await vscode.window.showWarningMessage(question, { modal: true }, 'Save and Compare')))
    return false;
  return (await Promise.all(documents.map(([, document]) => document.save()))).every(Boolean);
}

export async function runComparison(
  { revision, folder }: Comparison,
  { store }: Services,
  stop: AbortSignal,
): Promise<HookDiff> {
  const { context } = await store.loadForRun({ workspaces: folder ? [folder] : [] });
  const label = describeRevision(revision);
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: escapeNotification(`Running the hooks of ${label} and of your files`),
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) => {
    let shown = 0;
    const onProgress = (now: DiffProgress): void => {
      const percent = now.stage === 'comparing' ? (100 * now.done) / now.total : shown;
      progress.report({ message: formatDiffProgress(now), increment: percent - shown });
      shown = percent;
    };
    const signal = AbortSignal.any([stop, toAbortSignal(token)]);
    return diffHooks(context, { revision, label, onProgress, signal });
  });
}
