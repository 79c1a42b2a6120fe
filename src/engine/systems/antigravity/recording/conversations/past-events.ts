import type { HostVerdict, PastEvent, Skipped } from '../../../../model/event';
import type { Context } from '../../../../model/context';
import type { HookEvent } from '../../../../model/trace';
import { toOneLine } from '../../../../replay/event-summary';
import type { JsonObject } from '../../../../text/json';
import { summarizePayload } from '../../payload-summary';
import { getToolCall } from '../../payloads';
import { rebuildEvents } from '../transcripts/rebuild';
import { EventStore, type RecordedEvent } from '../store/store';
import type { Conversation } from './catalog';

/** The event that can block a tool call. A conversation's replay runs only this one unless asked. */
export const PRE_TOOL_USE = 'PreToolUse';

const LET_THROUGH: HostVerdict = { stopped: false, message: null, isInferred: false };
/** It did not run, which a hook or the user may have decided. */
const NEVER_RAN: HostVerdict = { stopped: true, message: null, isInferred: true };

/** A conversation's events in order: its recordings, or else what its transcript tells. */
export async function* pastEvents(
  conversation: Conversation,
  context: Context,
  { withVerdicts = true } = {},
): AsyncGenerator<PastEvent | Skipped> {
  const { recordings, transcript } = conversation;
  if (recordings.length === 0 && transcript) return yield* rebuildEvents(transcript, context);

  const verdicts = withVerdicts ? await recordedVerdicts(conversation, context) : null;
  for await (const read of new EventStore(context).readAll(recordings)) {
    if (read.kind === 'skipped') {
      yield read;
      continue;
    }
    const key = read.event.name === PRE_TOOL_USE ? getCallKey(read.event.payload) : null;
    yield { ...asPast(read), verdict: (key !== null && verdicts?.get(key)) || null };
  }
}

/** The last `limit` that are wanted, newest first. A key stays the same as the conversation grows. */
export async function newestEvents(
  { recordings, transcript }: Conversation,
  context: Context,
  limit: number,
  isWanted: (past: PastEvent | Skipped) => boolean,
): Promise<{ key: string; past: PastEvent | Skipped }[]> {
  const found: { key: string; past: PastEvent | Skipped }[] = [];
  if (recordings.length === 0 && transcript) {
    let position = 0;
    for await (const past of rebuildEvents(transcript, context)) {
      const key = past.kind === 'skipped' ? past.note + found.length : String(position++);
      if (isWanted(past) && found.push({ key, past }) > 2 * limit) found.splice(0, limit);
    }
    return found.slice(-limit).reverse();
  }
  for await (const read of new EventStore(context).readAll(recordings.toReversed())) {
    const [key, past] = read.kind === 'skipped' ? [read.note, read] : [read.id, asPast(read)];
    if (isWanted(past) && found.push({ key, past }) === limit) break;
  }
  return found;
}

function asPast({ event, receivedAt }: RecordedEvent): PastEvent {
  return receivedEvent(event, receivedAt);
}

/** An event as the host sent it, of which nothing more is known. */
export function receivedEvent(event: HookEvent, at: string | null = null): PastEvent {
  return { kind: 'event', event, at, rebuilt: false, incomplete: false, verdict: null };
}

/** No payload holds a verdict. A call that ran has an event after it; the transcript has the rest. */
async function recordedVerdicts(
  { recordings, transcript }: Conversation,
  context: Context,
): Promise<Map<string, HostVerdict | null>> {
  const verdicts = new Map<string, HostVerdict | null>();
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
      verdicts.set(key, LET_THROUGH);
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
