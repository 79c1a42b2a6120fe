import * as vscode from 'vscode';
import {
  createNote,
  formatList,
  formatPath,
  getHookAndScriptPaths,
  getSystem,
  InputError,
  quote,
  replayEvent,
  type HookEvent,
  type HookSet,
  type Note,
  type Step,
  type Trace,
} from '../../engine/index';
import { keepSourceNotes } from '../../engine/systems/antigravity/index';
import type { CoreServices } from '../core-services';
import { escapeNotification, escapeLabel } from '../escape';
import { getUnsavedDocuments } from '../store/workspace-context';
import { parseEditedEvent } from './edited-payload';
import { isTextPreferred, ReplayPanel, type InitialState, type TraceAction } from './panel';
import { pickEvent, type PayloadSource } from './pick-event';
import { describeTarget, includeTargetFile, isInTarget, type ReplayTarget } from './target';

interface ReplayRequest {
  event: HookEvent;
  target: ReplayTarget;
  /** Notes on how the payload was read. */
  notes?: Note[];
  /** The payload as the user typed it into the panel. */
  editedText?: string;
}

/** Runs one replay at a time: a new one ends the one before. */
export class ReplayController implements vscode.Disposable {
  private readonly sources: PayloadSource[] = [];
  private readonly panel: ReplayPanel;
  private request: ReplayRequest | null = null;
  private running: AbortController | null = null;
  private readonly cancelled = new vscode.EventEmitter<void>();
  /** Fires on "Cancel replay", which also ends a conversation's replay. */
  readonly onDidCancel = this.cancelled.event;

  constructor(private readonly services: CoreServices) {
    const { commands } = services;
    this.panel = new ReplayPanel(services, {
      rerun: (payload, allHooks) => this.rerun(payload, allHooks),
      cancel: () => this.cancel(),
    });
    commands.register('hookbench.replayEvent', (target?: ReplayTarget) =>
      this.pickAndRun(target ?? {}),
    );
    // A button in a view's title receives the focused row, which must not narrow the replay.
    commands.register('hookbench.replayAnyEvent', () => this.pickAndRun({}));
    commands.register('hookbench.cancelReplay', () => {
      this.cancel();
      this.cancelled.fire();
    });
    commands.register('hookbench.openTraceAsText', () => this.panel.openText());
  }

  /** Runs an event and shows the result. Null when it was cancelled. */
  run(event: HookEvent, target: ReplayTarget = {}, notes: Note[] = []): Promise<Trace | null> {
    return this.start({ event, target, notes });
  }

  /** Shows the payload for editing, and runs nothing until the user says so. */
  async edit(event: HookEvent, notes: Note[] = []): Promise<void> {
    this.begin({ event, target: {}, notes }, 'editing', 'Edit the payload, then run it.');
  }

  show(trace: Trace): Promise<void> {
    const event = { system: trace.system, name: trace.event, payload: trace.payload };
    this.begin({ event, target: {}, notes: keepSourceNotes(trace.notes) }, 'running', '');
    return this.panel.finish(trace);
  }

  /** The trace that was shown last, in the panel or as text. */
  getLastTrace(): Trace | null {
    return this.panel.lastTrace;
  }

  addSource(source: PayloadSource): void {
    this.sources.push(source);
  }

  addAction(action: TraceAction): void {
    this.panel.actions.push(action);
  }

  dispose(): void {
    this.cancel();
    this.panel.dispose();
    this.cancelled.dispose();
  }

  private cancel(): void {
    this.running?.abort();
  }

  private async pickAndRun(target: ReplayTarget): Promise<void> {
    const { commands, store } = this.services;
    commands.requireTrust();
    const set = await includeTargetFile(target, (await store.getSnapshotWithPython()).set);
    const picked = await pickEvent(set, target, this.sources);
    if (picked) await this.start({ ...picked, target });
  }

  private async rerun(editedText: string, allHooks: boolean): Promise<void> {
    if (!this.request) return;
    const { notes } = this.request;
    const target = allHooks ? {} : this.request.target;
    const event = await parseEditedEvent(editedText, this.request.event).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      this.panel.update({ payloadError: error.message });
    });
    if (event) await this.start({ event, target, editedText, notes });
  }

  private begin(request: ReplayRequest, phase: InitialState['phase'], status: string): void {
    const { event, target, editedText } = request;
    this.cancel();
    this.request = request;
    const initialState = {
      phase,
      status,
      event: event.name,
      system: getSystem(event.system).title,
      target: describeTarget(target, this.services.store.getContext()),
      payload: editedText ?? JSON.stringify(event.payload, null, 2),
    };
    this.panel.begin(initialState, editedText !== undefined);
  }

  private async start(request: ReplayRequest): Promise<Trace | null> {
    this.services.commands.requireTrust();
    this.begin(request, 'running', 'Reading the hooks…');
    const running = this.setRunning(new AbortController());
    try {
      const trace = await this.replayWithProgress(request, running);
      running.signal.throwIfAborted();
      await this.panel.finish(trace);
      return trace;
    } catch (error) {
      const { aborted } = running.signal;
      const status = aborted ? 'Cancelled. Any running hook was ended.' : (error as Error).message;
      if (this.request === request) this.panel.update({ phase: 'stopped', status, trace: null });
      if (aborted) return null;
      throw error;
    } finally {
      if (this.running === running) this.setRunning(null);
    }
  }

  private setRunning<Running extends AbortController | null>(running: Running): Running {
    this.running = running;
    void vscode.commands.executeCommand('setContext', 'hookbench.replaying', running !== null);
    return running;
  }

  private replayWithProgress(request: ReplayRequest, running: AbortController): Thenable<Trace> {
    const { Notification, Window } = vscode.ProgressLocation;
    const [location, escape] = isTextPreferred()
      ? [Notification, escapeNotification]
      : [Window, escapeLabel];
    const title = `Replaying ${request.event.name}`;
    return vscode.window.withProgress({ location, title, cancellable: true }, (progress, token) => {
      token.onCancellationRequested(() => running.abort());
      return this.replay(request, running.signal, ({ hook }) => {
        progress.report({ message: escape(hook) });
        if (this.request === request) this.panel.update({ status: `Waiting for ${quote(hook)}…` });
      });
    });
  }

  private async replay(
    { event, target, notes = [] }: ReplayRequest,
    signal: AbortSignal,
    onStepStart: (step: Step) => void,
  ): Promise<Trace> {
    const set = await includeTargetFile(target, await this.services.store.loadForRun());
    const unsaved = getUnsavedNotes(set);
    const trace = await replayEvent(set, event, {
      signal,
      onStepStart,
      // The picker already applied the target's system and event, and an edit may change the event.
      only: (ref) => isInTarget(ref, { ...target, system: null, event: null }),
    });
    return { ...trace, notes: [...unsaved, ...notes, ...trace.notes] };
  }
}

/** A warning if a hook file or script that the replay reads has unsaved changes. */
function getUnsavedNotes(set: HookSet): Note[] {
  const unsaved = getUnsavedDocuments();
  if (unsaved.size === 0) return [];
  const names = [...getHookAndScriptPaths(set)]
    .filter((path) => unsaved.has(path))
    .map((path) => formatPath(path, set.context));
  if (names.length === 0) return [];
  const text = `Unsaved changes in ${formatList(names, 'and')} were not used. A replay reads the saved files, as the agent does. Save them and run it again.`;
  return [createNote('warning', 'unsaved', text)];
}
