import {
  createPositionFinder,
  identifyEvents,
  InputError,
  parseJsonDocument,
  readPayloads,
  type HookEvent,
  type ReadRecord,
} from '../../engine/index';

/** The event that the panel's edited text stands for. Throws an InputError that names the fault. */
export async function parseEditedEvent(text: string, original: HookEvent): Promise<HookEvent> {
  const records: ReadRecord[] = [];
  for await (const record of readPayloads({ text })) if (records.push(record) > 1) break;
  const [record] = records;
  if (record?.kind !== 'payload' || records.length > 1)
    throw new InputError(describePayloadError(text, record));

  // Where the payload's shape didn't name the event before, the user did, and that choice stands.
  const isOriginal = ({ system, name }: HookEvent): boolean =>
    system === original.system && name === original.name;
  const wasIdentified = identifyEvents(original.payload).some(isOriginal);
  const [only, ...others] = record.candidates;
  return wasIdentified && only && others.length === 0 && only.system === original.system
    ? only
    : { ...original, payload: record.payload };
}

function describePayloadError(text: string, first: ReadRecord | undefined): string {
  if (first?.kind === 'skipped' && ['nesting', 'payloadBytes'].includes(first.error)) {
    return first.note;
  }
  const [error] = text.trim() ? parseJsonDocument(text).errors : [];
  if (!error) return 'Nothing was run: the payload must be one JSON object.';
  const { line, column } = createPositionFinder(text)(error.span.offset);
  return `Nothing was run: the payload has ${error.description} at line ${line}, column ${column}.`;
}
