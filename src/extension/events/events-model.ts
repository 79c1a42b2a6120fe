import type { Context } from '../../engine/index';
import {
  ConversationCatalog,
  fitsFilter,
  newestEvents,
  type Conversation,
  type EventFilter,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';
import {
  conversationRow,
  eventRow,
  moreRow,
  OTHERS,
  othersRow,
  skippedRow,
  type EventsRow,
} from './rows';

const PAGE = { conversations: 50, events: 100 };
const TOP = 'top';

/** The Events view as plain data. It reads only the rows that are asked for, a page at a time. */
export class EventsModel {
  private source: { workspaces: string; catalog: ConversationCatalog } | null = null;
  private activeFilter: EventFilter = {};
  private readonly pages = new Map<string, number>();
  /** Whether a conversation, in a given state, has an event that fits the filter. */
  private fitting = new Map<string, boolean>();

  constructor(readonly context: () => Context) {}

  get catalog(): ConversationCatalog {
    const context = this.context();
    const workspaces = context.workspaces.join('\n');
    if (this.source?.workspaces !== workspaces)
      this.source = { workspaces, catalog: new ConversationCatalog(context) };
    return this.source.catalog;
  }

  get filter(): EventFilter {
    return this.activeFilter;
  }

  set filter(filter: EventFilter) {
    [this.activeFilter, this.fitting] = [filter, new Map()];
    this.pages.clear();
  }

  get isFiltered(): boolean {
    return Object.values(this.filter).some(Boolean);
  }

  /** Differs whenever the rows may. It opens no file. */
  async fingerprint(): Promise<string> {
    return [...this.context().workspaces, ...(await this.catalog.list()).map(stateOf)].join('\n');
  }

  showMore(list: string): void {
    this.pages.set(list, this.pagesOf(list) + 1);
  }

  async children(parent?: EventsRow): Promise<EventsRow[]> {
    if (parent?.kind === 'conversation') return this.eventRows(parent.id, parent.conversation);
    if (parent && parent.kind !== OTHERS) return [];
    const all = await this.catalog.listTitled();
    const others = all.filter(({ isInWorkspace }) => !isInWorkspace);
    if (parent) return this.conversationRows(OTHERS, others);
    const own = await this.conversationRows(
      TOP,
      all.filter(({ isInWorkspace }) => isInWorkspace),
    );
    return others.length > 0 ? [...own, othersRow(others.length)] : own;
  }

  private pagesOf(list: string): number {
    return this.pages.get(list) ?? 1;
  }

  private async conversationRows(list: string, all: TitledConversation[]): Promise<EventsRow[]> {
    const rows: EventsRow[] = [];
    for (const conversation of all) {
      if (rows.length === this.pagesOf(list) * PAGE.conversations) return [...rows, moreRow(list)];
      if (!(await this.fits(conversation))) continue;
      const isNewest = list === TOP && rows.length === 0;
      rows.push(conversationRow(conversation, isNewest && conversation.recordings.length > 0));
    }
    return rows;
  }

  private async fits(conversation: Conversation): Promise<boolean> {
    if (!this.isFiltered) return true;
    const { filter, fitting } = this;
    const state = stateOf(conversation);
    if (!fitting.has(state)) {
      const newest = await newestEvents(
        conversation,
        this.context(),
        1,
        (past) => past.kind === 'event' && fitsFilter(past.event, filter),
      );
      fitting.set(state, newest.length > 0);
    }
    return fitting.get(state) ?? false;
  }

  private async eventRows(list: string, conversation: Conversation): Promise<EventsRow[]> {
    const [context, { filter }] = [this.context(), this];
    const limit = this.pagesOf(list) * PAGE.events;
    const newest = await newestEvents(
      conversation,
      context,
      limit + 1,
      (past) => past.kind === 'skipped' || fitsFilter(past.event, filter),
    );
    const rows = newest
      .slice(0, limit)
      .map(({ key, past }) =>
        past.kind === 'skipped'
          ? skippedRow(`${list} ${key}`, past.note)
          : eventRow(`${list} ${key}`, past, context),
      );
    return newest.length > limit ? [...rows, moreRow(list)] : rows;
  }
}

function stateOf({ id, lastActiveMs, recordings }: Conversation): string {
  return `${id} ${lastActiveMs} ${recordings.length}`;
}
