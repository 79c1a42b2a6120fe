import { isDeepStrictEqual } from 'node:util';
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
  type JsonValue,
  type Note,
  type ReplayOptions,
  type Step,
  type Trace,
} from '../../engine/index';
import {
  keepSourceNotes,
  resolveFileArgument,
  type PolicyDecision,
} from '../../engine/systems/antigravity/index';
import type { ControlRequest, Draft, PanelState, TriesView } from '../../webview/replay/protocol';
import type { CoreServices } from '../core-services';
import { createEditorDebugger } from '../debug/editor-debugger';
import { escapeNotification, escapeLabel } from '../escape';
import { getUnsavedDocuments } from '../store/workspace-context';
import { parseEditedEvent } from './edited-payload';
import { createFormSpec } from './form-spec';
import { isTextPreferred, ReplayPanel } from './panel';
import { pickEvent, type PayloadSource } from './pick-event';
import { describeProgress, RunProgress } from './progress';
import { isRerunOnSave, setRerunOnSave, watchSaves } from './rerun-on-save';
import { isHandlerOf } from './step-handler';
import { readStoredTries, toStoredTries } from './stored-tries';
import {
  describeTarget,
  includeTargetFile,
  isInTarget,
  toPlainTarget,
  type ReplayTarget,
} from './target';
import { createTryRow, TryList, type ReplayRequest, type TryEntry } from './try-list';

/** A button in the replay panel. */
export interface PanelAction {
  title: string;
  /** A codicon's name. */
  icon: string;
  /** It gets what `getShown` gives. */
  run(shown: Trace | HookEvent): unknown;
}

type Origin = PanelState['origin'];

const STORAGE_KEY = 'hookbench.tries';
const NOT_RUN = 'Press Run, or Enter in a field.';

/** Runs one replay at a time: a new one ends the one before. */
export class ReplayController implements vscode.Disposable {
  private readonly sources: PayloadSource[] = [];
  private readonly actions: PanelAction[] = [];
  private readonly tries = new TryList();
  private readonly panel: ReplayPanel;
  /** The event in the panel, with its trace once there is one, and any edit that wasn't run. */
  private request: ReplayRequest | null;
  private trace: Trace | null = null;
  private draft: Draft | null;
  private running: AbortController | null = null;
  private runningTry: TryEntry | null = null;
  private isDisposed = false;
  private isAddingRule = false;
  private readonly cancelled = new vscode.EventEmitter<void>();
  /** Fires on "Cancel replay", which also ends a conversation's replay. */
  readonly onDidCancel = this.cancelled.event;
  private readonly saveAllPressed = new vscode.EventEmitter<(Trace | HookEvent)[]>();
  /** Fires with the tries, oldest first: each one's trace if that is up to date, else its event. */
  readonly onDidPressSaveAll = this.saveAllPressed.event;

  constructor(private readonly services: CoreServices) {
    const { commands, extension } = services;
    const { shown, tries } = readStoredTries(extension.workspaceState.get<JsonValue>(STORAGE_KEY));
    for (const each of tries.toReversed()) this.tries.add(each, each.verdict);
    this.request = shown && { event: shown.event, target: shown.target, notes: shown.notes };
    // The text of a field that had an error is not in the payload, so it is gone.
    this.draft = shown?.draft ? { ...shown.draft, error: null } : null;
    if (shown) void vscode.commands.executeCommand('setContext', 'hookbench.hasLastEvent', true);
    this.panel = new ReplayPanel(services, {
      handle: (request) => this.handleRequest(request),
      cancel: () => this.cancel(),
      debug: (step) => this.request && this.start(this.request, 'rerun', step),
      restore: () => {
        if (this.request) this.begin(this.request, 'reload', 'editing', NOT_RUN);
        return this.request !== null;
      },
    });
    extension.subscriptions.push(
      watchSaves(services, {
        isListening: () => this.tries.entries.length > 0,
        onHooksSaved: () => this.handleSave(),
        onSettingChanged: () => this.drawTries(),
      }),
    );
    commands.register('hookbench.replayEvent', (target?: ReplayTarget) =>
      this.pickAndRun(toPlainTarget(target ?? {})),
    );
    // A button in a view's title receives the focused row, which must not narrow the replay.
    commands.register('hookbench.replayAnyEvent', () => this.pickAndRun({}));
    commands.register('hookbench.replayLastEvent', () => this.runLast());
    commands.register('hookbench.cancelReplay', () => {
      this.cancel();
      this.cancelled.fire();
    });
    commands.register('hookbench.openTraceAsText', () => this.panel.openText());
  }

