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

  show(title: string, state: State): void {
    if (this.panel) this.panel.reveal();
    else this.panel = this.open(title);
    this.panel.title = title;
    this.update(state);
  }

  /** Draws without opening the panel or taking the focus. */
  update(state: State): void {
    this.state = state;
    void this.panel?.webview.postMessage(state);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private open(title: string): vscode.WebviewPanel {
    const { extension, name, onRequest, onClose, onStall } = this.options;
    const folder = vscode.Uri.joinPath(extension.extensionUri, 'dist', 'webview');
    const { Beside, Active } = vscode.ViewColumn;
    const panel = vscode.window.createWebviewPanel(
      `hookbench.${name}`,
      title,
      vscode.window.activeTextEditor ? Beside : Active,
      {
        enableScripts: true,
        enableFindWidget: true,
        retainContextWhenHidden: true,
        localResourceRoots: [folder],
      },
    );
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
