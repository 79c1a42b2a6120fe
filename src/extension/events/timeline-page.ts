// Chooses the newest items of a conversation that the Events view shows, and counts the matches.
import type { Context, Turn } from '../../engine/index';
import {
  containsText,
  matchesFilter,
  readTimeline,
  type Conversation,
  type EventFilter,
  type TimelineItem,
} from '../../engine/systems/antigravity/index';

export interface ViewOptions {
  filter: EventFilter;
  showsLifecycle: boolean;
}

/** A prompt is an entry of its own, so that it is listed even if none of its events is. */
export interface PageEntry {
  item: TimelineItem | { kind: 'prompt' };
  turn: Turn | undefined;
}

export interface TimelinePage {
  /** Newest first. */
  entries: PageEntry[];
  hasOlder: boolean;
  /** With a filter: how many prompts, calls and events match it in the whole conversation. */
  matches: number;
}

export function isActive(filter: EventFilter): boolean {
  return Object.values(filter).some(Boolean);
}

export async function readPage(
  conversation: Conversation,
  context: Context,
  options: ViewOptions,
  limit: number,
): Promise<TimelinePage> {
  const { filter } = options;
  const entries: PageEntry[] = [];
  let [total, matches] = [0, 0];
  let turn: Turn | undefined;
  const add = (item: PageEntry['item']): void => {
    total++;
    if (item.kind !== 'skipped') matches++;
    if (entries.push({ item, turn }) > 2 * limit) entries.splice(0, limit);
  };
  const newestCalls = isActive(filter) ? Infinity : limit;
  for await (const item of readTimeline(conversation, context, newestCalls)) {
    if (item.kind !== 'skipped' && item.source.turn !== turn) {
      turn = item.source.turn;
      if (turn?.prompt && isPromptShown(turn.prompt, filter)) add({ kind: 'prompt' });
    }
    if (isShown(item, options)) add(item);
  }
  return { entries: entries.slice(-limit).reverse(), hasOlder: total > limit, matches };
}

function isPromptShown(prompt: string, { event, tool, text = '' }: EventFilter): boolean {
  return !event && !tool && containsText(prompt, text.toLowerCase());
}

function isShown(item: TimelineItem, { filter, showsLifecycle }: ViewOptions): boolean {
  if (item.kind === 'skipped') return true;
  const { name, payload } = item.source.event;
  if (item.kind === 'event' && !showsLifecycle && !filter.event) return false;
  if (!matchesFilter(item.source.event, { ...filter, text: undefined })) return false;
  // Every payload repeats the prompt and the workspace, which would make every row match.
  const { toolCall = null, error = null, terminationReason = null } = payload;
  const own = item.kind === 'call' ? [item.status, item.message] : [name, error, terminationReason];
  return !filter.text || containsText([toolCall, ...own], filter.text.toLowerCase());
}
