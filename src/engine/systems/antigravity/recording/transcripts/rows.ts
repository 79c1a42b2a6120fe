// Parses one line of a transcript, and the tool calls in it.
import { asString, isJsonObject, type JsonObject, type JsonValue } from '../../../../text/json';
import { LIMITS } from '../../../../text/limits';
import { TRUNCATION_MARKER, MIN_TRUNCATED_BYTES } from '../../facts/transcripts';

export type Row = JsonObject & { step_index: number; type: string };

export interface Call {
  name: string;
  args: JsonObject;
  isTruncated: boolean;
}

export function parseRow(text: string): Row | null {
  const row = parseJson(text);
  return isJsonObject(row) && isTranscriptRow(row) ? row : null;
}

export function isTranscriptRow(record: JsonObject): record is Row {
  return typeof record.step_index === 'number' && typeof record.type === 'string';
}

export function hasTruncatedCalls({ truncated_fields: fields }: Row): boolean {
  return Array.isArray(fields) && fields.includes('tool_calls');
}

/** The row's calls with plain arguments. In the compact file, each value is JSON in a string. */
export function getCalls(row: Row, isCompact: boolean): Call[] {
  const listed = Array.isArray(row.tool_calls) ? row.tool_calls.filter(isJsonObject) : [];
  const isFlagged = hasTruncatedCalls(row);
  const calls = listed.map(({ name, args }) => {
    const given = isJsonObject(args) ? args : {};
    const decoded = isCompact
      ? decodeArguments(given, isFlagged)
      : { args: given, isTruncated: false };
    return { name: asString(name), ...decoded };
  });
  // The row is flagged as a whole. If no value looks truncated, any of its calls may be.
  const isUnexplained = isFlagged && !calls.some(({ isTruncated: isTruncated }) => isTruncated);
  return isUnexplained ? calls.map((call) => ({ ...call, isTruncated: true })) : calls;
}

/** Whether the row could be from the compact file, for a copy that was renamed. */
export function mayBeCompact(row: Row): boolean {
  return getCalls(row, false).every(({ args }) =>
    Object.values(args).every(
      (value) =>
        typeof value === 'string' && (hasTruncatedCalls(row) || parseJson(value) !== undefined),
    ),
  );
}

export function isTooDeep(
  value: JsonValue | undefined,
  maxDepth: number = LIMITS.nesting,
): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return maxDepth === 0 || Object.values(value).some((member) => isTooDeep(member, maxDepth - 1));
}

function decodeArguments(encoded: JsonObject, isFlagged: boolean): Omit<Call, 'name'> {
  let isTruncated = false;
  const decode = (value: JsonValue): JsonValue => {
    if (typeof value !== 'string') return value;
    const decoded = parseJson(value);
    isTruncated ||= isFlagged && Buffer.byteLength(value) >= MIN_TRUNCATED_BYTES;
    if (decoded !== undefined && !isTooDeep(decoded)) return decoded;
    isTruncated ||= /^["[{]/.test(value) || TRUNCATION_MARKER.test(value);
    return decodeTruncatedValue(value);
  };
  const args = Object.entries(encoded).map(([key, value]) => [key, decode(value)] as const);
  return { args: Object.fromEntries(args), isTruncated: isTruncated };
}

/** What is left of a truncated string, which may end inside an escape such as `\u00e`. */
function decodeTruncatedValue(truncated: string): JsonValue {
  const start = truncated.replace(TRUNCATION_MARKER, '');
  if (!start.startsWith('"')) return start;
  for (let dropped = 0; dropped < 6; dropped++) {
    const text = parseJson(`${start.slice(0, start.length - dropped)}"`);
    if (text !== undefined) return text;
  }
  return start.slice(1);
}

function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text) as JsonValue;
  } catch {
    return undefined;
  }
}
