import {
  summarizeEvent,
  createNote,
  formatCount,
  InputError,
  readPayloads,
  truncate,
  type Context,
  type Note,
  type PayloadRecord,
  type PayloadSource,
} from '../../engine/index';

/** A picker is no way to find one record among more than these. */
export const MOST_RECORDS = 1000;

export interface PayloadLog {
  /** The last ones, newest first. */
  records: PayloadRecord[];
  total: number;
  /** On the records that could not be read. */
  notes: Note[];
}

/** Throws an InputError when there is no payload at all. `name` begins its sentence. */
export async function readLog(
  name: string,
  source: PayloadSource,
  signal?: AbortSignal,
): Promise<PayloadLog> {
  const records: PayloadRecord[] = [];
  let [total, skipped] = [0, 0];
  let firstFault = '';
  for await (const record of readPayloads(source)) {
    signal?.throwIfAborted();
    if (record.kind === 'skipped') {
      firstFault ||= record.note;
      skipped++;
    } else {
      total++;
      if (records.push(record) > MOST_RECORDS) records.shift();
    }
  }
  if (total === 0) {
    throw new InputError(
      `${name} holds no payload. ${firstFault || 'A payload is a JSON object.'}`,
    );
  }
  const others = skipped > 1 ? ` In all, ${formatCount(skipped, 'record')} could not be read.` : '';
  const notes = skipped > 0 ? [createNote('warning', 'skipped-record', firstFault + others)] : [];
  return { records: records.reverse(), total, notes };
}

/** What tells a record from its neighbours in a list. */
export function describeRecord(
  { line, candidates: [event], payload }: PayloadRecord,
  context: Context,
): string {
  const gist = event && summarizeEvent(event, context);
  const words = [gist?.tool, gist?.detail].filter(Boolean).join(' ');
  return `line ${line} · ${words || truncate(JSON.stringify(payload), 200)}`;
}
