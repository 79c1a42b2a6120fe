import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import type { Skipped } from '../model/event';
import type { HookEvent } from '../model/trace';
import { getSystem, SYSTEMS } from '../systems/registry';
import { describeError, InputError } from '../text/errors';
import { isJsonObject, type JsonObject } from '../text/json';
import { describeLimit } from '../text/limits';
import { ObjectSplitter, type Segment, type SplitError } from './object-splitter';
import { identifyEvents, translateEvent } from './session';

export interface PayloadRecord {
  kind: 'payload';
  line: number;
  payload: JsonObject;
  /** The events that it can be: one, several when its shape doesn't tell, or none. */
  candidates: HookEvent[];
}

export interface SkippedRecord extends Skipped {
  line: number;
  error: SplitError;
}

export type ReadRecord = PayloadRecord | SkippedRecord;

export interface ReadOptions {
  /** Names a single payload's event. In a log it only settles records whose shape fits several. */
  event?: Pick<HookEvent, 'system' | 'name'> | undefined;
}

const CAUSES: Record<SplitError, string> = {
  stray: 'it has text that is not a JSON object',
  broken: 'the record is cut off, or is not valid JSON',
  invalid: 'the record is not valid JSON',
  nesting: `the record is ${describeLimit('nesting')}`,
  payloadBytes: `the record is ${describeLimit('payloadBytes')}`,
};

/** The payload in a text that should hold exactly one; else why not, as the end of a sentence. */
export function parsePayload(text: string): JsonObject | string {
  const splitter = new ObjectSplitter();
  const [segment, more] = [...splitter.push(text), ...splitter.end()];
  if (!segment) return 'it is empty';
  if (segment.error) return CAUSES[segment.error];
  return more ? 'it has text after its payload' : segment.value;
}

/** Streams the records of one object, an array, JSON Lines, or objects run together. */
export async function* readPayloads(
  source: PayloadInput,
  { event }: ReadOptions = {},
): AsyncGenerator<ReadRecord> {
  if (!event) return yield* readRecords(source);
  let first: PayloadRecord | null = null;
  let seen = 0;
  for await (const record of readRecords(source)) {
    if (record.kind === 'payload' || record.error !== 'stray') seen++;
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

function skippedRecord(line: number, error: SplitError): SkippedRecord {
  return { kind: 'skipped', line, error, note: `Line ${line} was skipped: ${CAUSES[error]}.` };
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
async function* readRecords(source: PayloadInput): AsyncGenerator<ReadRecord> {
  let isInDamagedRecord = false;
  for await (const segments of readSegments(source)) {
    for (const segment of segments) {
      const { line, error } = segment;
      const mayBeFragment: boolean = isInDamagedRecord && !segment.startsLine;
      if (error === undefined) {
        const record = toRecord(segment.value, line);
        isInDamagedRecord = mayBeFragment && record.candidates.length === 0;
        if (!isInDamagedRecord) yield record;
      } else {
        const isPastLimit = error === 'nesting' || error === 'payloadBytes';
        if (!mayBeFragment || isPastLimit) yield skippedRecord(line, error);
        isInDamagedRecord = mayBeFragment || error !== 'invalid';
      }
    }
  }
}

async function* readSegments(source: PayloadInput): AsyncGenerator<Segment[]> {
  const splitter = new ObjectSplitter();
  for await (const chunk of readTextChunks(source)) yield splitter.push(chunk);
  yield splitter.end();
}

function toRecord(value: JsonObject, line: number): PayloadRecord {
  const { event, payload } = value;
  const asItIs = identifyEvents(value);
  if (!isJsonObject(payload) || (typeof event !== 'string' && asItIs.length > 0)) {
    return { kind: 'payload', line, payload: value, candidates: asItIs };
  }
  const candidates = identifyLabelledEvents(payload, typeof event === 'string' ? event : '');
  return { kind: 'payload', line, payload, candidates };
}

/** A logger's label beats the payload's shape, but not a name that the host put in the payload. */
function identifyLabelledEvents(payload: JsonObject, label: string): HookEvent[] {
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

export type PayloadInput =
  { text: string } | { path: string } | { bytes: AsyncIterable<Uint8Array> };

const CHUNK_LENGTH = 256 * 1024;

/** Throws an InputError when the file can't be read. */
async function* readTextChunks(source: PayloadInput): AsyncGenerator<string> {
  if ('text' in source) {
    for (let at = 0; at < source.text.length; at += CHUNK_LENGTH) {
      yield source.text.slice(at, at + CHUNK_LENGTH);
    }
    return;
  }
  const { DecodeStream } = await import('encoding-sniffer');
  // Only a byte order mark can overrule the label, so three bytes are enough to wait for.
  const decoder = new DecodeStream({ transportLayerEncodingLabel: 'utf-8', maxBytes: 3 });
  const bytes =
    'path' in source
      ? createReadStream(source.path, { highWaterMark: CHUNK_LENGTH })
      : source.bytes;
  try {
    // A failure reaches the loop, since the pipeline destroys the decoder with it.
    yield* pipeline(bytes, decoder, () => undefined) as AsyncIterable<string>;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const name = 'path' in source ? source.path : 'The input';
    throw new InputError(`${name} can't be read: ${describeError(error)}.`);
  }
}
