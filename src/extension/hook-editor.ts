// Applies edits from the editor, where a file may have unsaved text, and opens the edited files.
import * as vscode from 'vscode';
import {
  applyEdit,
  createPositionFinder,
  EditError,
  getEnd,
  type Buffers,
  type Span,
  type TextEdit,
  type WorkspaceEdit,
} from '../engine/index';
import type { HookStore } from './store/hook-store';
import { getUnsavedDocuments } from './store/workspace-context';

export class HookEditor implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<WorkspaceEdit>();
  /** Fires with the edit that undoes the one just made. */
  readonly onDidEdit = this.edited.event;
  private readonly undone = new vscode.EventEmitter<WorkspaceEdit>();
  /** Fires with an undo once it is applied. */
  readonly onDidUndo = this.undone.event;

  constructor(private readonly store: HookStore) {}

  /** A file with unsaved text is edited in its buffer and left unsaved. Returns the undo. */
  async apply(edit: WorkspaceEdit): Promise<WorkspaceEdit> {
    const undo = await applyEdit(edit, getUnsavedBuffers());
    await this.report(edit.isUndo ? { operations: [] } : undo);
    if (edit.isUndo) this.undone.fire(edit);
    return undo;
  }

  /** Records the undo of an edit that was already applied, and reloads the hooks. */
  async report(undo: WorkspaceEdit): Promise<void> {
    if (undo.operations.length > 0) this.edited.fire(undo);
    await this.store.refresh();
  }

  /** Opens a file with the cursor at a span of its text. */
  async reveal(
    path: string,
    span: Span | null = null,
    options: vscode.TextDocumentShowOptions = {},
  ): Promise<void> {
    const document = await vscode.workspace.openTextDocument(path);
    const { files } = (await this.store.getSnapshot()).set;
    // Spans are offsets into the file's own text, and the editor normalizes mixed line ends.
    const text = files.find((file) => file.path === path)?.text ?? document.getText();
    const at = span && createPositionFinder(text)(span.offset);
    const cursor = at && new vscode.Position(at.line - 1, at.column - 1);
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    await vscode.window.showTextDocument(document, {
      ...options,
      selection: cursor ? new vscode.Range(cursor, cursor) : undefined,
      viewColumn: shown?.viewColumn ?? vscode.window.activeTextEditor?.viewColumn ?? 1,
    });
  }

  dispose(): void {
    this.edited.dispose();
    this.undone.dispose();
  }
}

export function getUnsavedBuffers(): Buffers {
  return new Map(
    Array.from(getUnsavedDocuments(), ([path, document]) => [
      path,
      {
        getText: () => document.getText(),
        hasBom: document.encoding === 'utf8bom',
        edit: (edits) => editDocument(document, edits),
      },
    ]),
  );
}

async function editDocument(document: vscode.TextDocument, edits: TextEdit[]): Promise<void> {
  const change = new vscode.WorkspaceEdit();
  for (const edit of edits) {
    const [start, end] = [document.positionAt(edit.offset), document.positionAt(getEnd(edit))];
    change.replace(document.uri, new vscode.Range(start, end), edit.content);
  }
  if (await vscode.workspace.applyEdit(change)) return;
  throw new EditError(`${document.uri.fsPath} changed while it was being edited. Try again.`);
}
