import * as vscode from 'vscode';
import { createPositionFinder, getEnd, type LocationLink } from '../../engine/index';
import { TextTabs } from '../text-tabs';

const SCHEME = 'hookbench-trace';

/** Read-only tabs for the latest trace as plain text, and for a long output. They need no webview. */
export class TraceDocument implements vscode.Disposable {
  private readonly tabs = new TextTabs(SCHEME);
  private readonly links = new Map<string, vscode.DocumentLink[]>();
  private readonly provider = vscode.languages.registerDocumentLinkProvider(
    { scheme: SCHEME },
    { provideDocumentLinks: ({ uri }) => this.links.get(uri.toString()) },
  );

  async show(trace: string, links: readonly LocationLink[] = []): Promise<void> {
    const document = await this.open('Replay trace', `${trace}\n`, links);
    await vscode.languages.setTextDocumentLanguage(document, 'hookbench-trace');
  }

  async showOutput(output: string, links: readonly LocationLink[]): Promise<void> {
    await this.open('Hook output', output, links);
  }

  dispose(): void {
    this.provider.dispose();
    this.tabs.dispose();
  }

  private async open(
    name: string,
    text: string,
    links: readonly LocationLink[],
  ): Promise<vscode.TextDocument> {
    const findPosition = createPositionFinder(text);
    const toPosition = (offset: number): vscode.Position => {
      const { line, column } = findPosition(offset);
      return new vscode.Position(line - 1, column - 1);
    };
    const uri = this.tabs.put(name, text);
    this.links.set(
      uri.toString(),
      links.map(({ path, line, column, span }) => ({
        range: new vscode.Range(toPosition(span.offset), toPosition(getEnd(span))),
        target: vscode.Uri.file(path).with({ fragment: `L${line},${column}` }),
      })),
    );
    return (await vscode.window.showTextDocument(uri, { preview: false })).document;
  }
}
