import {
  createPositionFinder,
  identifyEvents,
  InputError,
  isNote,
  isSameEvent,
  parseJsonDocument,
  readPayloads,
  RECORD_OVER_LIMIT,
  type HookEvent,
  type Note,
  type PayloadRecord,
} from '../../engine/index';

/** The event that the panel's edited text stands for. Throws an InputError that says what is wrong. */
export async function parseEditedEvent(text: string, original: HookEvent): Promise<HookEvent> {
  const records: (PayloadRecord | Note)[] = [];
  for await (const record of readPayloads({ text })) if (records.push(record) > 1) break;
  const [record] = records;
  if (!record || isNote(record) || records.length > 1)
    throw new InputError(describePayloadError(text, record));

  // If the original payload didn't show its event, the user chose it, and that choice is kept.
  const wasIdentified = identifyEvents(original.payload).some((event) =>
    isSameEvent(event, original),
  );
  const [only, ...others] = record.candidates;
  return wasIdentified && only && others.length === 0 && only.system === original.system
    ? only
    : { ...original, payload: record.payload };
}

function describePayloadError(text: string, first: PayloadRecord | Note | undefined): string {
  if (first && isNote(first) && first.code === RECORD_OVER_LIMIT) return first.text;
  const [error] = text.trim() ? parseJsonDocument(text).errors : [];
  if (!error) return 'Nothing was run: the payload must be one JSON object.';
  const { line, column } = createPositionFinder(text)(error.span.offset);
  return `Nothing was run: the payload has ${error.description} at line ${line}, column ${column}.`;
}
