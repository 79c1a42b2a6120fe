import * as vscode from 'vscode';
import { TextTabs } from '../text-tabs';

/** Read-only tabs for the latest trace as plain text, and for a long output. They need no webview. */
export class TraceDocument implements vscode.Disposable {
  private readonly tabs = new TextTabs('hookbench-trace');

  async show(trace: string): Promise<void> {
    const document = await this.tabs.show('Replay trace', trace, { preview: false });
    await vscode.languages.setTextDocumentLanguage(document, 'hookbench-trace');
  }

  async showOutput(output: string): Promise<void> {
    await vscode.window.showTextDocument(this.tabs.put('Hook output', output), { preview: false });
  }

  dispose(): void {
    this.tabs.dispose();
  }
}
