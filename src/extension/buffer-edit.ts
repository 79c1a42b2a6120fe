import * as vscode from 'vscode';
import { getEnd, InputError, type Buffers, type FileChange, type TextEdit } from '../engine/index';
import { unsavedDocuments } from './store/workspace-context';

export function unsavedBuffers(): Buffers {
  return new Map(
    Array.from(unsavedDocuments(), ([path, document]) => [
      path,
      { text: () => document.getText(), edit: (plan) => editBuffer(document, plan) },
    ]),
  );
}

/** Leaves the document unsaved. Null when it was as wanted already. */
export async function editBuffer(
  document: vscode.TextDocument,
  plan: (text: string) => TextEdit[],
): Promise<FileChange | null> {
  const path = document.uri.fsPath;
  const before = document.getText();
  const change = new vscode.WorkspaceEdit();
  for (const part of plan(before)) {
    const range = new vscode.Range(
      document.positionAt(part.offset),
      document.positionAt(getEnd(part)),
    );
    change.replace(document.uri, range, part.content);
  }
  if (change.size > 0 && !(await vscode.workspace.applyEdit(change))) {
    throw new InputError(`${path} was not changed: its text changed meanwhile. Try again.`);
  }
  const [after, hasBom] = [document.getText(), document.encoding === 'utf8bom'];
  if (after === before) return null;
  return { path, before: { text: before, hasBom }, after: { text: after, hasBom } };
}
