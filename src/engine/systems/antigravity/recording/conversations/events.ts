// Reads a conversation's events, and works out what the hooks did with each call at the time.
import type { Context } from '../../../../model/context';
import {
  isNote,
  toSourcedEvent,
  type PastVerdict,
  type SourcedEvent,
} from '../../../../model/event';
import type { Note } from '../../../../model/trace';
import { toOneLine } from '../../../../replay/event-summary';
import type { JsonObject } from '../../../../text/json';
import { getToolCall, summarizePayload } from '../../payloads';
import { EventStore, type RecordedEvent } from '../store/store';
import { rebuildEvents } from '../transcripts/rebuild';
import type { Conversation } from './catalog';

/** The event that can block a tool call. A conversation's replay runs only this one unless asked. */
export const PRE_TOOL_USE = 'PreToolUse';

const ALLOWED: PastVerdict = { stopped: false, message: null, isInferred: false };
/** The call never ran. A hook may have stopped it, or the user may have refused it. */
const NEVER_RAN: PastVerdict = { stopped: true, message: null, isInferred: true };

/** A conversation's events in order: its recordings, or else those rebuilt from its transcript. */
export async function* readConversationEvents(
  conversation: Conversation,
  context: Context,
  { withVerdicts = true } = {},
): AsyncGenerator<SourcedEvent | Note> {
  const { recordings, transcript } = conversation;
  if (recordings.length === 0 && transcript) return yield* rebuildEvents(transcript, context);

  const verdicts = withVerdicts ? await inferVerdicts(conversation, context) : null;
  for await (const read of new EventStore(context).readAll(recordings)) {
    if (isNote(read)) {
      yield read;
      continue;
    }
    const key = read.event.name === PRE_TOOL_USE ? getCallKey(read.event.payload) : null;
    yield { ...toRecordedSource(read), verdict: (key !== null && verdicts?.get(key)) || null };
  }
}

/** The newest `limit` items that `isWanted` accepts. Their keys don't change as events are added. */
export async function readNewestEvents(
  { recordings, transcript }: Conversation,
  context: Context,
  limit: number,
  isWanted: (item: SourcedEvent | Note) => boolean,
): Promise<{ key: string; item: SourcedEvent | Note }[]> {
  const found: { key: string; item: SourcedEvent | Note }[] = [];
  if (recordings.length === 0 && transcript) {
    let position = 0;
    for await (const item of rebuildEvents(transcript, context)) {
      const key = isNote(item) ? item.text + found.length : String(position++);
      if (isWanted(item) && found.push({ key, item }) > 2 * limit) found.splice(0, limit);
    }
    return found.slice(-limit).reverse();
  }
  for await (const read of new EventStore(context).readAll(recordings.toReversed())) {
    const [key, item] = isNote(read) ? [read.text, read] : [read.id, toRecordedSource(read)];
    if (isWanted(item) && found.push({ key, item }) === limit) break;
  }
  return found;
}

function toRecordedSource({ event, receivedAt }: RecordedEvent): SourcedEvent {
  return toSourcedEvent(event, receivedAt);
}

/**
 * Recordings don't hold verdicts, so they are inferred. A PostToolUse shows that a call ran, and
 * the transcript shows why one didn't.
 */
async function inferVerdicts(
  { recordings, transcript }: Conversation,
  context: Context,
): Promise<Map<string, PastVerdict | null>> {
  const verdicts = new Map<string, PastVerdict | null>();
  const pending = new Set<string>();
  const details = new Map<string, string>();
  for await (const read of new EventStore(context).readAll(recordings)) {
    if (isNote(read)) {
      // The damaged record may be a pending call's PostToolUse, so nothing can be inferred for them.
      pending.clear();
      continue;
    }
    const key = getCallKey(read.event.payload);
    const { detail } = summarizePayload(read.event.payload);
    if (key === null) {
      pending.forEach((call) => verdicts.set(call, NEVER_RAN));
      pending.clear();
    } else if (read.event.name === 'PostToolUse') {
      pending.delete(key);
      details.delete(key);
      verdicts.set(key, ALLOWED);
    } else if (!verdicts.has(key)) {
      pending.add(key);
      details.set(key, toOneLine(detail));
      verdicts.set(key, null);
    }
  }
  if (!transcript || details.size === 0) return verdicts;
  for await (const item of rebuildEvents(transcript, context)) {
    if (isNote(item) || !item.verdict) continue;
    const key = getCallKey(item.event.payload);
    const { detail } = summarizePayload(item.event.payload);
    // A rebuilt step index is an estimate, so the call's main argument must match too.
    if (key !== null && details.get(key) === toOneLine(detail)) verdicts.set(key, item.verdict);
  }
  return verdicts;
}

/** The same for the events before and after one tool call. Null for any other event. */
function getCallKey(payload: JsonObject): string | null {
  const call = getToolCall(payload);
  return call && typeof payload.stepIdx === 'number' ? `${payload.stepIdx} ${call.name}` : null;
}
