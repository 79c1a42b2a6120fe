// Parsing Python is slow, so a text search first picks the few files that may hold hooks.
import { readFileSync } from 'node:fs';
import type { Context } from '../../model/context';
import { LIMITS } from '../../text/limits';
import { tryStat } from '../../text/paths';
import { EVENTS } from './facts/events';

/**
 * `mention`: the file names the SDK's package. `shape`: it looks like a hook, and may import the
 * package's names through another file. Null: it isn't worth parsing.
 */
export type PrefilterMatch = 'mention' | 'shape' | null;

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
  if (!stats?.isFile() || stats.size > LIMITS.configBytes) return null;
  const stamp = `${stats.ctimeMs} ${stats.size}`;
  const earlier = matchesByPath.get(path);
  if (earlier?.stamp === stamp) return earlier.match;
  const match = prefilterText(readAsLatin1(path));
  matchesByPath.set(path, { stamp, match });
  return match;
}

function prefilterText(text: string): PrefilterMatch {
  if (text.includes('antigravity') && MENTION.test(text)) return 'mention';
  return SHAPE.test(text) ? 'shape' : null;
}

/** The patterns are ASCII, and Latin-1 is the quickest to decode. */
function readAsLatin1(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}
