import { escapeControlCharacters, type JsonObject, type JsonValue } from '../../engine/index';
import type { DiffPart, Rewrite } from '../../webview/replay/protocol';
import { EXCERPT_LENGTH, startOf } from './excerpt';

/** Past this many changed words, marking them tells no more than showing both sides. */
const MOST_EDITS = 200;
const LEAD_IN = 80;

export async function rewritesOf(
  before: JsonObject | null,
  after: JsonObject | null,
): Promise<Rewrite[]> {
  const [was, now] = [new Map(Object.entries(before ?? {})), new Map(Object.entries(after ?? {}))];
  const changed = [...new Set([...was.keys(), ...now.keys()])].filter(
    (name) => JSON.stringify(was.get(name)) !== JSON.stringify(now.get(name)),
  );
  return Promise.all(
    changed.map(async (name) => ({
      name: escapeControlCharacters(name),
      ...(await compare(was.get(name), now.get(name))),
    })),
  );
}

async function compare(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
): Promise<Omit<Rewrite, 'name'>> {
  // Quotes are noise between two texts, but all that tells "5" from 5.
  const areTexts = [before, after].every(
    (value) => value === undefined || typeof value === 'string',
  );
  const spell = (value: JsonValue | undefined): string =>
    areTexts ? String(value ?? '') : (JSON.stringify(value, null, 2) ?? '');
  const [old, fresh] = aroundFirstChange(spell(before), spell(after));
  const { diffWordsWithSpace } = await import('diff');
  const changes = diffWordsWithSpace(old, fresh, { maxEditLength: MOST_EDITS });
  const side = (text: string, otherSide: 'added' | 'removed'): DiffPart[] =>
    changes
      ?.filter((change) => !change[otherSide])
      .map(({ value, added, removed }) => ({ text: value, isChanged: added || removed })) ?? [
      { text, isChanged: false },
    ];
  return {
    before: before === undefined ? null : side(old, 'added'),
    after: after === undefined ? null : side(fresh, 'removed'),
  };
}

/** Of two long texts, such as a file's contents, the stretch where they begin to differ. */
function aroundFirstChange(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const isLong = Math.max(a.length, b.length) > EXCERPT_LENGTH && same > LEAD_IN;
  const cut = (text: string): string => startOf(isLong ? `…${text.slice(same - LEAD_IN)}` : text);
  return [cut(a), cut(b)];
}
