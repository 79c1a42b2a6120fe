import leven from 'leven';

export function formatCount(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** "a", "a or b", "a, b or c". */
export function formatList(items: readonly string[], conjunction: 'and' | 'or'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** A user's value inside one of our sentences: quoted, on one line, and short. */
export function quote(value: string): string {
  return JSON.stringify(truncate(value, 120));
}

/** The first three different names, quoted, and a count of the rest. */
export function formatNames(names: readonly string[]): string {
  const unique = [...new Set(names)];
  const more = unique.length > 3 ? [`${unique.length - 3} more`] : [];
  return formatList([...unique.slice(0, 3).map(quote), ...more], 'and');
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${Number((ms / 1000).toFixed(1))} s`;
  if (ms < 7_200_000) return `${Math.round(ms / 60_000)} minutes`;
  return `${Number((ms / 3_600_000).toFixed(1))} hours`;
}

/** The candidate that `word` is probably a misspelling of. */
export function findClosest(word: string, candidates: readonly string[]): string | null {
  let best: string | null = null;
  let limit = Math.min(3, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const distance = countTypos(word.toLowerCase(), candidate.toLowerCase(), limit);
    if (distance < limit) [best, limit] = [candidate, distance];
  }
  return best;
}

/** Two swapped letters count as one typo, although their edit distance is 2. */
function countTypos(a: string, b: string, maxDistance: number): number {
  const distance = leven(a, b, { maxDistance });
  if (distance !== 2 || a.length !== b.length) return distance;
  const at = a.split('').findIndex((letter, index) => letter !== b[index]);
  const swapped = a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2);
  return swapped === b ? 1 : distance;
}

/** A sentence to append to an error, with its leading space; or nothing. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const guess = findClosest(word, candidates);
  return guess === null ? '' : ` Did you mean ${quote(guess)}?`;
}

/** Lines of at most `width` characters. A longer word gets a line to itself. */
export function wrapText(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) ?? [];
}

/** "PreToolUse" gives "pre-tool-use": safe as a file's name and as a bare word in any shell. */
export function slugify(text: string, longest: number): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return (words ?? []).join('-').slice(0, longest).replace(/-$/, '');
}

/** The source of a regular expression that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

// Control characters can drive a terminal, and the direction marks can reorder what is read.
const UNPRINTABLE = /(?!\t)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFEFF]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r' };

/** Keeps a user's text on one line, and stops it from driving a terminal. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) =>
      SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A user's text for an editor's notification, where `[text](command:id)` would turn into a link. */
export function escapeNotification(text: string): string {
  return escapeControlCharacters(text).replaceAll('](', ']\u200B(');
}

/** Local time that sorts and lines up: "2026-12-25 09:41:07". */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 19).replace('T', ' ');
}
