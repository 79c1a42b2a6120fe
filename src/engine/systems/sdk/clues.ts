import { readFileSync } from 'node:fs';
import type { Context } from '../../model/context';
import { LIMITS } from '../../text/limits';
import { tryStat } from '../../text/paths';
import { EVENTS } from './facts/events';

/** `shape`: it looks like a hook, and may get the package's names by way of another file. */
export type Clue = 'mention' | 'shape' | null;

const MENTION = /\bgoogle(?:\.|\s+import\s[\s\w,(]{0,200}?\b)antigravity\b/;
const SHAPE = new RegExp(
  `@(?:\\w+\\.)*(?:${EVENTS.map(({ name }) => name).join('|')})\\s|def run\\(\\s*self,\\s*context\\b`,
);

/** Spares an editor from reading every Python file again at each change to one. */
const known = new Map<string, { stamp: string; clue: Clue }>();

/** Whether a file is worth parsing. */
export function clueIn(path: string, context: Context): Clue {
  const unsaved = context.unsaved.get(path);
  if (unsaved !== undefined) return clueOf(unsaved);
  const stats = tryStat(path);
  if (!stats?.isFile() || stats.size > LIMITS.configBytes) return null;
  const stamp = `${stats.ctimeMs} ${stats.size}`;
  const earlier = known.get(path);
  if (earlier?.stamp === stamp) return earlier.clue;
  const clue = clueOf(textOf(path));
  known.set(path, { stamp, clue });
  return clue;
}

function clueOf(text: string): Clue {
  if (text.includes('antigravity') && MENTION.test(text)) return 'mention';
  return SHAPE.test(text) ? 'shape' : null;
}

/** The clues are ASCII, and Latin-1 is the quickest to decode. */
function textOf(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}
