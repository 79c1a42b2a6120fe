import { toOneLine, type Context, type Turn } from '../../engine/index';
import {
  ConversationCatalog,
  type Conversation,
  type EventFilter,
  type TimelineItem,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';
import {
  createConversationRow,
  createEventRow,
  createMoreRow,
  OTHERS,
  createOthersRow,
  createPromptRow,
  createSkippedRow,
  type EventsRow,
} from './rows';
import { isActive, readPage, type ViewOptions } from './timeline-page';

const PAGE_SIZE = { conversations: 50, events: 100 };
const TOP = 'top';

/** The Events view as plain data. It reads only the rows that are asked for, a page at a time. */
export class EventsModel {
  private source: { workspaces: string; catalog: ConversationCatalog } | null = null;
  private options: ViewOptions = { filter: {}, showsLifecycle: false };
  private readonly pages = new Map<string, number>();
  /** How many rows of a conversation, in a given state, match the filter. */
  private matchCache = new Map<string, number>();

  constructor(readonly getContext: () => Context) {}

  get catalog(): ConversationCatalog {
    const context = this.getContext();
    const workspaces = context.workspaces.join('\n');
    if (this.source?.workspaces !== workspaces)
      this.source = { workspaces, catalog: new ConversationCatalog(context) };
    return this.source.catalog;
  }

  get filter(): EventFilter {
    return this.options.filter;
  }

  set filter(filter: EventFilter) {
    [this.options, this.matchCache] = [{ ...this.options, filter }, new Map()];
    this.pages.clear();
  }

  get isFiltered(): boolean {
    return isActive(this.filter);
  }

  showLifecycle(showsLifecycle: boolean): void {
    [this.options, this.matchCache] = [{ ...this.options, showsLifecycle }, new Map()];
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
    if (parent?.kind === 'prompt') return parent.children;
    if (parent && parent.kind !== OTHERS) return [];
    const all = await this.catalog.listTitled();
    const others = all.filter(({ isInWorkspace }) => !isInWorkspace);
    if (parent) return this.getConversationRows(OTHERS, others);
    const own = await this.getConversationRows(
      TOP,
      all.filter(({ isInWorkspace }) => isInWorkspace),
    );
    // Only one page is searched for the count, since the machine may have thousands.
    const searched = this.isFiltered ? others.slice(0, PAGE_SIZE.conversations) : others;
    const isCut = searched.length < others.length;
    let count = 0;
    for (const conversation of searched) if ((await this.countMatches(conversation)) !== 0) count++;
    return count > 0 || isCut ? [...own, createOthersRow(count, isCut)] : own;
  }

  private getPageCount(list: string): number {
    return this.pages.get(list) ?? 1;
  }

  private async getConversationRows(list: string, all: TitledConversation[]): Promise<EventsRow[]> {
    const rows: EventsRow[] = [];
    for (const conversation of all) {
      if (rows.length === this.getPageCount(list) * PAGE_SIZE.conversations)
        return [...rows, createMoreRow(list)];
      const matches = await this.countMatches(conversation);
      if (matches === 0) continue;
      const isNewest = list === TOP && rows.length === 0;
      const isExpanded = isNewest && conversation.recordings.length > 0;
      rows.push(createConversationRow(conversation, isExpanded, matches));
    }
    return rows;
  }

  /** Null without a filter. */
  private async countMatches(conversation: Conversation): Promise<number | null> {
    if (!this.isFiltered) return null;
    const { options, matchCache } = this;
    const state = getStateKey(conversation);
    const matches =
      matchCache.get(state) ??
      (await readPage(conversation, this.getContext(), options, 1)).matches;
    matchCache.set(state, matches);
    return matches;
  }

  private async getEventRows(list: string, conversation: TitledConversation): Promise<EventsRow[]> {
    const context = this.getContext();
    const limit = this.getPageCount(list) * PAGE_SIZE.events;
    const { entries, hasOlder } = await readPage(conversation, context, this.options, limit);
    const createId = createIdFactory(list);
    const turns = new Map<Turn | undefined, EventsRow[]>();
    // Oldest first, so that a new row never takes the id of one that is shown.
    for (const { item, turn } of entries.toReversed()) {
      const rows = turns.get(turn) ?? [];
      turns.set(turn, rows);
      if (item.kind === 'prompt') continue;
      const id = createId(getItemKey(item));
      rows.push(
        item.kind === 'skipped'
          ? createSkippedRow(id, item.note.text)
          : createEventRow(id, item, conversation, context),
      );
    }
    const groups = [...turns].map(([turn, rows], at) => {
      rows.reverse();
      if (!turn?.prompt) return rows;
      const prompt = toOneLine(turn.prompt);
      // The conversation's own row already shows its only prompt.
      if (turns.size === 1 && rows.length > 0 && prompt === conversation.title) return rows;
      const isCut = at === 0 && hasOlder && entries.at(-1)?.item.kind !== 'prompt';
      return [createPromptRow(createId(`prompt ${prompt}`), turn.prompt, rows, isCut)];
    });
    return [...groups.reverse().flat(), ...(hasOlder ? [createMoreRow(list)] : [])];
  }
}

/** Numbers the keys that repeat, since a view's ids must be unique. */
function createIdFactory(list: string): (key: string) => string {
  const uses = new Map<string, number>();
  return (key) => {
    uses.set(key, (uses.get(key) ?? 0) + 1);
    return `${list} ${key} ${uses.get(key)}`;
  };
}

function getItemKey(item: TimelineItem): string {
  if (item.kind === 'skipped') return item.note.text;
  const { event, at } = item.source;
  const { stepIdx, initialNumSteps } = event.payload;
  return JSON.stringify([item.kind, event.name, stepIdx ?? initialNumSteps, at]);
}

function getStateKey({ id, lastActiveMs, recordings }: Conversation): string {
  return `${id} ${lastActiveMs} ${recordings.length}`;
}
