import * as vscode from 'vscode';
import { findTraceLinks, formatTrace, type Step, type Trace } from '../../engine/index';
import type {
  ControlRequest,
  Draft,
  PanelRequest,
  PanelState,
  RunningStep,
} from '../../webview/replay/protocol';
import type { CoreServices } from '../core-services';
import { WebviewPage } from '../webview-page';
import { createLinker } from './linked-text';
import { formatProgress } from './progress';
import { copyAsCommand, openBeside, prepareToDebug } from './step-actions';
import { TraceDocument } from './trace-document';
import { createTraceView, getStepTexts } from './trace-view';

interface PanelControls {
  handle(request: ControlRequest): unknown;
  cancel(): void;
  /** Runs the event again, with this step's handler under a debugger. */
  debug(step: Step): unknown;
  /** Draws the stored event after a reload. False if there is none. */
  restore(): boolean;
}

/** What a new run or payload begins with. */
export type InitialState = Omit<PanelState, 'serial' | 'trace' | 'progress' | 'payloadError'>;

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
      progress: [],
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
    const { store } = this.services;
    const { files } = (await store.getSnapshot()).set;
    const view = await createTraceView(trace, store.getContext(), files);
    if (serial !== this.state?.serial) return;
    this.trace = trace;
    void vscode.commands.executeCommand('setContext', 'hookbench.hasTrace', true);
    this.update({ phase: 'done', trace: view, progress: [] });
    if (isTextPreferred() && this.state?.origin !== 'rerun') await this.openText();
  }

  /** Ends a run that has no verdict, and keeps what its handlers had printed. */
  async stop(status: string, progress: RunningStep[]): Promise<void> {
    this.update({ phase: 'stopped', status, trace: null, progress });
    if (!isTextPreferred() || !progress.some(({ excerpts }) => excerpts.length > 0)) return;
    const text = formatProgress(status, progress);
    await this.document.show(text, createLinker(undefined, this.services.store.getContext())(text));
  }

  async openText(): Promise<void> {
    const [{ trace }, context] = [this, this.services.store.getContext()];
    if (trace)
      await this.document.show(formatTrace(trace, context), findTraceLinks(trace, context));
    else
      await this.document.show('Nothing has been replayed yet. Run "Hooks: Replay event" first.');
  }

  dispose(): void {
    this.page.dispose();
    this.document.dispose();
  }

  private async handleRequest(request: PanelRequest): Promise<unknown> {
    const { trace } = this;
    const step = 'step' in request ? trace?.steps[request.step] : undefined;
    const { store } = this.services;
    switch (request.kind) {
      case 'open-text':
        return this.openText();
      case 'reveal':
        return step && this.services.editing.reveal(step.file, step.span);
      case 'open-file':
        return openBeside(request.path, request.location);
      case 'copy-command':
        return step && copyAsCommand(step, store.getContext());
      case 'debug': {
        const isReady = step && (await prepareToDebug(step, (await store.getSnapshot()).set));
        return isReady && this.trace === trace && this.controls.debug(step);
      }
      case 'open-excerpt': {
        const output = step && getStepTexts(step)[request.excerpt];
        return (
          output &&
          this.document.showOutput(output.text, createLinker(step, store.getContext())(output.text))
        );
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
