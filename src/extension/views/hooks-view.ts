import * as vscode from 'vscode';
import { formatCount, getReports, type FileReport } from '../../engine/index';
import { findImportCandidates } from '../../engine/systems/antigravity/index';
import type { CoreServices } from '../core-services';
import type { Snapshot } from '../store/hook-store';
import { moveDataFindings } from './data-findings';
import { buildRows, createShownRows } from './hook-rows';
import type { Row, RowDecorator, TreeLayout } from './row';
import { OPEN_ROW, rowDecorationProvider, toTreeItem } from './tree-item';
import { createScopeTree } from './tree-model';
import { getViewHeading } from './unchecked-rows';

const DOUBLE_CLICK_MS = 500;

export class HooksView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Row[] | undefined>();
  private readonly decorators: RowDecorator[] = [];
  private readonly addedReports = new Map<string, readonly FileReport[]>();
  private readonly view: vscode.TreeView<Row>;
  private readonly disposables: vscode.Disposable;
  private isLoaded = false;
  private checkedReports: readonly FileReport[] = [];
  private lastOpened: { key: string; at: number } | undefined;
  private layout: TreeLayout = createScopeTree;
  private readonly rows = createShownRows(() => this.buildTopRows());

  readonly onDidChangeTreeData = this.changed.event;
  readonly getTreeItem = toTreeItem;

  constructor(private readonly services: CoreServices) {
    const { store, commands } = services;
    this.view = vscode.window.createTreeView('hookbench.hooks', {
      treeDataProvider: this,
      showCollapseAll: true,
      manageCheckboxStateManually: true,
    });
    this.disposables = vscode.Disposable.from(
      this.view,
      this.changed,
      vscode.window.registerFileDecorationProvider(rowDecorationProvider),
      this.view.onDidChangeCheckboxState((change) => this.toggle(change)),
      store.onDidChange((snapshot) => this.showSnapshot(snapshot)),
    );
    commands.register(OPEN_ROW, (row: Row) => this.open(row));
    commands.register('hookbench.refresh', async () => void (await store.rescan()));
  }

  getChildren(parent?: Row): Row[] | Promise<Row[]> {
    return this.rows.getChildren(parent);
  }

  addDecorator(decorator: RowDecorator): void {
    this.decorators.push(decorator);
    this.redraw();
  }

  /** Replaces the findings that `source` adds to the rows, beside the checker's own. */
  setFindings(source: string, reports: readonly FileReport[]): void {
    this.addedReports.set(source, reports);
    this.showBadge();
    this.redraw();
  }

  /** Null restores the default layout, by scope and file. */
  setLayout(layout: TreeLayout | null): void {
    this.layout = layout ?? createScopeTree;
    this.redraw();
  }

  /** Redraws the rows that have changed. Call it when a decorator's results have changed. */
  redraw(): void {
    void this.services.commands.attempt(async () => {
      const changed = await this.rows.update();
      if (changed?.length !== 0) this.changed.fire(changed);
    });
  }

  dispose(): void {
    this.disposables.dispose();
  }

  private async buildTopRows(): Promise<Row[]> {
    const snapshot = await this.services.store.getSnapshotWithPython();
    const { cachedSet, reports } = snapshot;
    if (cachedSet.files.length === 0) {
      const canImport = findImportCandidates(cachedSet.context).length > 0;
      const found = canImport ? 'importable' : cachedSet.skipped?.length ? 'unsupported' : 'none';
      void vscode.commands.executeCommand('setContext', 'hookbench.otherHooks', found);
    }
    // The welcome view waits for this key, or it would say "No hooks" while they are loading.
    if (!this.isLoaded) void vscode.commands.executeCommand('setContext', 'hookbench.loaded', true);
    this.isLoaded = true;
    const allReports = [reports, moveDataFindings(snapshot), ...this.addedReports.values()].flat();
    return buildRows(cachedSet, allReports, this.layout, this.decorators);
  }

  /** It counts the errors that Problems lists, a probe's included. */
  private showBadge(): void {
    const errors = [this.checkedReports, ...this.addedReports.values()]
      .flat()
      .flatMap(({ findings }) => findings)
      .filter(({ severity }) => severity === 'error').length;
    const badge = { value: errors, tooltip: `${formatCount(errors, 'error')} in hooks` };
    this.view.badge = errors > 0 ? badge : undefined;
  }

  private showSnapshot(snapshot: Snapshot): void {
    const { cachedSet } = snapshot;
    this.checkedReports = getReports(snapshot);
    this.showBadge();
    const { description, message } = getViewHeading(cachedSet);
    this.view.description = description;
    this.view.message = message;
    this.redraw();
  }

  /**
   * As in the Explorer, a click previews the file and a double click goes to it. A view isn't told
   * which it was: a double click just runs the row's command twice.
   */
  private async open({ key, file, uncheckedFile, span }: Row): Promise<void> {
    const at = Date.now();
    const isSingle = this.lastOpened?.key !== key || at - this.lastOpened.at > DOUBLE_CLICK_MS;
    this.lastOpened = { key, at };
    const path = file ?? uncheckedFile;
    const options = { preserveFocus: isSingle, preview: isSingle };
    if (path) await this.services.editing.reveal(path, span, options);
  }

  private async toggle({ items }: vscode.TreeCheckboxChangeEvent<Row>): Promise<void> {
    for (const [row, state] of items) {
      // The view already shows the new state. If the edit is refused, the redraw restores the old one.
      row.checked = state === vscode.TreeItemCheckboxState.Checked;
      const command = row.checkboxCommands?.[row.checked ? 'on' : 'off'];
      if (command) await vscode.commands.executeCommand(`hookbench.${command}`, row);
    }
    this.redraw();
  }
}
