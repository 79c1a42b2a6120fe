import * as vscode from 'vscode';
import { escapeControlCharacters, InputError } from '../../engine/index';
import { describeSources, formatRow, formatSummary } from '../../engine/systems/antigravity/index';
import type { SummaryRequest, SummaryState } from '../../webview/conversation/protocol';
import { isTextPreferred } from '../replay/panel';
import type { Services } from '../services';
import type { TextTabs } from '../text-tabs';
import { WebviewPage } from '../webview-page';
import type { ConversationRun } from './conversation-run';
import { createSummaryState } from './summary-state';

export const TEXT_SCHEME = 'hookbench-events';
const TITLE = 'Conversation replay';
const OPEN_TRACE = 'hookbench.openConversationTrace';

/** The latest conversation's summary, in a panel or as text. In both, a row opens its trace. */
export class SummaryPanel implements vscode.Disposable {
  private readonly page: WebviewPage<SummaryState, SummaryRequest>;
  private readonly links = vscode.languages.registerDocumentLinkProvider(
    { scheme: TEXT_SCHEME, pattern: `**/${TITLE}` },
    { provideDocumentLinks: (document) => this.findTraceLinks(document) },
  );
  private run: ConversationRun | null = null;

  constructor(
    private readonly services: Services,
    private readonly tabs: TextTabs,
    private readonly runAgain: (run: ConversationRun, shouldPickEvents: boolean) => Promise<void>,
  ) {
    const { extension, commands } = services;
    this.page = new WebviewPage({
      extension,
      name: 'conversation',
      onRequest: (request) => void commands.attempt(() => this.handleRequest(request)),
      onStall: () => void commands.attempt(() => this.openText()),
    });
    commands.register(OPEN_TRACE, (index: number) =>
      this.handleRequest({ kind: 'open-trace', index }),
    );
    commands.register('hookbench.openSummaryAsText', () => this.openText());
  }

  async show(run: ConversationRun): Promise<void> {
    this.run = run;
    void vscode.commands.executeCommand('setContext', 'hookbench.hasSummary', true);
    if (isTextPreferred()) await this.openText();
    else this.page.show(TITLE, createSummaryState(run));
  }

  dispose(): void {
    vscode.Disposable.from(this.page, this.links).dispose();
  }

  private async handleRequest(request: SummaryRequest): Promise<void> {
    if (!this.run) return;
    if (request.kind === 'open-text') return this.openText();
    if (request.kind === 'run') return this.runAgain(this.run, request.shouldPickEvents);
    const trace = this.run.traces.get(request.index);
    if (trace) await this.services.replay.show(trace);
  }

  private async openText(): Promise<void> {
    if (!this.run)
      throw new InputError(
        'No conversation has been replayed yet. Run "Hooks: What would my hooks have done?" first.',
      );
    const { conversation, summary, rows, notes } = this.run;
    const heading =
      rows.length < summary.replayed ? `The first ${rows.length} events` : 'All events';
    const paragraphs = [
      `${escapeControlCharacters(conversation.title ?? conversation.id)} (${describeSources(summary)})`,
      formatSummary(summary),
      notes.map(({ text }) => escapeControlCharacters(text)).join('\n'),
      [heading, ...rows.map((row) => formatRow(row, (_, text) => text))].join('\n'),
    ];
    await this.tabs.show(TITLE, paragraphs.filter(Boolean).join('\n\n'), { preview: false });
  }

  private findTraceLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    return Array.from(document.getText().matchAll(/^ {0,4}(\d+) {2}\w+/gm)).flatMap((row) => {
      const index = Number(row[1]) - 1;
      if (!this.run?.traces.has(index)) return [];
      const [start, end] = [row.index + row[0].search(/\d/), row.index + row[0].length];
      const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
      return {
        range,
        target: vscode.Uri.parse(`command:${OPEN_TRACE}?[${index}]`),
        tooltip: 'Open its trace',
      };
    });
  }
}
