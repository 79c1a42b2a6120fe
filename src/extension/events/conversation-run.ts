// Replays a conversation for the editor, and keeps a bounded number of rows and traces.
import {
  isNote,
  isSameEvent,
  ReplaySession,
  type EventId,
  type HookSet,
  type Note,
  type Trace,
} from '../../engine/index';
import {
  openConversation,
  StoppedCalls,
  Summarizer,
  addSourceNotes,
  getActions,
  keepSourceNotes,
  type ConversationSummary,
  type SummaryRow,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';

export interface ConversationRun {
  conversation: TitledConversation;
  summary: ConversationSummary;
  /** The first of the replayed events. */
  rows: SummaryRow[];
  /** By a row's index. A very long conversation keeps only some. */
  traces: Map<number, Trace>;
  notes: Note[];
}

interface RunOptions {
  events: readonly EventId[];
  dryRun: boolean;
  signal: AbortSignal;
  onReplayed?(row: SummaryRow): void;
}

export const MAX_ROWS = 500;
/** In characters. Half is reserved for the calls that differ, which may come last. */
const MAX_TRACES_LENGTH = 32 * 1024 * 1024;

export async function runConversation(
  set: HookSet,
  conversation: TitledConversation,
  { events, dryRun, signal, onReplayed }: RunOptions,
): Promise<ConversationRun> {
  const opened = await openConversation(conversation, set.context);
  const stopped = new StoppedCalls();
  const session = new ReplaySession(set, { dryRun, signal });
  const summarizer = new Summarizer(set, events, opened.notes);
  const kept: Omit<ConversationRun, 'summary'> = {
    conversation,
    rows: [],
    traces: new Map(),
    notes: [],
  };
  let keptLength = 0;
  try {
    for await (const item of opened.items) {
      signal.throwIfAborted();
      if (isNote(item)) {
        summarizer.addSkipped();
        if (kept.notes.length < MAX_ROWS) kept.notes.push(item);
        continue;
      }
      if (!events.some((event) => isSameEvent(event, item.event))) continue;
      if (stopped.prevents(item.event)) {
        summarizer.addPrevented();
        continue;
      }
      const trace = addSourceNotes(await session.replay(item.event), item);
      stopped.add(item.event, trace.outcome);
      const row = summarizer.add(item, trace);
      onReplayed?.(row);
      if (row.index < MAX_ROWS) kept.rows.push(row);
      const differs = row.change !== null && row.change !== 'incomplete';
      const isListed = row.change !== null || getActions(trace).length > 0 || row.index < MAX_ROWS;
      if (dryRun || !isListed || keptLength > MAX_TRACES_LENGTH / (differs ? 1 : 2)) continue;
      keptLength += JSON.stringify(trace).length;
      kept.traces.set(row.index, {
        ...trace,
        notes: [...keepSourceNotes(opened.notes), ...trace.notes],
      });
    }
  } finally {
    await session.close();
  }
  return { ...kept, summary: summarizer.getSummary() };
}
