// Parsing Python is slow, so a text search first picks the few files that may hold hooks.
import { readFileSync } from 'node:fs';
import type { Context } from '../../model/context';
import { LIMITS } from '../../text/limits';
import { tryStat } from '../../text/paths';
import { EVENTS } from './facts/events';

/**
 * `mention`: the file names the SDK's package. `shape`: it looks like a hook, and may import the
 * package's names through another file. `unread`: it can't be read, or names the package and is too
 * large to parse. Null: it isn't worth parsing.
 */
export type PrefilterMatch = 'mention' | 'shape' | 'unread' | null;

/** A file over the parser's limit is still searched up to this size, since most are only data. */
const MAX_SEARCHED_BYTES = 64 * 1024 * 1024;

const MENTION = /\bgoogle(?:\.|\s+import\s[\s\w,(]{0,200}?\b)antigravity\b/;
const SHAPE = new RegExp(
  `@(?:\\w+\\.)*(?:${EVENTS.map(({ name }) => name).join('|')})\\s|def run\\(\\s*self,\\s*context\\b`,
);

/** Each run scans the workspace again, but reads only the files whose stamp has changed. */
const matchesByPath = new Map<string, { stamp: string; match: PrefilterMatch }>();

/** An editor's unsaved text wins over the saved file. */
export function prefilterFile(
  path: string,
  context: Context,
  prefilterSaved = prefilterSavedFile,
): PrefilterMatch {
  const unsaved = context.unsaved.get(path);
  return unsaved === undefined ? prefilterSaved(path) : prefilterText(unsaved);
}

export function prefilterSavedFile(path: string): PrefilterMatch {
  const stats = tryStat(path);
  if (!stats?.isFile()) return null;
  if (stats.size > MAX_SEARCHED_BYTES) return 'unread';
  const stamp = `${stats.ctimeMs} ${stats.size}`;
  const earlier = matchesByPath.get(path);
  if (earlier?.stamp === stamp) return earlier.match;
  const text = readAsLatin1(path);
  const found = text === null ? 'unread' : prefilterText(text);
  const match = found === 'mention' && stats.size > LIMITS.configBytes ? 'unread' : found;
  matchesByPath.set(path, { stamp, match });
  return match;
}

function prefilterText(text: string): PrefilterMatch {
  if (text.includes('antigravity') && MENTION.test(text)) return 'mention';
  return SHAPE.test(text) ? 'shape' : null;
}

/** The patterns are ASCII, and Latin-1 is the quickest to decode. */
function readAsLatin1(path: string): string | null {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return null;
  }
}
