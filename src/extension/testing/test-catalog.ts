import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import {
  formatPath,
  getTestFolders,
  isUserTestFile,
  listTestFiles,
  loadTestFile,
  PathWatcher,
  type HookSet,
  type HookTest,
  type Position,
  type TestFile,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import type { Services } from '../services';

export interface Catalog {
  set: HookSet;
  files: TestFile[];
}

export function toVscodePosition({ line, column }: Position): vscode.Position {
  return new vscode.Position(line - 1, column - 1);
}

/** The test files on disk, kept in sync with their items in the Testing view. */
export class TestCatalog implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController('hookbench', 'Hook tests');
  private readonly changed = new vscode.EventEmitter<Catalog>();
  private readonly items = new WeakMap<HookTest, vscode.TestItem>();
  private readonly watcher: PathWatcher;
  private readonly listener: vscode.Disposable;
  private latest: Promise<Catalog> | null = null;

  readonly onDidChange = this.changed.event;

  constructor(private readonly services: Pick<Services, 'store'>) {
    const reload = (): void => void this.reload().catch(console.error);
    this.watcher = new PathWatcher(reload);
    this.listener = services.store.onDidChange(reload);
    this.controller.refreshHandler = async () => void (await this.reload());
  }

  async reload(): Promise<Catalog> {
    const loading = this.read();
    this.latest = loading;
    const catalog = await loading;
    this.show(catalog, this.latest === loading);
    return catalog;
  }

  getItem(test: HookTest): vscode.TestItem {
    const item = this.items.get(test);
    if (!item) throw new Error(`The test ${test.name} is not from this catalog`);
    return item;
  }

  dispose(): void {
    vscode.Disposable.from(this.controller, this.changed, this.watcher, this.listener).dispose();
  }

  private async read(): Promise<Catalog> {
    const { set } = await this.services.store.getSnapshot();
    const folders = getTestFolders(set);
    const paths = folders.flatMap(listTestFiles);
    this.watcher.watch([...folders, ...paths]);
    const context = this.services.store.getContext();
    return { set, files: await Promise.all(paths.map((path) => loadTestFile(path, context))) };
  }

  private show(catalog: Catalog, isLatest: boolean): void {
    this.controller.items.replace(
      catalog.files.map((file) => this.updateFileItem(file, catalog.set)),
    );
    if (isLatest) this.changed.fire(catalog);
  }

  /** Reuses existing items, because a run in progress reports its results on them. */
  private updateFileItem({ path, tests, error }: TestFile, { context }: HookSet): vscode.TestItem {
    const uri = vscode.Uri.file(path);
    const item =
      this.controller.items.get(path) ??
      this.controller.createTestItem(path, escapeLabel(basename(path)), uri);
    const showsFolder = context.workspaces.length > 1 || isUserTestFile(path, context);
    item.description = showsFolder ? escapeLabel(formatPath(dirname(path), context)) : undefined;
    item.error = error ? `Line ${error.line}: ${error.message}` : undefined;

    const uses = new Map<string, number>();
    const children = tests.map((test, index) => {
      uses.set(test.name, (uses.get(test.name) ?? 0) + 1);
      const id = `${JSON.stringify(test.name)}${uses.get(test.name)}`;
      const child =
        item.children.get(id) ?? this.controller.createTestItem(id, escapeLabel(test.name), uri);
      child.range = new vscode.Range(toVscodePosition(test), toVscodePosition(test.end));
      child.description = test.isTableLine ? String(test.expect.outcome) : test.event;
      child.sortText = String(index).padStart(6, '0');
      this.items.set(test, child);
      return child;
    });
    item.children.replace(children);
    return item;
  }
}
