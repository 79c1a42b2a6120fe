import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

export interface PageOptions<Request> {
  extension: vscode.ExtensionContext;
  /** The page is drawn by `src/webview/NAME.entry.ts`, which calls `connect`. */
  name: string;
  onRequest(request: Request): void;
  onClose?(): void;
  /** Called when a visible page hasn't started in time, as happens where webviews are broken. */
  onStall?(): void;
}

const START_TIMEOUT_MS = 20_000;

/** One panel that draws the latest state that it was given, and can be shown again after it is closed. */
export class WebviewPage<State, Request> implements vscode.Disposable {
  private panel: vscode.WebviewPanel | null = null;
  private state: State | null = null;

  constructor(private readonly options: PageOptions<Request>) {}

  get isOpen(): boolean {
    return this.panel !== null;
  }

  show(title: string, state: State, { preserveFocus = false } = {}): void {
    if (this.panel) this.panel.reveal(undefined, preserveFocus);
    else this.panel = this.open(title, preserveFocus);
    this.update(state, title);
  }

  /** Takes over the panel that the editor brings back after a reload. `draw` must give it a state. */
  restoreOnReload(draw: () => boolean): vscode.Disposable {
    return vscode.window.registerWebviewPanelSerializer(`hookbench.${this.options.name}`, {
      deserializeWebviewPanel: async (panel) => {
        // A hidden tab is brought back only when it is shown, by when another may have been opened.
        if (this.panel) return void panel.dispose();
        this.panel = this.connect(panel);
        if (!draw()) panel.dispose();
      },
    });
  }

  /** Notes a change that the page made itself, in case it has to start again. */
  remember(state: State): void {
    this.state = state;
  }

  /** Draws without opening the panel or taking the focus. */
  update(state: State, title?: string): void {
    this.state = state;
    if (this.panel && title) this.panel.title = title;
    void this.panel?.webview.postMessage(state);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private open(title: string, preserveFocus: boolean): vscode.WebviewPanel {
    const { Beside, Active } = vscode.ViewColumn;
    const panel = vscode.window.createWebviewPanel(
      `hookbench.${this.options.name}`,
      title,
      { viewColumn: vscode.window.activeTextEditor ? Beside : Active, preserveFocus },
      { enableFindWidget: true, retainContextWhenHidden: true },
    );
    return this.connect(panel);
  }

  private connect(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    const { extension, name, onRequest, onClose, onStall } = this.options;
    const folder = vscode.Uri.joinPath(extension.extensionUri, 'dist', 'webview');
    panel.webview.options = { enableScripts: true, localResourceRoots: [folder] };
    const startTimer = setTimeout(() => panel.visible && onStall?.(), START_TIMEOUT_MS);
    panel.iconPath = vscode.Uri.joinPath(extension.extensionUri, 'media', 'icon.png');
    panel.webview.html = createHtml(panel.webview, vscode.Uri.joinPath(folder, `${name}.entry`));
    panel.webview.onDidReceiveMessage((message: Request | 'ready') => {
      if (message !== 'ready') return onRequest(message);
      clearTimeout(startTimer);
      void panel.webview.postMessage(this.state);
    });
    panel.onDidDispose(() => {
      clearTimeout(startTimer);
      [this.panel, this.state] = [null, null];
      onClose?.();
    });
    return panel;
  }
}

function createHtml(webview: vscode.Webview, entry: vscode.Uri): string {
  const [address, nonce] = [webview.asWebviewUri(entry).toString(), randomUUID()];
  const source = webview.cspSource;
  const policy = `default-src 'none'; style-src ${source}; font-src ${source}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address}.css">
  </head>
  <body><script nonce="${nonce}" src="${address}.js"></script></body>
</html>`;
}
