import { isJsonObject, mapStrings, type JsonValue } from '../text/json';
import { findPatternRanges, isNamedSecret, type Range } from './secret-patterns';

export const REDACTED = '[REDACTED]';

/** secretlint compares each finding with every other, so a long text is given to it in overlapping chunks. */
const CHUNK_LENGTH = 48 * 1024;
const MAX_SECRET_LENGTH = 16 * 1024;

/** A copy with each secret that can be recognised replaced, in every string at every depth. */
export async function redactSecrets<T extends JsonValue>(value: T): Promise<T> {
  const hidden = redactByKey(value) as T;
  const texts: string[] = [];
  mapStrings(hidden, (text) => (texts.push(text), text));
  // The strings are joined into one document, since each secretlint call is slow to start.
  const found = await findSecretlintRanges(texts.join('\n'));
  let [offset, next] = [0, 0];
  return mapStrings(hidden, (text) => {
    const ranges = findPatternRanges(text);
    for (let range = found[next]; range && range[0] < offset + text.length; range = found[++next]) {
      ranges.push([Math.max(0, range[0] - offset), range[1] - offset]);
    }
    offset += text.length + 1;
    return redactRanges(text, ranges);
  });
}

/**
 * The line of the first secret in a file's text, or null. It is stricter than redaction, since
 * code is full of `token = next`, and of messages about passwords.
 */
export async function findSecretLine(text: string, isCode: boolean): Promise<number | null> {
  const isCredible = ([start, end]: Range): boolean => {
    const value = text.slice(start, end);
    if (value.length < 6) return false;
    if (!isCode || /^[\w+/=-]*\d/.test(value.trim())) return true;
    const isLiteral = /["']|[A-Z]=|-p|:$/.test(text.slice(Math.max(0, start - 2), start));
    return isLiteral && !/[\s\\[({]/.test(value);
  };
  const ranges = [
    ...findPatternRanges(text).filter(isCredible),
    ...(await findSecretlintRanges(text)),
  ];
  const first = ranges.reduce((least, [start]) => Math.min(least, start), Infinity);
  return ranges.length === 0 ? null : text.slice(0, first).split('\n').length;
}

function redactByKey(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(redactByKey);
  if (!isJsonObject(value)) return value;
  // Variables and headers are often listed as { name, value }.
  const label = value.name ?? value.key;
  const isSecret = (key: string, text: string): boolean =>
    isNamedSecret(key === 'value' && typeof label === 'string' ? label : key, text);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key,
      member && typeof member === 'string' && isSecret(key, member)
        ? REDACTED
        : redactByKey(member),
    ]),
  );
}

async function findSecretlintRanges(content: string): Promise<Range[]> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // The profiler can't be turned off. It keeps and searches every mark, so each call would be slower.
  secretLintProfiler.mark = () => undefined;
  // The preset's filter obeys "secretlint-disable" comments, which a payload may well quote.
  const rules = preset.rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule }));
  const ranges: Range[] = [];
  for (let start = 0; start < content.length; start += CHUNK_LENGTH) {
    const chunk = content.slice(start, start + CHUNK_LENGTH + MAX_SECRET_LENGTH);
    const { messages } = await lintSource({
      source: { content: chunk, filePath: 'payload.txt', ext: '.txt', contentType: 'text' },
      options: { config: { rules }, noPhysicFilePath: true },
    });
    for (const { range } of messages) ranges.push([start + range[0], start + range[1]]);
  }
  return ranges.sort((a, b) => a[0] - b[0]);
}

function redactRanges(text: string, ranges: Range[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start >= done) result += text.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}
