// Reads payloads from a user's file, clipboard or pipe, and works out which event each one is.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { isNote, isSameEvent, type EventId } from '../model/event';
import { createNote, type HookEvent, type Note } from '../model/trace';
import { getSystem, SYSTEMS } from '../systems/registry';
import { translateEvent } from '../systems/translate';
import { describeError, InputError } from '../text/errors';
import { asString, isJsonObject, type JsonObject } from '../text/json';
import { describeLimit } from '../text/limits';
import { ObjectSplitter, type Segment, type SplitError } from './object-splitter';
import { identifyEvents } from './session';
import { Utf8Check } from './utf8-check';

export type PayloadInput =
  { text: string } | { path: string } | { bytes: AsyncIterable<Uint8Array> };

export interface PayloadRecord {
  line: number;
  payload: JsonObject;
  /** The events that it can be: none, one, or several if its shape is ambiguous. */
  candidates: HookEvent[];
}

interface ReadOptions {
  /** Names a single payload's event. In a log, it only decides for records that fit several. */
  event?: EventId | undefined;
  /** The id of the system that a record belongs to when several have an event of its name. */
  system?: string | undefined;
  /** As `system`, but only for the name in a logger's envelope, and only if `system` doesn't decide. */
  envelopeSystem?: string;
}

/** The code of a note on a record that is larger or deeper than Hookbench reads. */
export const RECORD_OVER_LIMIT = 'record-over-limit';
/** The code of a note on a record that is cut off or invalid. */
export const DAMAGED_RECORD = 'damaged-record';
const NOT_A_RECORD = 'not-a-record';

const SKIP_REASONS: Record<SplitError, { code: string; reason: string }> = {
  'not-an-object': { code: NOT_A_RECORD, reason: 'it has text that is not a JSON object' },
  unterminated: { code: DAMAGED_RECORD, reason: 'the record is cut off, or is not valid JSON' },
  invalid: { code: DAMAGED_RECORD, reason: 'the record is not valid JSON' },
  nesting: { code: RECORD_OVER_LIMIT, reason: `the record is ${describeLimit('nesting')}` },
  payloadBytes: {
    code: RECORD_OVER_LIMIT,
    reason: `the record is ${describeLimit('payloadBytes')}`,
  },
};
const NOT_UTF8_REASON =
  "it isn't UTF-8, so hooks would get garbled text. The log may be in Windows-1252. Save it as UTF-8";
const CHUNK_LENGTH = 256 * 1024;

/** Parses a text that should hold exactly one payload. A string result says why it doesn't. */
export function parsePayload(text: string): JsonObject | string {
  const splitter = new ObjectSplitter();
  const [segment, more] = [...splitter.push(text), ...splitter.end()];
  if (!segment) return 'it is empty';
  if (segment.error) return SKIP_REASONS[segment.error].reason;
  return more ? 'it has text after its payload' : segment.value;
}

/** Streams the records of one object, an array, JSON Lines, or objects run together. */
export async function* readPayloads(
  input: PayloadInput,
  options: ReadOptions = {},
): AsyncGenerator<PayloadRecord | Note> {
  const { event } = options;
  if (!event) return yield* readRecords(input, options);
  // The first record is held back until it is known whether a second one follows.
  let first: PayloadRecord | null = null;
  let count = 0;
  for await (const record of readRecords(input, options)) {
    if (!isNote(record) || record.code !== NOT_A_RECORD) count++;
    if (first && count > 1) {
      yield preferEvent(first, event);
      first = null;
    }
    if (isNote(record)) yield record;
    else if (count === 1) first = record;
    else yield preferEvent(record, event);
  }
  if (first) yield forceEvent(first, event);
}

/** Treats the record as the named event. Another system's payload is translated if possible. */
function forceEvent(record: PayloadRecord, event: EventId): PayloadRecord {
  const translated = record.candidates
    .map((candidate) => translateEvent(getSystem(event.system), candidate))
    .find((candidate) => candidate && isSameEvent(candidate, event));
  return { ...record, candidates: [translated ?? { ...event, payload: record.payload }] };
}

function preferEvent(record: PayloadRecord, event: EventId): PayloadRecord {
  return {
    ...record,
    candidates: preferMatching(record.candidates, (one) => isSameEvent(one, event)),
  };
}