  /** Runs an event and shows the result. Null when it was cancelled. */
  run(event: HookEvent, target: ReplayTarget = {}, notes: Note[] = []): Promise<Trace | null> {
    return this.start({ event, target: toPlainTarget(target), notes }, 'command');
  }

  /** Shows the payload for editing, and runs nothing until the user says so. */
  async edit(event: HookEvent, notes: Note[] = []): Promise<void> {
    this.begin({ event, target: {}, notes }, 'command', 'editing', NOT_RUN);
  }

  show(trace: Trace): Promise<void> {
    const event = { system: trace.system, name: trace.event, payload: trace.payload };
    return this.showTrace(
      { event, target: {}, notes: keepSourceNotes(trace.notes) },
      'command',
      trace,
    );
  }

  /** What the panel's form holds: its trace if that is up to date, else the event. */
  async getShown(): Promise<Trace | HookEvent | null> {
    const { request, trace } = this;
    if (!request) return null;
    const event = await this.applyDraft(request.event);
    const isCurrent = isDeepStrictEqual(event, request.event) && !this.tries.find(request)?.isStale;
    return trace && isCurrent ? trace : event;
  }

  addSource(source: PayloadSource): void {
    this.sources.push(source);
  }

  addAction(action: PanelAction): void {
    this.actions.push(action);
  }

  dispose(): void {
    this.isDisposed = true;
    this.cancel();
    this.panel.dispose();
    this.cancelled.dispose();
    this.saveAllPressed.dispose();
  }

  private cancel(): void {
    this.running?.abort();
  }

  private async handleRequest(request: ControlRequest): Promise<unknown> {
    switch (request.kind) {
      case 'run':
        return this.runDraft(request.draft, request.allHooks);
      case 'edit':
        this.draft = request.draft;
        this.panel.setDraft(request.draft);
        return this.store();
      case 'cancel':
        return this.cancel();
      case 'action': {
        const shown = await this.getShown();
        return shown && this.actions[request.index]?.run(shown);
      }
      case 'add-rule':
        return this.addRule(request.decision);
      case 'show-try':
        return this.showTry(request.id);
      case 'run-tries':
        return this.runTries();
      case 'save-tries':
        return this.saveAllPressed.fire(
          this.tries.entries
            .toReversed()
            .map(({ trace, isStale, event }) => (trace && !isStale ? trace : event)),
        );
      case 'remove-try':
        this.tries.remove(request.id);
        return this.drawTries();
      case 'clear-tries':
        this.tries.entries = [];
        return this.drawTries();
      case 'rerun-on-save':
        return setRerunOnSave(request.isOn);
    }
  }

  private async addRule(decision: PolicyDecision): Promise<void> {
    const { request, trace } = this;
    if (!request || !trace || this.isAddingRule) return;
    this.isAddingRule = true;
    try {
      const { addGuardRule } = await import('./guard-rule');
      await addGuardRule(this.services, trace, decision, async () => {
        this.tries.markStale();
        if (!isRerunOnSave() || !this.tries.find(request)) return this.start(request, 'rerun');
        await this.runTries();
        return this.tries.find(request)?.trace ?? null;
      });
    } finally {
      this.isAddingRule = false;
    }
  }

  private async pickAndRun(target: ReplayTarget): Promise<void> {
    const { commands, store } = this.services;
    commands.requireTrust();
    const set = await includeTargetFile(target, (await store.getSnapshotWithPython()).set);
    const picked = await pickEvent(set, target, this.sources, this.getTriesShownFirst());
    if (picked) await this.start({ notes: [], ...picked, target }, 'command');
  }

  /** Runs what the form holds, and leaves the focus in the script that is being written. */
  private async runLast(): Promise<unknown> {
    const { request } = this;
    if (!request) return this.pickAndRun({});
    return this.start({ ...request, event: await this.applyDraft(request.event) }, 'shortcut');
  }

  /** An edit counts only while the panel shows it. */
  private async applyDraft(event: HookEvent): Promise<HookEvent> {
    return this.draft && this.panel.isOpen ? this.parseDraft(this.draft, event) : event;
  }

