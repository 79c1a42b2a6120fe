import { isNote, type Context } from '../../engine/index';
import {
  ConversationCatalog,
  matchesFilter,
  readNewestEvents,
  type Conversation,
  type EventFilter,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';
import {
  createConversationRow,
  createEventRow,
  createMoreRow,
  OTHERS,
  createOthersRow,
  createSkippedRow,
  type EventsRow,
} from './rows';

const PAGE_SIZE = { conversations: 50, events: 100 };
const TOP = 'top';

/** The Events view as plain data. It reads only the rows that are asked for, a page at a time. */
export class EventsModel {
  private source: { workspaces: string; catalog: ConversationCatalog } | null = null;
  private activeFilter: EventFilter = {};
  private readonly pages = new Map<string, number>();
  /** Whether a conversation, in a given state, has an event that matches the filter. */
  private matchCache = new Map<string, boolean>();

  constructor(readonly getContext: () => Context) {}

  get catalog(): ConversationCatalog {
    const context = this.getContext();
    const workspaces = context.workspaces.join('\n');
    if (this.source?.workspaces !== workspaces)
      this.source = { workspaces, catalog: new ConversationCatalog(context) };
    return this.source.catalog;
  }

  get filter(): EventFilter {
    return this.activeFilter;
  }

  set filter(filter: EventFilter) {
    [this.activeFilter, this.matchCache] = [filter, new Map()];
    this.pages.clear();
  }

  get isFiltered(): boolean {
    return Object.values(this.filter).some(Boolean);
  }

  /** Changes whenever the rows may have changed. It opens no file. */
  async getFingerprint(): Promise<string> {
    return [...this.getContext().workspaces, ...(await this.catalog.list()).map(getStateKey)].join(
      '\n',
    );
  }

  showMore(list: string): void {
    this.pages.set(list, this.getPageCount(list) + 1);
  }

  async getChildren(parent?: EventsRow): Promise<EventsRow[]> {
    if (parent?.kind === 'conversation') return this.getEventRows(parent.id, parent.conversation);
    if (parent && parent.kind !== OTHERS) return [];
    const all = await this.catalog.listTitled();
    const others = all.filter(({ isInWorkspace }) => !isInWorkspace);
    if (parent) return this.getConversationRows(OTHERS, others);
    const own = await this.getConversationRows(
      TOP,
      all.filter(({ isInWorkspace }) => isInWorkspace),
    );
    return others.length > 0 ? [...own, createOthersRow(others.length)] : own;
  }

  private getPageCount(list: string): number {
    return this.pages.get(list) ?? 1;
  }

  private async getConversationRows(list: string, all: TitledConversation[]): Promise<EventsRow[]> {
    const rows: EventsRow[] = [];
    for (const conversation of all) {
      if (rows.length === this.getPageCount(list) * PAGE_SIZE.conversations)
        return [...rows, createMoreRow(list)];
      if (!(await this.hasMatch(conversation))) continue;
      const isNewest = list === TOP && rows.length === 0;
      rows.push(
        createConversationRow(conversation, isNewest && conversation.recordings.length > 0),
      );
    }
    return rows;
  }

  private async hasMatch(conversation: Conversation): Promise<boolean> {
    if (!this.isFiltered) return true;
    const { filter, matchCache } = this;
    const state = getStateKey(conversation);
    if (!matchCache.has(state)) {
      const newest = await readNewestEvents(
        conversation,
        this.getContext(),
        1,
        (item) => !isNote(item) && matchesFilter(item.event, filter),
      );
      matchCache.set(state, newest.length > 0);
    }
    return matchCache.get(state) ?? false;
  }

  private async getEventRows(list: string, conversation: Conversation): Promise<EventsRow[]> {
    const [context, { filter }] = [this.getContext(), this];
    const limit = this.getPageCount(list) * PAGE_SIZE.events;
    const newest = await readNewestEvents(
      conversation,
      context,
      limit + 1,
      (item) => isNote(item) || matchesFilter(item.event, filter),
    );
    const rows = newest
      .slice(0, limit)
      .map(({ key, item }) =>
        isNote(item)
          ? createSkippedRow(`${list} ${key}`, item.text)
          : createEventRow(`${list} ${key}`, item, conversation, context),
      );
    return newest.length > limit ? [...rows, createMoreRow(list)] : rows;
  }
}

function getStateKey({ id, lastActiveMs, recordings }: Conversation): string {
  return `${id} ${lastActiveMs} ${recordings.length}`;
}
