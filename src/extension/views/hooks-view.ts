import * as vscode from 'vscode';
import { formatCount, type FileReport } from '../../engine/index';
import type { CoreServices } from '../core-services';
import type { Snapshot } from '../store/hook-store';
import { findingsByFile, finishRows } from './finish-rows';
import type { Row, RowDecorator, TreeLayout } from './row';
import { OPEN_ROW, rowLooks, treeItemOf } from './tree-item';
import { byScope } from './tree-model';

export class HooksView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly decorators: RowDecorator[] = [];
  private readonly addedReports = new Map<string, readonly FileReport[]>();
  private readonly view: vscode.TreeView<Row>;
  private readonly parts: vscode.Disposable;
  private layout: TreeLayout = byScope;
  /** The rows that the view was last given, as text. Null until it first asks. */
  private drawn: string | null = null;

  readonly onDidChangeTreeData = this.changed.event;
  readonly getTreeItem = treeItemOf;

  constructor(private readonly services: CoreServices) {
    const { store, commands, editing } = services;
    this.view = vscode.window.createTreeView('hookbench.hooks', {
      treeDataProvider: this,
      showCollapseAll: true,
      manageCheckboxStateManually: true,
    });
    this.parts = vscode.Disposable.from(
      this.view,
      this.changed,
      vscode.window.registerFileDecorationProvider(rowLooks),
      this.view.onDidChangeCheckboxState((change) => this.toggle(change)),
      store.onDidChange((snapshot) => this.follow(snapshot)),
    );
    commands.register(OPEN_ROW, ({ file, span }: Row) => file && editing.reveal(file, span));
    commands.register('hookbench.refresh', async () => void (await store.refresh()));
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return parent.children;
    const rows = await this.buildRows();
    this.drawn = JSON.stringify(rows);
    return rows;
  }

  addDecorator(decorator: RowDecorator): void {
    this.decorators.push(decorator);
    this.redraw();
  }

  /** Replaces the findings that `source` adds to the rows, beside the checker's own. */
  setFindings(source: string, reports: readonly FileReport[]): void {
    this.addedReports.set(source, reports);
    this.redraw();
  }

  /** Null goes back to the usual layout, by scope and file. */
  setLayout(layout: TreeLayout | null): void {
    this.layout = layout ?? byScope;
    this.redraw();
  }

  /** Draws the rows again, after a decorator's answers have changed. */
  redraw(): void {
    if (this.drawn !== null) void this.services.commands.attempt(() => this.drawIfChanged());
  }

  dispose(): void {
    this.parts.dispose();
  }

  private async buildRows(): Promise<Row[]> {
    const { set, reports } = await this.services.store.current();
    const findings = findingsByFile([reports, ...this.addedReports.values()].flat());
    return finishRows(this.layout({ set, findings }), this.decorators);
  }

  /** The editor loses a click that arrives while it fetches the rows again, so that is kept rare. */
  private async drawIfChanged(): Promise<void> {
    const wanted = JSON.stringify(await this.buildRows());
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.changed.fire();
  }

  private follow({ set, reports }: Snapshot): void {
    const errors = reports
      .flatMap(({ findings }) => findings)
      .filter(({ severity }) => severity === 'error').length;
    const badge = { value: errors, tooltip: `${formatCount(errors, 'error')} in hooks` };
    this.view.badge = errors > 0 ? badge : undefined;
    this.view.description = set.context.agyVersion ? `agy ${set.context.agyVersion}` : '';
    void vscode.commands.executeCommand('setContext', 'hookbench.loaded', true);
    this.redraw();
  }

  private async toggle({ items }: vscode.TreeCheckboxChangeEvent<Row>): Promise<void> {
    // The click has changed the view by itself. If the edit is refused, the redraw takes that back.
    this.drawn = '';
    for (const [row, state] of items) {
      const verb = state === vscode.TreeItemCheckboxState.Checked ? 'enable' : 'disable';
      await vscode.commands.executeCommand(`hookbench.${verb}Hook`, row);
    }
    this.redraw();
  }
}
