import * as vscode from 'vscode';
import {
  HookCache,
  loadHookSet,
  type CheckedSet,
  type Context,
  type HookSet,
} from '../../engine/index';
import { requireTrust } from '../trust';
import { findActivePython, getUnsavedDocuments, createWorkspaceContext } from './workspace-context';

/** The hooks as the user sees them: unsaved text counts. */
export interface Snapshot extends CheckedSet {
  /** The same files, with a context that has the cache's memo. Never edit or run with it. */
  cachedSet: HookSet;
}

const DEBOUNCE_MS = 150;

/**
 * Passes the editor's events to a `HookCache`, and announces each new result. It reads nothing until
 * it is first asked, and doesn't scan for Python hooks until `getSnapshotWithPython` is first called.
 */
export class HookStore implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Snapshot>();
  private readonly cache = new HookCache(createWorkspaceContext, () => this.loadSoon());
  private readonly disposables: vscode.Disposable[] = [this.changed, this.cache];
  private latest: Promise<Snapshot> | null = null;
  private hookFiles = new Set<string>();
  private includesPython = false;
  private isFocused = vscode.window.state.focused;
  private timer: NodeJS.Timeout | undefined;

  readonly onDidChange = this.changed.event;
  /** The workspace and settings, without unsaved text. Cheap. */
  readonly getContext = createWorkspaceContext;

  constructor() {
    const { window, workspace } = vscode;
    const loadIfHookFile = ({ uri }: vscode.TextDocument): void => {
      if (this.hookFiles.has(uri.fsPath)) this.loadSoon();
    };
    const reloadSoon = (): void => {
      this.cache.invalidateAll();
      this.loadSoon();
    };
    this.disposables.push(
      workspace.onDidChangeTextDocument(({ document }) => loadIfHookFile(document)),
      workspace.onDidCloseTextDocument(loadIfHookFile),
      workspace.onDidSaveTextDocument(({ uri }) => this.invalidate(uri)),
      workspace.onDidCreateFiles(({ files }) => files.forEach(this.invalidate)),
      workspace.onDidDeleteFiles(({ files }) => files.forEach(this.invalidate)),
      workspace.onDidRenameFiles(({ files }) =>
        files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]).forEach(this.invalidate),
      ),
      workspace.onDidChangeWorkspaceFolders(() => {
        this.cache.clear();
        this.loadSoon();
      }),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('hookbench')) reloadSoon();
      }),
      // A few things that findings depend on aren't watched, such as the interpreter on a #! line.
      window.onDidChangeWindowState(({ focused }) => {
        if (focused && !this.isFocused) reloadSoon();
        this.isFocused = focused;
      }),
    );
  }

  /** It has Python hooks only if `getSnapshotWithPython` has been called before. */
  getSnapshot(): Promise<Snapshot> {
    return this.latest ?? this.load();
  }

  /** The first call scans the workspace. From then on, every snapshot has the Python hooks. */
  getSnapshotWithPython(): Promise<Snapshot> {
    if (this.includesPython) return this.getSnapshot();
    this.includesPython = true;
    // A pattern with no folder reuses the editor's own watcher of the workspace.
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    this.disposables.push(
      watcher,
      watcher.onDidCreate(this.invalidate),
      watcher.onDidChange(this.invalidate),
      watcher.onDidDelete(this.invalidate),
    );
    return this.load();
  }

  /** Reads the hook files again now, for a feature that is about to edit them or just has. */
  refresh(): Promise<Snapshot> {
    this.cache.invalidateAll();
    return this.load();
  }

  /** As `refresh`, but it also scans the workspace again. */
  rescan(): Promise<Snapshot> {
    this.cache.clear();
    return this.load();
  }

  /**
   * The hooks on disk, read without the cache, and with the Python interpreter chosen. Every run
   * starts here, so it throws in Restricted Mode.
   */
  async loadForRun(overrides: Partial<Context> = {}): Promise<HookSet> {
    requireTrust();
    const set = await loadHookSet({ ...createWorkspaceContext(), ...overrides });
    const needsPython = !set.context.python && set.files.some(({ path }) => path.endsWith('.py'));
    return needsPython
      ? { ...set, context: { ...set.context, python: await findActivePython() } }
      : set;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.latest = null;
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private readonly invalidate = ({ scheme, fsPath }: vscode.Uri): void => {
    if (this.latest && scheme === 'file') this.cache.invalidate(fsPath);
  };

  private loadSoon(): void {
    if (!this.latest) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.load().catch(console.error), DEBOUNCE_MS);
  }

  private async load(): Promise<Snapshot> {
    clearTimeout(this.timer);
    const loading = this.readSnapshot();
    this.latest = loading;
    const snapshot = await loading;
    // A newer load has started, or the store has been disposed.
    if (this.latest !== loading) return this.latest ?? snapshot;
    this.hookFiles = new Set(
      [...snapshot.set.files, ...snapshot.dataFiles].map(({ path }) => path),
    );
    this.cache.watch([snapshot.cachedSet]);
    this.changed.fire(snapshot);
    return snapshot;
  }

  private async readSnapshot(): Promise<Snapshot> {
    const unsaved = new Map(
      Array.from(getUnsavedDocuments(), ([path, document]) => [path, document.getText()]),
    );
    const { set, ...checked } = await this.cache.load(unsaved, { scan: this.includesPython });
    return { set: { ...set, context: { ...set.context, memo: null } }, cachedSet: set, ...checked };
  }
}
