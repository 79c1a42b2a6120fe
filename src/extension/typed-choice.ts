// What Enter means in a list with checkboxes, when text was typed and nothing ticked since.
import { formatList, quote } from '../engine/index';

const MAX_NAMES = 3;

export type TypedChoice<Item> =
  | { kind: 'item'; item: Item }
  /** The text names no item, so it may stand for itself. */
  | { kind: 'text' }
  | { kind: 'ambiguous'; message: string };

/** `names` are the names of an item, the shown one first. */
export function resolveTypedChoice<Item>(
  text: string,
  items: readonly Item[],
  getNames: (item: Item) => readonly string[],
): TypedChoice<Item> {
  const wanted = text.trim().toLowerCase();
  const findWhere = (test: (name: string) => boolean): Item[] =>
    items.filter((item) => getNames(item).some((name) => test(name.toLowerCase())));
  const exact = findWhere((name) => name === wanted);
  const found = exact.length > 0 ? exact : findWhere((name) => name.includes(wanted));
  const [item] = found;
  if (item === undefined) return { kind: 'text' };
  if (found.length === 1) return { kind: 'item', item };
  const names = found.slice(0, MAX_NAMES).map((it) => quote(getNames(it)[0] ?? ''));
  const choices = found.length > MAX_NAMES ? [...names, 'another'] : names;
  return { kind: 'ambiguous', message: `Tick ${formatList(choices, 'or')}.` };
}
