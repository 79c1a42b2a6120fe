import { basename } from 'node:path';
import type { Skipped } from '../../../../model/event';
import { describeLimit } from '../../../../text/limits';
import {
  COMPACT_TRANSCRIPT,
  FULL_TRANSCRIPT,
  PLANNER_ROW,
  PROMPT_ROW,
  STOPPED_BY_HOOK,
} from '../../facts/transcripts';
import { LineFile } from './lines';
import { RowIndex } from './row-index';
import { callsIn, isTooDeep, mayBeCompact, parseRow, type Call, type Row } from './rows';
import { asString } from '../../../../text/json';

/** What became of a call. `error` is empty unless its row is an error. */
export interface CallResult {
  index: number;
  error: string;
}

/** A prompt, or one answer of the model with the results of its calls. */
export interface TranscriptStep {
  kind: 'step';
  row: Row;
  calls: (Call & { result: CallResult | null })[];
}

/** The rows can be in any order, so one pass indexes them, and a second reads them in order. */
export async function* readSteps(path: string): AsyncGenerator<TranscriptStep | Skipped> {
  const file = await LineFile.open(path);
  try {
    const index = new RowIndex();
    const isCompact = yield* indexRows(file, basename(path).toLowerCase(), index);
    let lead: Row | null = null;
    let previous: Row | null = null;
    let results = new Map<number, CallResult>();
    for (const [offset, length] of index.inOrder()) {
      const row = parseRow(await file.textAt(offset, length));
      if (!row || isStale(row, previous)) continue;
      previous = row;
      if (row.type !== PLANNER_ROW && row.type !== PROMPT_ROW) {
        if (isResult(row)) results.set(row.step_index, resultOf(row));
        continue;
      }
      if (lead && !isRepeat(row, lead)) yield stepOf(lead, results, isCompact);
      [lead, results] = [row, new Map()];
    }
    if (lead) yield stepOf(lead, results, isCompact);
  } finally {
    await file.close();
  }
}

/** Fills the index, and tells whether the file is the compact one. */
async function* indexRows(
  file: LineFile,
  name: string,
  index: RowIndex,
): AsyncGenerator<Skipped, boolean> {
  let isCompact = name !== FULL_TRANSCRIPT;
  for await (const { number, offset, length, text } of file.lines()) {
    if (text === '') continue;
    const row = text === null ? null : parseRow(text);
    if (!row || isTooDeep(row.tool_calls)) {
      const limit = text === null ? 'payloadBytes' : 'nesting';
      const cause =
        row || text === null ? describeLimit(limit) : 'cut off, or is not a row of a transcript';
      yield { kind: 'skipped', note: `Line ${number} was skipped: it is ${cause}.` };
      continue;
    }
    if (name !== COMPACT_TRANSCRIPT) isCompact &&= mayBeCompact(row);
    index.add(row.step_index, offset, length);
  }
  return isCompact;
}

/** Rows can be out of order, so an unfinished copy may come after the finished one. */
function isStale(row: Row, previous: Row | null): boolean {
  const isCopy = row.step_index === previous?.step_index && row.type === previous.type;
  return isCopy && row.status === 'RUNNING' && previous.status !== 'RUNNING';
}

/** A row is written again as it progresses. One with other calls is a new row with an old index. */
function isRepeat(row: Row, earlier: Row): boolean {
  if (row.step_index !== earlier.step_index || row.type !== earlier.type) return false;
  return (
    earlier.status === 'RUNNING' ||
    JSON.stringify(row.tool_calls) === JSON.stringify(earlier.tool_calls)
  );
}

function isResult(row: Row): boolean {
  const isNotice = asString(row.source).startsWith('SYSTEM') || row.type.endsWith('_MESSAGE');
  return !isNotice || STOPPED_BY_HOOK.test(resultOf(row).error);
}

function resultOf({ step_index: index, status, error, content }: Row): CallResult {
  return { index, error: status === 'ERROR' ? asString(error) || asString(content) : '' };
}

/** With a result for each call they pair up in order; otherwise only the index can tell. */
function stepOf(row: Row, results: Map<number, CallResult>, isCompact: boolean): TranscriptStep {
  const calls = callsIn(row, isCompact);
  const inOrder = results.size === calls.length ? [...results.values()] : [];
  const resultAt = (position: number): CallResult | null =>
    inOrder[position] ?? results.get(row.step_index + 1 + position) ?? null;
  return { kind: 'step', row, calls: calls.map((call, at) => ({ result: resultAt(at), ...call })) };
}
