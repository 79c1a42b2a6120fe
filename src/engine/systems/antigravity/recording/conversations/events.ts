// Reads a conversation's events, and works out what the hooks did with each call at the time.
import { setImmediate } from 'node:timers/promises';
import type { Context } from '../../../../model/context';
import {
  isNote,
  toSourcedEvent,
  type PastVerdict,
  type SourcedEvent,
  type Turn,
} from '../../../../model/event';
import { createNote, type Note } from '../../../../model/trace';
import type { JsonObject } from '../../../../text/json';
import { getToolCall } from '../../payloads';
import { EventStore, FILES_PER_TICK, type RecordedEvent } from '../store/store';
import { rebuildEvents } from '../transcripts/rebuild';
import type { Conversation } from './catalog';
import { getEventKey, getSteps, pairEvents, type EventKey } from './merge';
import { describeOrigin, findOrigin, moveToWorkspace, readRecordedRoots } from './origin';
import { addTurns } from './turns';

/** The event that can block a tool call. A conversation's replay runs only this one unless asked. */
export const PRE_TOOL_USE = 'PreToolUse';

const ALLOWED: PastVerdict = { stopped: false, isRefused: false, message: null, isInferred: false };
/** The call never ran. A hook may have stopped it, or the user may have refused it. */
const NEVER_RAN: PastVerdict = { ...ALLOWED, stopped: true, isInferred: true };
/** A conversation's first call comes after the prompt and the model's reply. */
const FIRST_CALL_STEP = 2;
const BEGAN_LATE = createNote(
  'warning',
  'began-late',
  'The recording lacks the start of this conversation, and no transcript of it was found.',
);

export interface OpenedConversation {
  items: AsyncIterable<SourcedEvent | Note>;
  /** Notes on the conversation as a whole. With a warning, the comparison is only partial. */
  notes: Note[];
}

/** A conversation's events, ready to replay in this workspace. */
export async function openConversation(
  conversation: Conversation,
  context: Context,
  { keepsPaths = false } = {},
): Promise<OpenedConversation> {
  const origin = await findOrigin(conversation, context);
  async function* readItems(): AsyncGenerator<SourcedEvent | Note> {
    for await (const item of readConversationEvents(conversation, context)) {
      if (isNote(item) || !origin || keepsPaths) yield item;
      else yield { ...item, event: moveToWorkspace(item.event, origin, context) };
    }
  }
  const notes = origin ? [describeOrigin(origin, !keepsPaths)] : [];
  if (await lacksStart(conversation, context)) notes.push(BEGAN_LATE);
  return { items: readItems(), notes };
}

async function lacksStart(
  { recordings, transcript }: Conversation,
  context: Context,
): Promise<boolean> {
  if (transcript) return false;
  for await (const read of new EventStore(context).readAll(recordings)) {
    if (!isNote(read)) return (getEventKey(read.event).step ?? Infinity) > FIRST_CALL_STEP;
  }
  return false;
}

/** A conversation's events in order: each as recorded, or else as rebuilt from its transcript. */
export function readConversationEvents(
  conversation: Conversation,
  context: Context,
): AsyncGenerator<SourcedEvent | Note> {
  return addTurns(mergeSources(conversation, context));
}

