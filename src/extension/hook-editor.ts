import * as vscode from 'vscode';
import {
  applyHookEdit,
  createPositionFinder,
  planHookEdit,
  type ConfigLocation,
  type FileChange,
  type HookEdit,
  type Span,
} from '../engine/index';
import { editBuffer } from './buffer-edit';
import type { HookStore } from './store/hook-store';
import { unsavedDocuments } from './store/workspace-context';

type Target = Pick<ConfigLocation, 'system' | 'path'>;

export class HookEditor implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<FileChange[]>();
  readonly onDidEdit = this.edited.event;

  constructor(private readonly store: HookStore) {}

  /** A file with unsaved text is edited in its buffer and left unsaved; any other on disk. */
  async apply(target: Target, edit: HookEdit): Promise<void> {
    const document = unsavedDocuments().get(target.path);
    const change = await (document
      ? editBuffer(document, (text) => planHookEdit(target, text, edit))
      : applyHookEdit(target, edit));
    await this.report(change ? [change] : []);
  }

  /** Announces what a feature changed by itself as one edit, and refreshes the store. */
  async report(changes: FileChange[]): Promise<void> {
    if (changes.length > 0) this.edited.fire(changes);
    await this.store.refresh();
  }

  /** Opens a file with the cursor at a span of its text. */
  async reveal(path: string, span: Span | null = null): Promise<void> {
    const document = await vscode.workspace.openTextDocument(path);
    const { files } = (await this.store.current()).set;
    // Spans count in the file's own text; the editor's copy has its mixed line ends evened out.
    const text = files.find((file) => file.path === path)?.text ?? document.getText();
    const at = span && createPositionFinder(text)(span.offset);
    const cursor = at && new vscode.Position(at.line - 1, at.column - 1);
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    await vscode.window.showTextDocument(document, {
      selection: cursor ? new vscode.Range(cursor, cursor) : undefined,
      viewColumn: shown?.viewColumn ?? vscode.window.activeTextEditor?.viewColumn ?? 1,
    });
  }

  dispose(): void {
    this.edited.dispose();
  }
}
