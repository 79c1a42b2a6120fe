// The Hook changes panel, which shows the latest comparison until it is closed.
import * as vscode from 'vscode';
import {
  escapeControlCharacters,
  InputError,
  isFile,
  isFolder,
  summarizeDiff,
  truncate,
  tryStat,
  type HookDiff,
} from '../../engine/index';
import type { Services } from '../services';
import { TextTabs } from '../text-tabs';
import { createChangeRows, formatComparableTrace, type ChangeRow } from './rows';
import { pickComparison, runComparison, saveHookFiles, type Comparison } from './run';

const VIEW = 'hookbench.changes';
const OPEN_ROW = 'hookbench.openChange';
const OUT_OF_DATE = 'Files have changed since this comparison. Compare again.';

export class ChangesView implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  private readonly tabs = new TextTabs('hookbench-change');
  private readonly view: vscode.TreeView<ChangeRow>;
  private shown: { comparison: Comparison; diff: HookDiff; rows: ChangeRow[] } | null = null;
  private running: AbortController | undefined;
  private watcher: vscode.Disposable | undefined;
  private openedCount = 0;

  constructor(private readonly services: Services) {
    this.view = vscode.window.createTreeView(VIEW, {
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getChildren: (parent?: ChangeRow) => parent?.children ?? this.shown?.rows ?? [],
        getTreeItem: toTreeItem,
      },
    });
    services.commands.register(OPEN_ROW, (row: ChangeRow) => this.open(row));
  }

  async compareWith(revision: string): Promise<void> {
    const comparison = await pickComparison(revision);
    if (comparison) await this.compare(comparison);
  }

  async askForRevision(): Promise<void> {
    const last = this.shown?.comparison.revision;
    const revision = await vscode.window.showInputBox({
      title: 'Compare with a branch, tag or commit',
      prompt: 'Its hooks will run, so name only one that you trust.',
      placeHolder: 'main',
      value: last === 'HEAD' ? '' : last,
    });
    if (revision?.trim()) await this.compareWith(revision.trim());
  }

  compareAgain(): Promise<void> {
    return this.shown ? this.compare(this.shown.comparison) : this.compareWith('HEAD');
  }

  openFile(row: ChangeRow | undefined): Promise<void> {
    return openLocation(row?.location ?? null);
  }

  async close(): Promise<void> {
    this.running?.abort();
    this.watcher?.dispose();
    this.shown = null;
    await vscode.commands.executeCommand('setContext', 'hookbench.hasComparison', false);
  }

  dispose(): void {
    void this.close();
    vscode.Disposable.from(this.view, this.changed, this.tabs).dispose();
  }

  private async compare(comparison: Comparison): Promise<void> {
    if (!(await saveHookFiles(this.services))) return;
    this.running?.abort();
    const running = (this.running = new AbortController());
    let isOutOfDate = false;
    const watcher = watchFiles(() => {
      isOutOfDate = true;
      if (this.watcher === watcher) this.view.message = OUT_OF_DATE;
    });
    const diff = await runComparison(comparison, this.services, running.signal).catch((error) => {
      watcher.dispose();
      throw error;
    });
    this.watcher?.dispose();
    this.watcher = watcher;
    this.shown = { comparison, diff, rows: createChangeRows(diff) };
    this.view.message = isOutOfDate
      ? OUT_OF_DATE
      : escapeControlCharacters(summarizeDiff(diff).text);
    this.changed.fire(undefined);
    await vscode.commands.executeCommand('setContext', 'hookbench.hasComparison', true);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  private async open({ label, traces, location }: ChangeRow): Promise<void> {
    if (!traces || !this.shown) return openLocation(location);
    const { context, revision } = this.shown.diff;
    const key = String(this.openedCount++);
    const [before, after] = [
      this.tabs.put(
        `Trace at ${revision.replaceAll('/', '∕')}`,
        formatComparableTrace(traces.before, context),
        key,
      ),
      this.tabs.put('Trace now', formatComparableTrace(traces.after, context), key),
    ];
    for (const uri of [before, after]) {
      const document = await vscode.workspace.openTextDocument(uri);
      await vscode.languages.setTextDocumentLanguage(document, 'hookbench-trace');
    }
    const title = escapeControlCharacters(`${truncate(label, 48)} (${revision} ↔ now)`);
    const options = { preview: true, preserveFocus: true };
    await vscode.commands.executeCommand('vscode.diff', before, after, title, options);
  }
}

/** The editor reports a save some time after it, so the file's own time decides whether it is new. */
function watchFiles(onChange: () => void): vscode.Disposable {
  const startedAt = Date.now();
  const watcher = vscode.workspace.createFileSystemWatcher('**');
  const check = ({ path, fsPath }: vscode.Uri): void => {
    if (/\/(\.git|node_modules)(\/|$)/.test(path) || isFolder(fsPath)) return;
    if ((tryStat(fsPath)?.mtimeMs ?? Infinity) > startedAt + 1) onChange();
  };
  const events = [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete];
  return vscode.Disposable.from(watcher, ...events.map((listen) => listen(check)));
}

async function openLocation(location: ChangeRow['location']): Promise<void> {
  if (!location || isFolder(location.path)) return;
  if (!isFile(location.path)) throw new InputError(`${location.path} no longer exists.`);
  const line = (location.line ?? 1) - 1;
  const selection = new vscode.Range(line, 0, line, 0);
  await vscode.window.showTextDocument(vscode.Uri.file(location.path), { selection });
}

function toTreeItem(row: ChangeRow): vscode.TreeItem {
  const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  const { icon, children, traces, location } = row;
  const [label = '', description = ''] = [row.label, row.description].map(escapeControlCharacters);
  return {
    label,
    description,
    tooltip:
      row.tooltip.map((line) => escapeControlCharacters(truncate(line, 600))).join('\n') || label,
    iconPath: icon
      ? new vscode.ThemeIcon(icon.name, icon.color ? new vscode.ThemeColor(icon.color) : undefined)
      : undefined,
    collapsibleState: children.length === 0 ? None : row.isExpanded ? Expanded : Collapsed,
    contextValue: traces && location ? 'change' : undefined,
    command:
      traces || location ? { command: OPEN_ROW, title: 'Open', arguments: [row] } : undefined,
    accessibilityInformation: { label: [label, description].filter(Boolean).join(', ') },
  };
}
