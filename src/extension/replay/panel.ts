import * as vscode from 'vscode';
import { escapeControlCharacters, formatTrace, type Trace } from '../../engine/index';
import type { PanelRequest, PanelState } from '../../webview/replay/protocol';
import type { CoreServices } from '../core-services';
import { TextTabs } from '../text-tabs';
import { WebviewPage } from '../webview-page';
import { createTraceView, getStepTexts } from './trace-view';

/** A button in the replay panel. */
export interface TraceAction {
  title: string;
  /** A codicon's name. */
  icon: string;
  run(trace: Trace): unknown;
}

interface PanelControls {
  rerun(payload: string, allHooks: boolean): Promise<unknown>;
  cancel(): void;
}

/** What a new run or payload begins with. */
export type InitialState = Pick<
  PanelState,
  'event' | 'system' | 'target' | 'payload' | 'phase' | 'status'
>;

export function isTextPreferred(): boolean {
  return vscode.workspace.getConfiguration('hookbench').get('replay.showAs') === 'text';
}

/** Shows a replay from its start to its trace, in the panel or, by setting, as text. */
export class ReplayPanel implements vscode.Disposable {
  readonly actions: TraceAction[] = [];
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
  }

  get lastTrace(): Trace | null {
    return this.trace;
  }

  /** A rerun keeps the last result visible until the new one arrives. */
  begin(initialState: InitialState, isRerun: boolean): void {
    const last = isRerun ? this.state : null;
    this.state = {
      ...initialState,
      serial: (this.state?.serial ?? 0) + 1,
      tool: last?.tool ?? null,
      trace: last?.trace ?? null,
      payloadError: null,
      actions: [],
    };
    if (!isTextPreferred() || initialState.phase === 'editing') {
      this.page.show(`Replay: ${initialState.event}`, this.state);
    } else this.page.update(this.state);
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
    this.update({
      phase: 'done',
      tool: trace.tool && escapeControlCharacters(trace.tool),
      trace: view,
      actions: this.actions.map(({ title, icon }) => ({ title, icon })),
    });
    if (isTextPreferred()) await this.openText();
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
      case 'run':
        return this.controls.rerun(request.payload, request.allHooks);
      case 'cancel':
        return this.controls.cancel();
      case 'open-text':
        return this.openText();
      case 'action':
        return trace && this.actions[request.index]?.run(trace);
      case 'reveal':
        return step && this.services.editing.reveal(step.file, step.span);
      case 'open-excerpt': {
        const output = step && getStepTexts(step)[request.excerpt];
        return output && this.document.showOutput(output.text);
      }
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
