import { slugify } from '../../../text/format';
import type { SourceHandler, SourceRecord } from '../../../../runtime/bridge/formats';
import type { Translation } from './model';

/** Short, since a source's key and a number go before it. Empty if nothing is left. */
export function slugOf(text: string): string {
  return slugify(text, 40);
}

/** A handler goes by its own name, else by its script's, else by its program's. */
export function slugFor(name: string | null, { command, args = [], event }: SourceHandler): string {
  const words = [...command.split(/[\s"';|&()]+/), ...args];
  const script = words.find((word) => /\.([cm]?[jt]s|py|(ba|z)?sh|rb|ps1|cmd|pl)$/.test(word));
  const file = (script ?? words.find(Boolean) ?? '').split(/[\\/]/).at(-1) ?? '';
  return slugOf(name ?? '') || slugOf(file.replace(/\.\w+$/, '')) || slugOf(event);
}

/** Hands out `name`, then `name-2`, and so on. */
export function namer(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(taken);
  const counts = new Map<string, number>();
  return (wanted) => {
    let [name, number] = [wanted, counts.get(wanted) ?? 1];
    while (used.has(name)) name = `${wanted}-${++number}`;
    counts.set(wanted, number);
    used.add(name);
    return name;
  };
}

/**
 * An id ties a hook in hooks.json, and so its switch, to a handler of the source. A handler keeps
 * its id when it moves, and when either its matcher or its command is edited.
 */
export function withIds<T extends Translation>(
  translations: readonly T[],
  earlier: SourceRecord['handlers'],
): (T & { id: string })[] {
  const likenesses: ((original: SourceHandler) => unknown[])[] = [
    ({ command, args, matcher, if: condition }) => [command, args, matcher, condition],
    ({ command, args }) => [command, args],
    (original) => [slugFor(null, original), original.matcher],
  ];
  const ids = new Map<T, string>();
  const unclaimed = new Map(Object.entries(earlier));
  for (const likeness of likenesses) {
    const keyOf = (original: SourceHandler): string =>
      JSON.stringify([original.event, likeness(original)]);
    const waiting = new Map<string, string[]>();
    for (const [id, original] of [...unclaimed].reverse()) {
      const alike = waiting.get(keyOf(original)) ?? [];
      alike.push(id);
      waiting.set(keyOf(original), alike);
    }
    for (const translation of translations.filter((one) => !ids.has(one))) {
      const id = waiting.get(keyOf(translation.original))?.pop();
      if (id === undefined) continue;
      ids.set(translation, id);
      unclaimed.delete(id);
    }
  }
  const freeId = namer(Object.keys(earlier));
  return translations.map((one) => ({ ...one, id: ids.get(one) ?? freeId(one.slug) }));
}

/** The host runs hooks in the order of their names, so the names are numbered. */
export function numberedName(key: string, index: number, total: number, id: string): string {
  return `${key}-${String(index + 1).padStart(Math.max(2, String(total).length), '0')}-${id}`;
}

/** False for a name that the user chose. */
export function isNumberedName(name: string, key: string): boolean {
  return name.startsWith(`${key}-`) && /^\d{2,}-/.test(name.slice(key.length + 1));
}
