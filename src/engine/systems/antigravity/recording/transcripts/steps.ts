// Groups a transcript's rows into steps, and pairs each tool call with its result.
import { basename } from 'node:path';
import { createNote, type Note } from '../../../../model/trace';
import { DAMAGED_RECORD, RECORD_OVER_LIMIT } from '../../../../replay/read-payloads';
import { asString } from '../../../../text/json';
import { describeLimit } from '../../../../text/limits';
import {
  COMPACT_TRANSCRIPT,
  FULL_TRANSCRIPT,
  PLANNER_ROW,
  PROMPT_ROW,
  STOPPED_BY_HOOK,
} from '../../facts/transcripts';
import { LineFile } from './line-file';
import { getCalls, isTooDeep, mayBeCompact, parseRow, type Call, type Row } from './rows';

/** The result of a tool call. `error` is empty unless its row is an error. */
export interface CallResult {
  index: number;
  error: string;
}

/** A prompt, or one reply of the model with the results of its calls. */
export interface TranscriptStep {
  row: Row;
  calls: (Call & { result: CallResult | null })[];
}

/** The rows can be in any order, so one pass indexes them, and a second reads them in order. */
export async function* readSteps(path: string): AsyncGenerator<TranscriptStep | Note> {
  const file = await LineFile.open(path);
  try {
    const index = new RowIndex();
    const isCompact = yield* indexRows(file, basename(path).toLowerCase(), index);
    let stepRow: Row | null = null;
    let previous: Row | null = null;
    let results = new Map<number, CallResult>();
    for (const [offset, length] of index.listInOrder()) {
      const row = parseRow(await file.readText(offset, length));
      if (!row || isStale(row, previous)) continue;
      previous = row;
      if (row.type !== PLANNER_ROW && row.type !== PROMPT_ROW) {
        if (isResult(row)) results.set(row.step_index, toCallResult(row));
        continue;
      }
      if (stepRow && !isRepeat(row, stepRow)) yield createStep(stepRow, results, isCompact);
      [stepRow, results] = [row, new Map()];
    }
    if (stepRow) yield createStep(stepRow, results, isCompact);
  } finally {
    await file.close();
  }
}

/** Fills the index, and returns whether the file is the compact one. */
async function* indexRows(
  file: LineFile,
  name: string,
  index: RowIndex,
): AsyncGenerator<Note, boolean> {
  let isCompact = name !== FULL_TRANSCRIPT;
  for await (const { number, offset, length, text } of file.readLines()) {
    if (text === '') continue;
    const row = text === null ? null : parseRow(text);
    if (!row || isTooDeep(row.tool_calls)) {
      const limit = text === null ? 'payloadBytes' : 'nesting';
      const [code, reason] =
        row || text === null
          ? [RECORD_OVER_LIMIT, describeLimit(limit)]
          : [DAMAGED_RECORD, 'cut off, or is not a row of a transcript'];
      yield createNote('warning', code, `Line ${number} was skipped: it is ${reason}.`);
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

/** Antigravity writes a row again as it progresses. A row with other calls only reuses the index. */
function isRepeat(row: Row, earlier: Row): boolean {
  if (row.step_index !== earlier.step_index || row.type !== earlier.type) return false;
  return (
    earlier.status === 'RUNNING' ||
    JSON.stringify(row.tool_calls) === JSON.stringify(earlier.tool_calls)
  );
}

function isResult(row: Row): boolean {
  const isNotice = asString(row.source).startsWith('SYSTEM') || row.type.endsWith('_MESSAGE');
  return !isNotice || STOPPED_BY_HOOK.test(toCallResult(row).error);
}

function toCallResult({ step_index: index, status, error, content }: Row): CallResult {
  return { index, error: status === 'ERROR' ? asString(error) || asString(content) : '' };
}

/** If there is one result for each call, they pair up in order. Otherwise they pair by step index. */
function createStep(
  row: Row,
  results: Map<number, CallResult>,
  isCompact: boolean,
): TranscriptStep {
  const calls = getCalls(row, isCompact);
  const inOrder = results.size === calls.length ? [...results.values()] : [];
  const getResult = (position: number): CallResult | null =>
    inOrder[position] ?? results.get(row.step_index + 1 + position) ?? null;
  return {
    row,
    calls: calls.map((call, at) => ({ result: getResult(at), ...call })),
  };
}

const FIELDS_PER_ROW = 3;

/** Where each row is in the file. It is one typed array, since there can be a million rows. */
class RowIndex {
  private cells = new Float64Array(FIELDS_PER_ROW * 1024);
  private size = 0;

  add(step: number, offset: number, length: number): void {
    if (this.size * FIELDS_PER_ROW === this.cells.length) {
      const grown = new Float64Array(this.cells.length * 2);
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells.set([step, offset, length], this.size++ * FIELDS_PER_ROW);
  }

  /** By step, and those of one step in the order of the file. */
  *listInOrder(): Generator<[offset: number, length: number]> {
    const getCell = (row: number, field: number): number =>
      this.cells[row * FIELDS_PER_ROW + field] ?? 0;
    const rows = new Uint32Array(this.size).map((_, row) => row);
    rows.sort((a, b) => getCell(a, 0) - getCell(b, 0) || a - b);
    for (const row of rows) yield [getCell(row, 1), getCell(row, 2)];
  }
}
