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
import { antigravity } from '../../engine/systems/antigravity/index';
import type { CoreServices } from '../core-services';
import { escapeNotification, plainLabel } from '../plain-text';
import { unsavedDocuments } from '../store/workspace-context';
import { parseEditedEvent } from './edited-payload';
import { isTextPreferred, ReplayPanel, type InitialState, type TraceAction } from './panel';
import { pickEvent, type PayloadSource } from './pick-event';
import { describeTarget, includeTargetFile, isInTarget, type ReplayTarget } from './target';

interface Job {
  event: HookEvent;
  target: ReplayTarget;
  /** Notes on how the payload was read. */
  notes?: Note[];
  /** The payload as the user typed it into the panel. */
  typed?: string;
}

/** Runs one replay at a time: a new one ends the one before. */
export class ReplayController implements vscode.Disposable {
  private readonly sources: PayloadSource[] = [];
  private readonly panel: ReplayPanel;
  private job: Job | null = null;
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
    commands.register('hookbench.replayEvent', (target?: ReplayTarget) => this.ask(target ?? {}));
    // A button in a view's title receives the focused row, which must not narrow the replay.
    commands.register('hookbench.replayAnyEvent', () => this.ask({}));
    commands.register('hookbench.cancelReplay', () => {
      this.cancel();
      this.cancelled.fire();
    });
    commands.register('hookbench.openTraceAsText', () => this.panel.openText());
  }

  /** Runs an event and shows the result. Null when it was cancelled. */
  run(event: HookEvent, target: ReplayTarget = {}): Promise<Trace | null> {
    return this.start({ event, target });
  }

  /** Shows the payload for editing, and runs nothing until the user says so. */
  async edit(event: HookEvent): Promise<void> {
    this.begin({ event, target: {} }, 'draft', 'Change the payload as you like, then run it.');
  }

  show(trace: Trace): Promise<void> {
    const event = { system: trace.system, name: trace.event, payload: trace.payload };
    this.begin({ event, target: {} }, 'running', '');
    return this.panel.finish(trace);
  }

  /** The trace that was shown last, in the panel or as text. */
  last(): Trace | null {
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

  private async ask(target: ReplayTarget): Promise<void> {
    const { commands, store } = this.services;
    commands.requireTrust();
    const set = await includeTargetFile(target, (await store.currentWithPython()).set);
    const picked = await pickEvent(set, target, this.sources);
    if (picked) await this.start({ ...picked, target });
  }

  private async rerun(typed: string, allHooks: boolean): Promise<void> {
    if (!this.job) return;
    const target = allHooks ? {} : this.job.target;
    const event = await parseEditedEvent(typed, this.job.event).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      this.panel.update({ payloadError: error.message });
    });
    if (event) await this.start({ event, target, typed });
  }

  private begin(job: Job, phase: InitialState['phase'], status: string): void {
    const { event, target, typed } = job;
    this.cancel();
    this.job = job;
    const initialState = {
      phase,
      status,
      event: event.name,
      system: event.system === antigravity.id ? null : getSystem(event.system).title,
      only: describeTarget(target, this.services.store.context()),
      payload: typed ?? JSON.stringify(event.payload, null, 2),
    };
    this.panel.begin(initialState, typed !== undefined);
  }

  private async start(job: Job): Promise<Trace | null> {
    this.services.commands.requireTrust();
    this.begin(job, 'running', 'Reading the hooks…');
    const running = this.setRunning(new AbortController());
    try {
      const trace = await this.replayWithProgress(job, running);
      running.signal.throwIfAborted();
      await this.panel.finish(trace);
      return trace;
    } catch (error) {
      const { aborted } = running.signal;
      const status = aborted ? 'Cancelled. Its processes were ended.' : (error as Error).message;
      if (this.job === job) this.panel.update({ phase: 'stopped', status, trace: null });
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

  private replayWithProgress(job: Job, running: AbortController): Thenable<Trace> {
    const { Notification, Window } = vscode.ProgressLocation;
    const [location, plain] = isTextPreferred()
      ? [Notification, escapeNotification]
      : [Window, plainLabel];
    const title = `Replaying ${job.event.name}`;
    return vscode.window.withProgress({ location, title, cancellable: true }, (progress, token) => {
      token.onCancellationRequested(() => running.abort());
      return this.replay(job, running.signal, ({ hook }) => {
        progress.report({ message: plain(hook) });
        if (this.job === job) this.panel.update({ status: `Waiting for ${quote(hook)}…` });
      });
    });
  }

  private async replay(
    { event, target, notes = [] }: Job,
    signal: AbortSignal,
    onStepStart: (step: Step) => void,
  ): Promise<Trace> {
    const set = await includeTargetFile(target, await this.services.store.loadForRun());
    const unsaved = getUnsavedNotes(set);
    const trace = await replayEvent(set, event, {
      signal,
      onStepStart,
      only: (ref) => isInTarget(ref, { ...target, system: null, event: null }),
    });
    return { ...trace, notes: [...unsaved, ...notes, ...trace.notes] };
  }
}

/** Says so when a hook file or script that the replay reads has unsaved text. */
function getUnsavedNotes(set: HookSet): Note[] {
  const unsaved = unsavedDocuments();
  if (unsaved.size === 0) return [];
  const names = [...getHookAndScriptPaths(set)]
    .filter((path) => unsaved.has(path))
    .map((path) => formatPath(path, set.context));
  if (names.length === 0) return [];
  const text = `Unsaved changes in ${formatList(names, 'and')} were not used: a replay reads the saved files, as the agent does. Save, and run it again.`;
  return [createNote('warning', 'unsaved', text)];
}
