import * as vscode from 'vscode';
import { formatTrace, type Trace } from '../../engine/index';
import type {
  ControlRequest,
  Draft,
  PanelRequest,
  PanelState,
} from '../../webview/replay/protocol';
import type { CoreServices } from '../core-services';
import { TextTabs } from '../text-tabs';
import { WebviewPage } from '../webview-page';
import { createTraceView, getStepTexts } from './trace-view';

interface PanelControls {
  handle(request: ControlRequest): unknown;
  cancel(): void;
  /** Draws the stored event after a reload. False if there is none. */
  restore(): boolean;
}

/** What a new run or payload begins with. */
export type InitialState = Omit<PanelState, 'serial' | 'trace' | 'payloadError'>;

export function isTextPreferred(): boolean {
  return vscode.workspace.getConfiguration('hookbench').get('replay.showAs') === 'text';
}

/** Shows a replay from its start to its trace, in the panel or, by setting, as text. */
export class ReplayPanel implements vscode.Disposable {
  private readonly document = new TraceDocument();
  private readonly page: WebviewPage<PanelState, PanelRequest>;
  private state: PanelState | null = null;
  private trace: Trace | null = null;

  constructor(
    private readonly services: CoreServices,
    private readonly controls: PanelControls,
  ) {
    const { extension, commands } = services;
    this.page = new WebviewPage({
      extension,
      name: 'replay',
      onRequest: (request) => void commands.attempt(() => this.handleRequest(request)),
      onClose: () => controls.cancel(),
      onStall: () => void commands.attempt(() => this.suggestTextView()),
    });
    extension.subscriptions.push(this.page.restoreOnReload(controls.restore));
  }

  get isOpen(): boolean {
    return this.page.isOpen;
  }

  /** A run from the panel keeps the last result visible until the new one arrives. */
  begin(initialState: InitialState): void {
    const { origin, phase, event } = initialState;
    const keepsTrace = origin !== 'command' && phase === 'running';
    this.state = {
      ...initialState,
      serial: (this.state?.serial ?? 0) + 1,
      trace: (keepsTrace && this.state?.trace) || null,
      payloadError: null,
    };
    const title = `Replay: ${event}`;
    const isAsked = origin === 'command' || origin === 'shortcut';
    if (isAsked && (!isTextPreferred() || phase === 'editing'))
      this.page.show(title, this.state, { preserveFocus: origin === 'shortcut' });
    else this.page.update(this.state, title);
  }

  setDraft(draft: Draft): void {
    if (!this.state) return;
    this.state = { ...this.state, draft, payloadError: null };
    this.page.remember(this.state);
  }

  update(change: Partial<PanelState>): void {
    if (!this.state) return;
    this.state = { ...this.state, ...change };
    this.page.update(this.state);
  }

  async finish(trace: Trace): Promise<void> {
    const serial = this.state?.serial;
    const view = await createTraceView(trace, this.services.store.getContext());
    if (serial !== this.state?.serial) return;
    this.trace = trace;
    void vscode.commands.executeCommand('setContext', 'hookbench.hasTrace', true);
    this.update({ phase: 'done', trace: view });
    if (isTextPreferred() && this.state?.origin !== 'rerun') await this.openText();
  }

  async openText(): Promise<void> {
    await this.document.show(
      this.trace
        ? formatTrace(this.trace, this.services.store.getContext())
        : 'Nothing has been replayed yet. Run "Hooks: Replay event" first.',
    );
  }

  dispose(): void {
    this.page.dispose();
    this.document.dispose();
  }

  private async handleRequest(request: PanelRequest): Promise<unknown> {
    const { trace } = this;
    const step = 'step' in request ? trace?.steps[request.step] : undefined;
    switch (request.kind) {
      case 'open-text':
        return this.openText();
      case 'reveal':
        return step && this.services.editing.reveal(step.file, step.span);
      case 'open-excerpt': {
        const output = step && getStepTexts(step)[request.excerpt];
        return output && this.document.showOutput(output.text);
      }
      default:
        return this.controls.handle(request);
    }
  }

  private async suggestTextView(): Promise<void> {
    const [once, always] = ['Open as text', 'Always use text'];
    const message = "The replay panel hasn't started. You can read the trace as text instead.";
    const choice = await vscode.window.showWarningMessage(message, once, always);
    if (choice === always) {
      await vscode.workspace.getConfiguration('hookbench').update('replay.showAs', 'text', true);
    }
    if (choice) await this.openText();
  }
}

/** Read-only tabs for the latest trace as plain text, and for a long output. They need no webview. */
class TraceDocument implements vscode.Disposable {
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
