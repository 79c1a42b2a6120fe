// VS Code forgets a row's children while it fetches them again, and drops any click on them in that
// time. This module tells a tree view the fewest rows that it must fetch again after a change.
import { isDeepStrictEqual } from 'node:util';

export interface RowSource<Row> {
  /** Builds the rows under `parent` as they are now, or the top rows. */
  getChildren(parent?: Row): Row[] | Promise<Row[]>;
  /** Unique in the tree, and the same for as long as the row stands for the same thing. */
  getId(row: Row): string;
  /** All that the view shows of the row itself, as plain data. */
  getAppearance(row: Row): unknown;
}

/**
 * The rows that a view has asked for. VS Code knows a row by its object, so a row keeps its object
 * and is updated in place. A command therefore gets current data even from a row that wasn't redrawn.
 */
export class ShownRows<Row extends object> {
  /** By parent row. The top rows are under `this`. */
  private readonly lists = new WeakMap<object, Row[]>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly source: RowSource<Row>) {}

  getChildren(parent?: Row): Row[] | Promise<Row[]> {
    return this.lists.get(parent ?? this) ?? this.enqueue(() => this.loadList(parent));
  }

  /**
   * Builds the shown rows again. The result is what `onDidChangeTreeData` should fire: the rows to
   * redraw, which may be none, or undefined when the list of top rows has changed.
   */
  update(): Promise<Row[] | undefined> {
    return this.enqueue(async () => (await this.updateList(undefined)) ?? undefined);
  }

  /** One job at a time, so that an update can't miss a list that is still being built. */
  private enqueue<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async loadList(parent: Row | undefined): Promise<Row[]> {
    const rows = this.lists.get(parent ?? this) ?? (await this.source.getChildren(parent));
    this.lists.set(parent ?? this, rows);
    return rows;
  }

  /** The rows to redraw below `parent`. Null if a child was added, removed or moved. */
  private async updateList(parent: Row | undefined): Promise<Row[] | null> {
    const { source } = this;
    const before = this.lists.get(parent ?? this);
    if (!before) return [];
    const byId = new Map(before.map((row) => [source.getId(row), row]));
    const changed: Row[] = [];
    const after: Row[] = [];
    for (const built of await source.getChildren(parent)) {
      const row = byId.get(source.getId(built));
      after.push(row ?? built);
      if (!row) continue;
      const looksSame = isDeepStrictEqual(source.getAppearance(row), source.getAppearance(built));
      Object.assign(row, built);
      const changedBelow = await this.updateList(row).catch(() => {
        // The view will ask for this list again, and show the error then.
        this.lists.delete(row);
        return null;
      });
      // Redrawing a row also redraws everything under it.
      changed.push(...(looksSame && changedBelow ? changedBelow : [row]));
    }
    this.lists.set(parent ?? this, after);
    const isSameList =
      after.length === before.length && after.every((row, index) => row === before[index]);
    return isSameList ? changed : null;
  }
}
