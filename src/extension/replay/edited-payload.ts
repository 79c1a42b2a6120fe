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

/** Parses the payload that was typed into the panel. Throws an InputError that says what is wrong. */
export async function parseEditedEvent(text: string, original: HookEvent): Promise<HookEvent> {
  const records: (PayloadRecord | Note)[] = [];
  for await (const record of readPayloads({ text }, { system: original.system })) {
    if (records.push(record) > 1) break;
  }
  const [record] = records;
  if (!record || isNote(record) || records.length > 1)
    throw new InputError(describePayloadError(text, record));

  // If the original payload didn't identify its event, the user chose one. That choice is kept.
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
  if (!error) return 'The payload must be one JSON object. Nothing was run.';
  const { line, column } = createPositionFinder(text)(error.span.offset);
  return `The payload has ${error.description} at line ${line}, column ${column}. Nothing was run.`;
}