  private async runDraft(draft: Draft, allHooks: boolean): Promise<void> {
    if (!this.request) return;
    const { notes } = this.request;
    const target = allHooks ? {} : this.request.target;
    const event = await this.parseDraft(draft, this.request.event).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      this.panel.update({ payloadError: error.message });
    });
    if (event) await this.start({ event, target, notes }, 'form');
  }

  private async parseDraft(
    { text, isPathTyped, error }: Draft,
    original: HookEvent,
  ): Promise<HookEvent> {
    if (error) throw new InputError(`${error} Nothing was run.`);
    const event = await parseEditedEvent(text, original);
    return isPathTyped ? resolveFileArgument(event, this.services.store.getContext()) : event;
  }

  private async showTry(id: number): Promise<void> {
    const entry = this.tries.entries.find((each) => each.id === id);
    if (entry?.trace) await this.showTrace(entry, 'list', entry.trace);
    else if (entry) this.begin(entry, 'list', 'editing', NOT_RUN);
  }

  private showTrace(request: ReplayRequest, origin: Origin, trace: Trace): Promise<void> {
    this.begin(request, origin, 'running', '');
    this.trace = trace;
    return this.panel.finish(trace);
  }

  /** With the panel closed nobody would see the verdicts, so nothing runs. */
  private async handleSave(): Promise<void> {
    this.tries.markStale();
    this.drawTries();
    if (isRerunOnSave() && this.panel.isOpen) await this.runTries();
  }

  private async runTries(): Promise<void> {
    this.services.commands.requireTrust();
    this.cancel();
    const running = this.setRunning(new AbortController());
    try {
      for (const entry of this.getTriesShownFirst()) {
        if (running.signal.aborted) return;
        if (!this.tries.entries.includes(entry)) continue;
        await this.runAgain(entry, running).catch((error: unknown) => {
          // A payload that can't be replayed has no verdict, and must not hold up the others.
          if (!(error instanceof InputError)) throw error;
        });
      }
    } finally {
      if (this.running === running) this.setRunning(null);
    }
  }

  private runAgain(entry: TryEntry, running: AbortController): Promise<unknown> {
    if (entry !== this.getShownTry())
      return this.runTry(entry, () =>
        this.replay(entry, running.signal, { keepsScratchFiles: true }),
      );
    this.draw(entry, 'rerun', 'running', 'Reading the hooks…');
    return this.runShown(entry, running);
  }

  private getShownTry(): TryEntry | undefined {
    return this.request ? this.tries.find(this.request) : undefined;
  }

  private getTriesShownFirst(): TryEntry[] {
    const shown = this.getShownTry();
    return this.tries.entries.toSorted((a, b) => Number(b === shown) - Number(a === shown));
  }

  private begin(...args: Parameters<ReplayController['draw']>): void {
    this.cancel();
    this.draw(...args);
  }

  private draw(
    request: ReplayRequest,
    origin: Origin,
    phase: PanelState['phase'],
    status: string,
  ): void {
    const { event, target } = request;
    const context = this.services.store.getContext();
    this.request = request;
    this.trace = null;
    if (origin !== 'rerun' && origin !== 'reload') this.draft = null;
    void vscode.commands.executeCommand('setContext', 'hookbench.hasLastEvent', true);
    this.panel.begin({
      origin,
      phase,
      status,
      event: event.name,
      system: getSystem(event.system).title,
      target: describeTarget(target, context),
      payload: JSON.stringify(event.payload, null, 2),
      draft: this.draft,
      form: createFormSpec(event, context),
      tries: this.createTriesView(),
      actions: this.actions.map(({ title, icon }) => ({ title, icon })),
    });
    this.store();
  }

  private createTriesView(): TriesView {
    const [shown, context] = [this.getShownTry(), this.services.store.getContext()];
    const rows = this.tries.entries.map((entry) => ({
      ...createTryRow(entry, context),
      isShown: entry === shown,
      isRunning: entry === this.runningTry,
    }));
    return { rows, rerunsOnSave: isRerunOnSave() };
  }

  private drawTries(): void {
    this.panel.update({ tries: this.createTriesView() });
    this.store();
  }

  private store(): void {
    if (this.isDisposed) return;
    const { request, draft } = this;
    const shown = request && {
      event: request.event,
      target: request.target,
      notes: request.notes,
      draft,
    };
    const stored = toStoredTries({ shown, tries: this.tries.entries });
    void this.services.extension.workspaceState.update(STORAGE_KEY, stored);
  }

  private async start(
    request: ReplayRequest,
    origin: Origin,
    debugged?: Step,
  ): Promise<Trace | null> {
    this.services.commands.requireTrust();
    const entry = this.tries.add(request);
    entry.notes = request.notes;
    this.begin(entry, origin, 'running', 'Reading the hooks…');
    const running = this.setRunning(new AbortController());
    try {
      return await this.runShown(entry, running, debugged);
    } finally {
      if (this.running === running) this.setRunning(null);
    }
  }

  private async runShown(
    entry: TryEntry,
    running: AbortController,
    debugged?: Step,
  ): Promise<Trace | null> {
    const progress = new RunProgress(this.services.store.getContext(), (steps) => {
      if (this.running === running && !running.signal.aborted)
        this.panel.update({ progress: steps });
    });
    const debug = debugged && createEditorDebugger((ref) => isHandlerOf(debugged, ref));
    try {
      const trace = await this.runTry(entry, () =>
        this.replayWithProgress(entry, running, { ...progress.options, debug }),
      );
      progress.stop();
      running.signal.throwIfAborted();
      this.trace = trace;
      await this.panel.finish(trace);
      return trace;
    } catch (error) {
      const { aborted } = running.signal;
      const steps = progress.stop();
      const status = aborted ? 'Cancelled. Any running hook was ended.' : (error as Error).message;
      // The same try may have been started again, and then the panel belongs to that run.
      if (this.request === entry && this.running === running && !this.trace)
        await this.panel.stop(status, steps);
      if (aborted) return null;
      throw error;
    }
  }

  private async runTry(entry: TryEntry, replay: () => Thenable<Trace>): Promise<Trace> {
    const { running } = this;
    this.runningTry = entry;
    this.drawTries();
    try {
      const trace = await replay();
      this.tries.finish(entry, trace);
      return trace;
    } finally {
      if (this.running === running) this.runningTry = null;
      this.drawTries();
    }
  }

  private setRunning<Running extends AbortController | null>(running: Running): Running {
    this.running = running;
    void vscode.commands.executeCommand('setContext', 'hookbench.replaying', running !== null);
    return running;
  }

  private replayWithProgress(
    request: ReplayRequest,
    running: AbortController,
    options: ReplayOptions,
  ): Thenable<Trace> {
    const { Notification, Window } = vscode.ProgressLocation;
    const [location, escape] = isTextPreferred()
      ? [Notification, escapeNotification]
      : [Window, escapeLabel];
    const title = `Replaying ${request.event.name}`;
    return vscode.window.withProgress({ location, title, cancellable: true }, (progress, token) => {
      token.onCancellationRequested(() => running.abort());
      let clock: NodeJS.Timeout | undefined;
      const onStepStart = (step: Step, timeoutMs: number | null): void => {
        options.onStepStart?.(step, timeoutMs);
        const startedAt = performance.now();
        const report = (): void =>
          progress.report({ message: escape(describeProgress(step, startedAt, timeoutMs)) });
        report();
        clearInterval(clock);
        clock = setInterval(report, 1000);
        const status = `${timeoutMs === null ? 'Debugging' : 'Waiting for'} ${quote(step.hook)}…`;
        if (this.request === request) this.panel.update({ status });
      };
      return this.replay(request, running.signal, { ...options, onStepStart }).finally(() =>
        clearInterval(clock),
      );
    });
  }

  private async replay(
    { event, target, notes }: ReplayRequest,
    signal: AbortSignal,
    options: ReplayOptions,
  ): Promise<Trace> {
    const set = await includeTargetFile(target, await this.services.store.loadForRun());
    const unsaved = getUnsavedNotes(set);
    const trace = await replayEvent(set, event, {
      ...options,
      signal,
      // The picker already applied the target's system and event, and an edit may change the event.
      only: (ref) => isInTarget(ref, { ...target, system: null, event: null }),
    });
    return { ...trace, notes: [...unsaved, ...notes, ...trace.notes] };
  }
}

/** A warning if a hook file, script or policy that the replay reads has unsaved changes. */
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
