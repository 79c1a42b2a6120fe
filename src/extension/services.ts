import type * as vscode from 'vscode';
import type {
  ConfigLocation,
  Context,
  FileChange,
  FileReport,
  HookEdit,
  HookEvent,
  HookSet,
  Span,
  Trace,
} from '../engine/index';
import type { RowDecorator, TreeLayout } from './views/row';

/** All that a feature folder gets from the extension's frame. */
export interface Services {
  extension: vscode.ExtensionContext;
  store: Store;
  commands: Commands;
  editing: Editing;
  replay: Replay;
  tree: Tree;
}

/** The hooks as the user sees them: unsaved text counts. */
export interface Snapshot {
  set: HookSet;
  /** One for each file of the set. */
  reports: FileReport[];
}

export interface Store {
  /** Fires after each re-read: a watched file changed, a document was saved, a setting changed. */
  onDidChange: vscode.Event<Snapshot>;
  current(): Promise<Snapshot>;
  /** Re-reads now, for a feature that has just written files. */
  refresh(): Promise<Snapshot>;
  /** The workspace and settings, without unsaved text. Cheap. */
  context(): Context;
  /**
   * The hooks on disk, as the host would read them, with the Python interpreter settled. Every run
   * starts here, so it throws in Restricted Mode.
   */
  loadForRun(more?: Partial<Context>): Promise<HookSet>;
}

export interface Commands {
  /** Registers a command for the extension's life, with failures shown as `attempt` does. */
  register<Args extends unknown[]>(id: string, run: (...args: Args) => unknown): void;
  /** Shows a failure as one message and gives undefined. A cancelled action shows nothing. */
  attempt<T>(action: () => T | PromiseLike<T>): Promise<T | undefined>;
  /** Call before running any program. In Restricted Mode it throws, and `attempt` explains. */
  requireTrust(): void;
}

export interface Editing {
  onDidEdit: vscode.Event<FileChange[]>;
  /** A file with unsaved text is edited in its buffer and left unsaved; any other on disk. */
  apply(target: Pick<ConfigLocation, 'system' | 'path'>, edit: HookEdit): Promise<void>;
  /** Announces what a feature changed by itself as one edit, and refreshes the store. */
  report(changes: FileChange[]): Promise<void>;
  /** Opens a file with the cursor at a span of its text. */
  reveal(path: string, span?: Span | null): Promise<void>;
}

/** Narrows a replay. A tree row fits, and so does a plain `{ file, hook }`. */
export interface ReplayTarget {
  file?: string | null;
  hook?: string | null;
  event?: string | null;
  handlerId?: string | null;
}

export interface PayloadChoice extends vscode.QuickPickItem {
  event: HookEvent;
}

/** Further payloads for the "Replay event" picker, which lists them first. */
export interface PayloadSource {
  /** The heading above its choices. */
  title: string;
  /** The picker leaves out those that the chosen hook has no handler for. */
  choices(): Promise<PayloadChoice[]>;
}

/** A button in the replay panel. */
export interface TraceAction {
  title: string;
  /** A codicon's name. */
  icon: string;
  run(trace: Trace): unknown;
}

export interface Replay {
  /** Runs an event and shows the result. Null when it was cancelled. */
  run(event: HookEvent, target?: ReplayTarget): Promise<Trace | null>;
  /** Shows the payload for editing, and runs nothing until the user says so. */
  edit(event: HookEvent): Promise<void>;
  show(trace: Trace): Promise<void>;
  /** The trace that was shown last, in the panel or as text. */
  last(): Trace | null;
  addSource(source: PayloadSource): void;
  addAction(action: TraceAction): void;
}

export interface Tree {
  addDecorator(decorator: RowDecorator): void;
  /** Replaces the findings that `source` adds to the rows, beside the checker's own. */
  setFindings(source: string, reports: readonly FileReport[]): void;
  /** Null goes back to the usual layout, by scope and file. */
  setLayout(layout: TreeLayout | null): void;
  /** Draws the rows again, after a decorator's answers have changed. */
  redraw(): void;
}
