// What the "Replay event" picker lists, as plain data that needs no editor.
import {
  createNote,
  formatCount,
  getHandlers,
  getSystem,
  getSystemsInUse,
  InputError,
  isNote,
  planEvent,
  readPayloads,
  summarizeEvent,
  translateEvent,
  truncate,
  type Context,
  type EventInfo,
  type HookEvent,
  type HookSet,
  type HookSystem,
  type Note,
  type PayloadRecord,
  type PayloadInput,
  type ToolInfo,
} from '../../engine/index';
import { antigravity } from '../../engine/systems/antigravity/index';
import { createTargetFilter, getTargetSystem, type ReplayTarget } from './target';

export interface EventPickItem {
  system: HookSystem;
  event: EventInfo;
  /** How many of the target's handlers it could run. */
  handlers: number;
}

/** The target's events, or every event if there is no target. Those with handlers come first. */
export function getEventPickItems(set: HookSet, target: ReplayTarget): EventPickItem[] {
  const handlerRefs = getHandlers(set.files).filter(createTargetFilter(target, set));
  const all = getSystemsInUse(set).flatMap((system) =>
    system.events.map((event) => ({
      system,
      event,
      handlers: countPlanned(set, target, system.id, event.name, null),
    })),
  );
  const targeted = all.filter(({ system, event }) =>
    handlerRefs.some(
      ({ hook, handler }) => hook.system === system.id && handler.event === event.name,
    ),
  );
  const isNarrowed = Boolean(target.file ?? target.hook ?? target.event) && targeted.length > 0;
  return (isNarrowed ? targeted : all).sort(
    (a, b) => Number(b.handlers > 0) - Number(a.handlers > 0),
  );
}

export function getToolPickItems(
  set: HookSet,
  target: ReplayTarget,
  { system, event }: EventPickItem,
): { tool: ToolInfo; handlers: number }[] {
  return system
    .getTools(set.context)
    .map((tool) => ({
      tool,
      handlers: countPlanned(set, target, system.id, event.name, tool.name),
    }))
    .sort((a, b) => Number(b.tool.isCurrent) - Number(a.tool.isCurrent));
}

/** The event as the target's system would receive it; null if it has no counterpart there. */
export function translateForTarget(
  event: HookEvent,
  set: HookSet,
  target: ReplayTarget,
): HookEvent | null {
  const system = getTargetSystem(target, set);
  return system ? translateEvent(getSystem(system), event) : event;
}

function countPlanned(
  set: HookSet,
  target: ReplayTarget,
  system: string,
  event: string,
  tool: string | null,
): number {
  return planEvent(set, system, event, tool).filter(createTargetFilter(target, set)).length;
}

/** A picker with more records than this is too long to search. */
export const MAX_RECORDS = 1000;

export interface PayloadLog {
  /** The last ones, newest first. */
  records: PayloadRecord[];
  total: number;
  /** About the records that could not be read. */
  notes: Note[];
}

/** Throws an InputError when there is no payload at all. `name` begins its sentence. */
export async function readLog(
  name: string,
  source: PayloadInput,
  signal?: AbortSignal,
): Promise<PayloadLog> {
  const records: PayloadRecord[] = [];
  let [total, skipped] = [0, 0];
  let firstError = '';
  // Exported recordings are envelopes that name no system, and they are Antigravity's.
  for await (const record of readPayloads(source, { envelopeSystem: antigravity.id })) {
    signal?.throwIfAborted();
    if (isNote(record)) {
      firstError ||= record.text;
      skipped++;
    } else {
      total++;
      if (records.push(record) > MAX_RECORDS) records.shift();
    }
  }
  if (total === 0) {
    throw new InputError(
      `${name} holds no payload. ${firstError || 'A payload is a JSON object.'}`,
    );
  }
  const others = skipped > 1 ? ` In all, ${formatCount(skipped, 'record')} could not be read.` : '';
  const notes = skipped > 0 ? [createNote('warning', 'skipped-record', firstError + others)] : [];
  return { records: records.reverse(), total, notes };
}

/** A record's line and main argument, for its row in the picker. */
export function describeRecord(
  { line, candidates: [event], payload }: PayloadRecord,
  context: Context,
): string {
  const summary = event && summarizeEvent(event, context);
  const words = [summary?.tool, summary?.detail].filter(Boolean).join(' ');
  return `line ${line} · ${words || truncate(JSON.stringify(payload), 200)}`;
}