/** The events that pass the test, or all of them if none does. */
function preferMatching(events: HookEvent[], test: (event: HookEvent) => unknown): HookEvent[] {
  return events.length > 1 && events.some(test) ? events.filter(test) : events;
}

/** A damaged record gets one note, although its remains can look like more objects and errors. */
async function* readRecords(
  input: PayloadInput,
  options: ReadOptions,
): AsyncGenerator<PayloadRecord | Note> {
  let isInDamagedRecord = false;
  const encoding = new Utf8Check();
  for await (const segments of readSegments(input, encoding)) {
    for (const segment of segments) {
      const { line, error } = segment;
      const mayBeFragment: boolean = isInDamagedRecord && !segment.startsLine;
      if (error === undefined && encoding.hasGarbled(segment.value)) {
        yield createNote(
          'warning',
          DAMAGED_RECORD,
          `Line ${line} was skipped: ${NOT_UTF8_REASON}.`,
        );
        isInDamagedRecord = false;
      } else if (error === undefined) {
        const record = toRecord(segment.value, line, options);
        isInDamagedRecord = mayBeFragment && record.candidates.length === 0;
        if (!isInDamagedRecord) yield record;
      } else {
        const { code, reason } = SKIP_REASONS[error];
        if (!mayBeFragment || code === RECORD_OVER_LIMIT) {
          yield createNote('warning', code, `Line ${line} was skipped: ${reason}.`);
        }
        isInDamagedRecord = mayBeFragment || error !== 'invalid';
      }
    }
  }
}

async function* readSegments(input: PayloadInput, encoding: Utf8Check): AsyncGenerator<Segment[]> {
  const splitter = new ObjectSplitter();
  for await (const chunk of readTextChunks(input, encoding)) yield splitter.push(chunk);
  yield splitter.end();
}

/** A record is a payload, or a logger's envelope around one: `{ event, payload }`. */
function toRecord(value: JsonObject, line: number, options: ReadOptions): PayloadRecord {
  const { event, payload } = value;
  const identified = identifyEvents(value);
  const isWrapped = isJsonObject(payload) && (typeof event === 'string' || identified.length === 0);
  const candidates = isWrapped
    ? identifyLabelledEvents(payload, asString(event), options)
    : identified;
  return {
    line,
    payload: isWrapped ? payload : value,
    candidates: preferMatching(candidates, (candidate) => candidate.system === options.system),
  };
}

/** A logger's label wins over the payload's shape, but not over an event name inside the payload. */
function identifyLabelledEvents(
  payload: JsonObject,
  label: string,
  { system, envelopeSystem }: ReadOptions,
): HookEvent[] {
  const isLabelled = ({ name }: { name: string }): boolean =>
    name.toLowerCase() === label.toLowerCase();
  const identified = identifyEvents(payload);
  if (identified.some(isLabelled)) return identified.filter(isLabelled);
  if (identified.some(({ name }) => Object.values(payload).includes(name))) return identified;
  const labelled = SYSTEMS.flatMap(({ id, events }) =>
    events.filter(isLabelled).map(({ name }) => ({ system: id, name, payload })),
  );
  if (labelled.length === 0) return identified;
  const chosen = preferMatching(labelled, (event) => event.system === system);
  return preferMatching(chosen, (event) => event.system === envelopeSystem);
}

/** Throws an InputError when the file can't be read. */
async function* readTextChunks(input: PayloadInput, encoding: Utf8Check): AsyncGenerator<string> {
  if ('text' in input) {
    for (let at = 0; at < input.text.length; at += CHUNK_LENGTH) {
      yield input.text.slice(at, at + CHUNK_LENGTH);
    }
    return;
  }
  const { DecodeStream } = await import('encoding-sniffer');
  // Only a byte order mark can overrule the label, so three bytes are enough to wait for.
  const decoder = new DecodeStream({ transportLayerEncodingLabel: 'utf-8', maxBytes: 3 });
  const bytes =
    'path' in input ? createReadStream(input.path, { highWaterMark: CHUNK_LENGTH }) : input.bytes;
  try {
    // A failure reaches the loop, since the pipeline destroys the decoder with it.
    yield* pipeline(encoding.watch(bytes), decoder, () => undefined) as AsyncIterable<string>;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const name = 'path' in input ? input.path : 'The input';
    throw new InputError(`${name} can't be read: ${describeError(error)}.`);
  }
}
