// A conversation as its user saw it: each tool call once, with what became of it.
import type { Context } from '../../../../model/context';
import { isNote, type SourcedEvent } from '../../../../model/event';
import type { Note } from '../../../../model/trace';
import { asString } from '../../../../text/json';
import { DENIED_BY_HOOK, STOPPED_BY_HOOK } from '../../facts/transcripts';
import { getToolCall } from '../../payloads';
import type { Conversation } from './catalog';
import { PRE_TOOL_USE, readConversationEvents } from './events';

/** `blocked` means that a hook failed, and `failed` that the tool did. */
export type CallStatus = 'denied' | 'blocked' | 'refused' | 'ran' | 'failed' | 'unknown';

export interface TimelineCall {
  kind: 'call';
  /** Its PreToolUse, or its PostToolUse when only that is known. */
  source: SourcedEvent;
  status: CallStatus;
  /** Antigravity's error message, or empty. */
  message: string;
}

/** A PostToolUse sets its call's status, and is also listed as an event. */
export type TimelineItem =
  TimelineCall | { kind: 'event'; source: SourcedEvent } | { kind: 'skipped'; note: Note };

const POST_TOOL_USE = 'PostToolUse';
/** How many items a call waits for its result. It bounds both memory and the search. */
const WINDOW = 256;

/** Oldest first. With `newestCalls`, the recordings well before those calls are not opened. */
export async function* readTimeline(
  conversation: Conversation,
  context: Context,
  newestCalls = Infinity,
): AsyncGenerator<TimelineItem> {
  const starts = conversation.recordings.flatMap(({ event }, at) =>
    event === PRE_TOOL_USE ? [at] : [],
  );
  const recordings = conversation.recordings.slice(starts.at(-newestCalls - WINDOW) ?? 0);
  const waiting: TimelineItem[] = [];
  for await (const item of readConversationEvents({ ...conversation, recordings }, context)) {
    if (isNote(item)) waiting.push({ kind: 'skipped', note: item });
    else if (item.event.name === PRE_TOOL_USE) waiting.push(createCall(item));
    else {
      if (item.event.name === POST_TOOL_USE) addResult(waiting, item);
      waiting.push({ kind: 'event', source: item });
    }
    if (waiting.length > 2 * WINDOW) yield* waiting.splice(0, WINDOW);
  }
  yield* waiting;
}

/** An inferred verdict gives no status, since it can't tell a hook's denial from a refusal. */
function createCall(source: SourcedEvent): TimelineCall {
  const { verdict } = source;
  const message = verdict?.message ?? '';
  const call: TimelineCall = { kind: 'call', source, status: 'unknown', message };
  if (!verdict || verdict.isInferred) return call;
  if (!verdict.stopped) return verdict.isRefused ? { ...call, status: 'refused' } : call;
  // The first marker decides, since a hook's own words follow it.
  const [marker] = STOPPED_BY_HOOK.exec(message) ?? [];
  return { ...call, status: marker === DENIED_BY_HOOK ? 'denied' : 'blocked' };
}

function addResult(waiting: TimelineItem[], result: SourcedEvent): void {
  let call = findCall(waiting, result);
  if (!call && getToolCall(result.event.payload)) waiting.push((call = createCall(result)));
  if (call?.status !== 'unknown') return;
  call.message = asString(result.event.payload.error);
  call.status = call.message ? 'failed' : 'ran';
}

/** A hook may have rewritten the arguments, so a call is known by its step and its tool. */
function findCall(waiting: TimelineItem[], result: SourcedEvent): TimelineCall | undefined {
  const { payload } = result.event;
  const tool = getToolCall(payload)?.name;
  const isSameTool = (item: TimelineItem): item is TimelineCall =>
    item.kind === 'call' && (!tool || getToolCall(item.source.event.payload)?.name === tool);
  return (
    waiting.findLast(
      (item): item is TimelineCall =>
        isSameTool(item) && item.source.event.payload.stepIdx === payload.stepIdx,
    ) ??
    // A rebuilt step is an estimate, so it may differ from the recorded step of the same call.
    waiting.findLast(
      (item): item is TimelineCall =>
        isSameTool(item) &&
        item.status === 'unknown' &&
        item.source.rebuilt !== result.rebuilt &&
        item.source.verdict?.stopped === false,
    )
  );
}
