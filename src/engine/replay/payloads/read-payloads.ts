import type { Skipped } from '../../model/event';
import type { HookEvent } from '../../model/trace';
import { getSystem, SYSTEMS } from '../../systems/registry';
import { isJsonObject, type JsonObject } from '../../text/json';
import { describeLimit } from '../../text/limits';
import { identifyEvents, translateEvent } from '../session';
import { textChunks, type PayloadSource } from './source';
import { ObjectSplitter, type Damage, type Piece } from './splitter';

export interface PayloadRecord {
  kind: 'payload';
  line: number;
  payload: JsonObject;
  /** The events that it can be: one, several when its shape doesn't tell, or none. */
  candidates: HookEvent[];
}

export interface SkippedRecord extends Skipped {
  line: number;
  damage: Damage;
}

export type ReadRecord = PayloadRecord | SkippedRecord;

export interface ReadOptions {
  /** Names a single payload's event. In a log it only settles records whose shape fits several. */
  event?: Pick<HookEvent, 'system' | 'name'> | undefined;
}

const CAUSES: Record<Damage, string> = {
  stray: 'it has text that is not a JSON object',
  broken: 'the record is cut off, or is not valid JSON',
  invalid: 'the record is not valid JSON',
  nesting: `the record is ${describeLimit('nesting')}`,
  payloadBytes: `the record is ${describeLimit('payloadBytes')}`,
};

/** The payload in a text that should hold exactly one; else why not, as the end of a sentence. */
export function parsePayload(text: string): JsonObject | string {
  const splitter = new ObjectSplitter();
  const [piece, more] = [...splitter.push(text), ...splitter.end()];
  if (!piece) return 'it is empty';
  if (piece.damage) return CAUSES[piece.damage];
  return more ? 'it has text after its payload' : piece.value;
}

/** Streams the records of one object, an array, JSON Lines, or objects run together. */
export async function* readPayloads(
  source: PayloadSource,
  { event }: ReadOptions = {},
): AsyncGenerator<ReadRecord> {
  if (!event) return yield* readRecords(source);
  let first: PayloadRecord | null = null;
  let seen = 0;
  for await (const record of readRecords(source)) {
    if (record.kind === 'payload' || record.damage !== 'stray') seen++;
    if (first && seen > 1) {
      yield settled(first, event);
      first = null;
    }
    if (record.kind === 'skipped') yield record;
    else if (seen === 1) first = record;
    else yield settled(record, event);
  }
  if (first) yield named(first, event);
}

function skippedRecord(line: number, damage: Damage): SkippedRecord {
  return { kind: 'skipped', line, damage, note: `Line ${line} was skipped: ${CAUSES[damage]}.` };
}

/** Another system's payload is translated, where that gives the event which was named. */
function named(record: PayloadRecord, event: Pick<HookEvent, 'system' | 'name'>): PayloadRecord {
  const translated = record.candidates
    .map((candidate) => translateEvent(getSystem(event.system), candidate))
    .find((candidate) => candidate?.name === event.name);
  return { ...record, candidates: [translated ?? { ...event, payload: record.payload }] };
}

function settled(record: PayloadRecord, event: Pick<HookEvent, 'name'>): PayloadRecord {
  const chosen = record.candidates.filter(({ name }) => name === event.name);
  return chosen.length > 0 ? { ...record, candidates: chosen } : record;
}

/** The rest of a damaged record has objects and faults of its own, which deserve no second note. */
async function* readRecords(source: PayloadSource): AsyncGenerator<ReadRecord> {
  let isInWreckage = false;
  for await (const pieces of readPieces(source)) {
    for (const piece of pieces) {
      const { line, damage } = piece;
      const mayBeFragment: boolean = isInWreckage && !piece.startsLine;
      if (damage === undefined) {
        const record = recordOf(piece.value, line);
        isInWreckage = mayBeFragment && record.candidates.length === 0;
        if (!isInWreckage) yield record;
      } else {
        const isPastLimit = damage === 'nesting' || damage === 'payloadBytes';
        if (!mayBeFragment || isPastLimit) yield skippedRecord(line, damage);
        isInWreckage = mayBeFragment || damage !== 'invalid';
      }
    }
  }
}

async function* readPieces(source: PayloadSource): AsyncGenerator<Piece[]> {
  const splitter = new ObjectSplitter();
  for await (const chunk of textChunks(source)) yield splitter.push(chunk);
  yield splitter.end();
}

function recordOf(value: JsonObject, line: number): PayloadRecord {
  const { event, payload } = value;
  const asItIs = identifyEvents(value);
  if (!isJsonObject(payload) || (typeof event !== 'string' && asItIs.length > 0)) {
    return { kind: 'payload', line, payload: value, candidates: asItIs };
  }
  const candidates = labelledEvents(payload, typeof event === 'string' ? event : '');
  return { kind: 'payload', line, payload, candidates };
}

/** A logger's label beats the payload's shape, but not a name that the host put in the payload. */
function labelledEvents(payload: JsonObject, label: string): HookEvent[] {
  const isLabelled = ({ name }: { name: string }): boolean =>
    name.toLowerCase() === label.toLowerCase();
  const identified = identifyEvents(payload);
  if (identified.some(isLabelled)) return identified.filter(isLabelled);
  if (identified.some(({ name }) => Object.values(payload).includes(name))) return identified;
  const labelled = SYSTEMS.flatMap(({ id, events }) =>
    events.filter(isLabelled).map(({ name }) => ({ system: id, name, payload })),
  );
  return labelled.length > 0 ? labelled.slice(0, 1) : identified;
}
