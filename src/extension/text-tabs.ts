import * as vscode from 'vscode';

/** Read-only tabs. Unlike untitled ones, the editor never backs their text up to disk. */
export class TextTabs implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly texts = new Map<string, string>();
  private readonly registrations: vscode.Disposable;

  constructor(private readonly scheme: string) {
    this.registrations = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.texts.get(uri.toString()) ?? '',
      }),
      // VS Code also fires this event when a document's language changes.
      vscode.workspace.onDidCloseTextDocument(
        ({ uri, isClosed }) => isClosed && this.texts.delete(uri.toString()),
      ),
    );
  }

  /** Stores the text, and returns the URI that opens it. `key` tells apart tabs with the same name. */
  put(name: string, text: string, key = ''): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${name}`, query: key });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return uri;
  }

  async show(
    name: string,
    text: string,
    options: vscode.TextDocumentShowOptions,
    key = '',
  ): Promise<vscode.TextDocument> {
    return (await vscode.window.showTextDocument(this.put(name, `${text}\n`, key), options))
      .document;
  }

  dispose(): void {
    this.registrations.dispose();
  }
}
