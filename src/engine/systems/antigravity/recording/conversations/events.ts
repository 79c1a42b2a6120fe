import type { Context } from '../../../../model/context';
import type { PastVerdict, Skipped, SourcedEvent } from '../../../../model/event';
import type { HookEvent } from '../../../../model/trace';
import { toOneLine } from '../../../../replay/event-summary';
import type { JsonObject } from '../../../../text/json';
import { summarizePayload } from '../../payload-summary';
import { getToolCall } from '../../payloads';
import { EventStore, type RecordedEvent } from '../store/store';
import { rebuildEvents } from '../transcripts/rebuild';
import type { Conversation } from './catalog';

/** The event that can block a tool call. A conversation's replay runs only this one unless asked. */
export const PRE_TOOL_USE = 'PreToolUse';

const ALLOWED: PastVerdict = { stopped: false, message: null, isInferred: false };
/** It did not run, which a hook or the user may have decided. */
const NEVER_RAN: PastVerdict = { stopped: true, message: null, isInferred: true };

/** A conversation's events in order: its recordings, or else what its transcript tells. */
export async function* readConversationEvents(
  conversation: Conversation,
  context: Context,
  { withVerdicts = true } = {},
): AsyncGenerator<SourcedEvent | Skipped> {
  const { recordings, transcript } = conversation;
  if (recordings.length === 0 && transcript) return yield* rebuildEvents(transcript, context);

  const verdicts = withVerdicts ? await inferVerdicts(conversation, context) : null;
  for await (const read of new EventStore(context).readAll(recordings)) {
    if (read.kind === 'skipped') {
      yield read;
      continue;
    }
    const key = read.event.name === PRE_TOOL_USE ? getCallKey(read.event.payload) : null;
    yield { ...fromRecording(read), verdict: (key !== null && verdicts?.get(key)) || null };
  }
}

/** The last `limit` that are wanted, newest first. A key stays the same as the conversation grows. */
export async function readNewestEvents(
  { recordings, transcript }: Conversation,
  context: Context,
  limit: number,
  isWanted: (past: SourcedEvent | Skipped) => boolean,
): Promise<{ key: string; past: SourcedEvent | Skipped }[]> {
  const found: { key: string; past: SourcedEvent | Skipped }[] = [];
  if (recordings.length === 0 && transcript) {
    let position = 0;
    for await (const past of rebuildEvents(transcript, context)) {
      const key = past.kind === 'skipped' ? past.note + found.length : String(position++);
      if (isWanted(past) && found.push({ key, past }) > 2 * limit) found.splice(0, limit);
    }
    return found.slice(-limit).reverse();
  }
  for await (const read of new EventStore(context).readAll(recordings.toReversed())) {
    const [key, past] =
      read.kind === 'skipped' ? [read.note, read] : [read.id, fromRecording(read)];
    if (isWanted(past) && found.push({ key, past }) === limit) break;
  }
  return found;
}

function fromRecording({ event, receivedAt }: RecordedEvent): SourcedEvent {
  return toSourcedEvent(event, receivedAt);
}

/** An event as the host sent it, of which nothing more is known. */
export function toSourcedEvent(event: HookEvent, at: string | null = null): SourcedEvent {
  return { kind: 'event', event, at, rebuilt: false, incomplete: false, verdict: null };
}

/** No payload holds a verdict. A call that ran has an event after it; the transcript has the rest. */
async function inferVerdicts(
  { recordings, transcript }: Conversation,
  context: Context,
): Promise<Map<string, PastVerdict | null>> {
  const verdicts = new Map<string, PastVerdict | null>();
  const pending = new Set<string>();
  const details = new Map<string, string>();
  for await (const read of new EventStore(context).readAll(recordings)) {
    if (read.kind === 'skipped') {
      // The lost record may be the one that showed a call to have run.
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
  for await (const past of rebuildEvents(transcript, context)) {
    if (past.kind === 'skipped' || !past.verdict) continue;
    const key = getCallKey(past.event.payload);
    const { detail } = summarizePayload(past.event.payload);
    // A rebuilt key is an estimate, and may be that of the call next to this one.
    if (key !== null && details.get(key) === toOneLine(detail)) verdicts.set(key, past.verdict);
  }
  return verdicts;
}

/** The same for the events before and after one tool call. Null for any other event. */
function getCallKey(payload: JsonObject): string | null {
  const call = getToolCall(payload);
  return call && typeof payload.stepIdx === 'number' ? `${payload.stepIdx} ${call.name}` : null;
}