async function* mergeSources(
  conversation: Conversation,
  context: Context,
): AsyncGenerator<SourcedEvent | Note> {
  const { recordings, transcript } = conversation;
  if (recordings.length === 0 && transcript) return yield* rebuildEvents(transcript, context);

  const store = new EventStore(context);
  const recorded = await indexRecordings(conversation, store);
  const roots = await readRecordedRoots(conversation, context);
  const rebuild = (): AsyncIterable<SourcedEvent | Note> | [] =>
    transcript
      ? rebuildEvents(transcript, roots.length > 0 ? { ...context, workspaces: roots } : context)
      : [];
  const rebuilt: IndexedEvent[] = [];
  for await (const item of rebuild()) {
    if (isNote(item)) continue;
    rebuilt.push({ ...getEventKey(item.event), verdict: item.verdict, turn: item.turn });
  }
  const pairs = pairEvents(recorded, rebuilt);
  const recordedAs = new Map([...pairs].map(([from, to]) => [to, from]));
  const [recordedSteps, rebuiltSteps] = [getSteps(recorded, Infinity), getSteps(rebuilt, 0)];

  let next = 0;
  async function* readRecordings(isDue: () => boolean): AsyncGenerator<SourcedEvent | Note> {
    for (; next < recordings.length && isDue(); next++) {
      const entry = recordings[next];
      const read = entry && (await store.read(entry));
      if (!read) continue;
      const pair = rebuilt[pairs.get(next) ?? -1];
      const verdict = chooseVerdict(recorded[next], pair);
      yield isNote(read) ? read : { ...toRecordedSource(read), verdict, turn: pair?.turn };
    }
  }
  let position = 0;
  for await (const item of rebuild()) {
    if (isNote(item)) {
      yield item;
      continue;
    }
    const [pair, step = Infinity] = [recordedAs.get(position), rebuiltSteps[position++]];
    if (pair !== undefined) {
      yield* readRecordings(() => next <= pair);
      continue;
    }
    yield* readRecordings(() => !pairs.has(next) && (recordedSteps[next] ?? 0) < step);
    yield item;
  }
  yield* readRecordings(() => true);
}

/** The newest `limit` recorded events that can be read, newest first. */
export async function readNewestEvents(
  { recordings }: Conversation,
  context: Context,
  limit: number,
): Promise<SourcedEvent[]> {
  const found: SourcedEvent[] = [];
  for await (const read of new EventStore(context).readAll(recordings.toReversed())) {
    if (!isNote(read) && found.push(toRecordedSource(read)) === limit) break;
  }
  return found;
}

function toRecordedSource({ event, receivedAt }: RecordedEvent): SourcedEvent {
  return toSourcedEvent(event, receivedAt);
}

interface IndexedEvent extends EventKey {
  verdict: PastVerdict | null;
  turn?: Turn | undefined;
}

/**
 * One item for each recording. Recordings don't hold verdicts, so they are inferred: a PostToolUse
 * shows that a call ran.
 */
async function indexRecordings(
  { recordings }: Conversation,
  store: EventStore,
): Promise<IndexedEvent[]> {
  const all: IndexedEvent[] = [];
  const calls = new Map<string, IndexedEvent>();
  const pending = new Set<IndexedEvent>();
  for (const entry of recordings) {
    // Reading is synchronous, so a long conversation would otherwise freeze the editor.
    if (all.length % FILES_PER_TICK === 0) await setImmediate();
    const read = await store.read(entry);
    if (!read || isNote(read)) {
      all.push({ signature: '', step: null, verdict: null });
      // The damaged record may be a pending call's PostToolUse, so nothing can be inferred for them.
      pending.clear();
      continue;
    }
    const indexed: IndexedEvent = { ...getEventKey(read.event), verdict: null };
    all.push(indexed);
    const key = getCallKey(read.event.payload);
    if (key === null) {
      for (const call of pending) call.verdict = NEVER_RAN;
      pending.clear();
    } else if (read.event.name === PRE_TOOL_USE) {
      calls.set(key, indexed);
      pending.add(indexed);
    } else {
      const call = calls.get(key);
      if (!call) continue;
      call.verdict = ALLOWED;
      pending.delete(call);
    }
  }
  return all;
}

/** The transcript says why a call didn't run, but can't overrule a recording which shows that it did. */
function chooseVerdict(recorded?: IndexedEvent, rebuilt?: IndexedEvent): PastVerdict | null {
  if (recorded?.verdict === ALLOWED && rebuilt?.verdict?.stopped) return ALLOWED;
  return rebuilt?.verdict ?? recorded?.verdict ?? null;
}

/** The same for the events before and after one tool call. Null for any other event. */
function getCallKey(payload: JsonObject): string | null {
  const call = getToolCall(payload);
  return call && typeof payload.stepIdx === 'number' ? `${payload.stepIdx} ${call.name}` : null;
}
