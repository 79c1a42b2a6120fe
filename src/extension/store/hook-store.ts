import * as vscode from 'vscode';
import {
  checkFile,
  getHookAndScriptPaths,
  getWatchedPaths,
  loadHookSet,
  PathWatcher,
  type Context,
  type FileReport,
  type HookSet,
} from '../../engine/index';
import { requireTrust } from '../trust';
import { activePython, unsavedDocuments, workspaceContext } from './workspace-context';

/** The hooks as the user sees them: unsaved text counts. */
export interface Snapshot {
  set: HookSet;
  /** One for each file of the set. */
  reports: FileReport[];
}

const SETTLE_MS = 150;

/** Reads nothing until it is first asked, and follows every change from then on. */
export class HookStore implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Snapshot>();
  private readonly watcher = new PathWatcher(() => this.refreshSoon());
  private readonly listeners: vscode.Disposable[];
  private latest: Promise<Snapshot> | null = null;
  private hookFiles = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  readonly onDidChange = this.changed.event;
  readonly context = workspaceContext;

  constructor() {
    const { workspace } = vscode;
    const always = (): void => this.refreshSoon();
    const ifHookFile = ({ uri }: vscode.TextDocument): void => {
      if (this.hookFiles.has(uri.fsPath)) this.refreshSoon();
    };
    this.listeners = [
      workspace.onDidSaveTextDocument(always),
      workspace.onDidCreateFiles(always),
      workspace.onDidDeleteFiles(always),
      workspace.onDidRenameFiles(always),
      workspace.onDidChangeWorkspaceFolders(always),
      workspace.onDidChangeTextDocument(({ document }) => ifHookFile(document)),
      workspace.onDidCloseTextDocument(ifHookFile),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('hookbench')) this.refreshSoon();
      }),
    ];
  }

  current(): Promise<Snapshot> {
    return this.latest ?? this.refresh();
  }

  async refresh(): Promise<Snapshot> {
    clearTimeout(this.timer);
    const reading = readSnapshot();
    this.latest = reading;
    const snapshot = await reading;
    if (this.latest !== reading) return this.current();
    const { files, context } = snapshot.set;
    this.hookFiles = new Set(files.map(({ path }) => path));
    this.watcher.watch([...getWatchedPaths(context), ...getHookAndScriptPaths(snapshot.set)]);
    this.changed.fire(snapshot);
    return snapshot;
  }

  /**
   * The hooks on disk, as the agent would read them, with the Python interpreter chosen. Every run
   * starts here, so it throws in Restricted Mode.
   */
  async loadForRun(more: Partial<Context> = {}): Promise<HookSet> {
    requireTrust();
    const set = await loadHookSet({ ...workspaceContext(), ...more });
    const needsPython = !set.context.python && set.files.some(({ path }) => path.endsWith('.py'));
    return needsPython
      ? { ...set, context: { ...set.context, python: await activePython() } }
      : set;
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.watcher, this.changed, ...this.listeners).dispose();
  }

  private refreshSoon(): void {
    if (!this.latest) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh().catch(console.error), SETTLE_MS);
  }
}

async function readSnapshot(): Promise<Snapshot> {
  const unsaved = new Map(
    Array.from(unsavedDocuments(), ([path, document]) => [path, document.getText()]),
  );
  const set = await loadHookSet({ ...workspaceContext(), unsaved });
  return { set, reports: set.files.map((file) => checkFile(file, set)) };
}
