import * as vscode from 'vscode';
import { escapeControlCharacters, quote, truncate } from '../../engine/index';
import type { EventFilter } from '../../engine/systems/antigravity/index';
import type { Services } from '../services';
import { ShownRows } from '../views/shown-rows';
import { OPEN_EVENT } from './event-commands';
import { EventsModel } from './events-model';
import type { EventsRow } from './rows';

const SHOW_MORE = 'hookbench.showOlderEvents';
/** The view polls while it is visible, since a file watcher stops if its folder is deleted and recreated. */
const POLL_MS = 1000;

export class EventsView implements vscode.Disposable {
  readonly model: EventsModel;
  private readonly changed = new vscode.EventEmitter<EventsRow[] | undefined>();
  private readonly rows = new ShownRows<EventsRow>({
    getChildren: (parent) => (parent ? this.model.getChildren(parent) : this.getTopRows()),
    getId: ({ id }) => id,
    getAppearance: ({ label, description, tooltip, icon }) => [label, description, tooltip, icon],
  });
  private readonly view: vscode.TreeView<EventsRow>;
  private readonly timer = setInterval(() => void this.poll().catch(console.error), POLL_MS);
  private shownFingerprint: string | null = null;
  private isPolling = false;

  constructor({ store, commands }: Services) {
    this.model = new EventsModel(store.getContext);
    this.view = vscode.window.createTreeView('hookbench.events', {
      showCollapseAll: true,
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getChildren: (parent?: EventsRow) => this.rows.getChildren(parent),
        getTreeItem: toTreeItem,
      },
    });
    commands.register(SHOW_MORE, (list: string) => {
      this.model.showMore(list);
      this.refresh();
    });
    commands.register('hookbench.showLifecycleEvents', () => this.showLifecycle(true));
    commands.register('hookbench.hideLifecycleEvents', () => this.showLifecycle(false));
  }

  refresh(): void {
    this.rows.update().then((changed) => {
      if (changed?.length !== 0) this.changed.fire(changed);
    }, console.error);
  }

  async setFilter(filter: EventFilter): Promise<void> {
    this.model.filter = filter;
    await vscode.commands.executeCommand(
      'setContext',
      'hookbench.eventsFiltered',
      this.model.isFiltered,
    );
    this.refresh();
  }

  dispose(): void {
    clearInterval(this.timer);
    vscode.Disposable.from(this.view, this.changed).dispose();
  }

  private async showLifecycle(isShown: boolean): Promise<void> {
    this.model.showLifecycle(isShown);
    await vscode.commands.executeCommand('setContext', 'hookbench.showsLifecycle', isShown);
    this.refresh();
  }

  private async getTopRows(): Promise<EventsRow[]> {
    this.shownFingerprint = await this.model.getFingerprint();
    const rows = await this.model.getChildren();
    const { event, tool, text } = this.model.filter;
    const filter = escapeControlCharacters(
      [text && quote(text), event, tool].filter(Boolean).join(' · '),
    );
    const hasConversations = rows.some(({ kind }) => kind === 'conversation');
    const emptyMessage = filter
      ? 'Nothing in this workspace matches the filter.'
      : 'This workspace has no conversations yet.';
    this.view.description = filter;
    this.view.message =
      hasConversations || (rows.length === 0 && !filter) ? undefined : emptyMessage;
    return rows;
  }

  private async poll(): Promise<void> {
    if (!this.view.visible || this.shownFingerprint === null || this.isPolling) return;
    this.isPolling = true;
    const current = await this.model.getFingerprint().finally(() => (this.isPolling = false));
    if (current === this.shownFingerprint) return;
    this.shownFingerprint = current;
    this.refresh();
  }
}

function toTreeItem(row: EventsRow): vscode.TreeItem {
  const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  const { kind, id, label, description, tooltip, icon } = row;
  const item = new vscode.TreeItem(
    escapeControlCharacters(label),
    kind === 'others' ? Collapsed : None,
  );
  if (kind === 'conversation') item.collapsibleState = row.isExpanded ? Expanded : Collapsed;
  if (kind === 'prompt' && row.children.length > 0) item.collapsibleState = Expanded;
  if (kind === 'event') item.command = { command: OPEN_EVENT, title: 'Open', arguments: [row] };
  if (kind === 'more') item.command = { command: SHOW_MORE, title: label, arguments: [row.list] };
  return {
    ...item,
    id,
    description: escapeControlCharacters(description.join(' · ')),
    tooltip:
      tooltip
        .filter(Boolean)
        .map((line) => escapeControlCharacters(truncate(line, 500)))
        .join('\n') || label,
    iconPath: new vscode.ThemeIcon(
      icon.name,
      icon.color ? new vscode.ThemeColor(icon.color) : undefined,
    ),
    contextValue: kind,
    accessibilityInformation: {
      label: escapeControlCharacters([label, ...description].join(', ')),
    },
  };
}
