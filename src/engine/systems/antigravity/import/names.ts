import type { SourceHandler, SourceRecord } from '../../../../runtime/bridge/formats';
import { slugify } from '../../../text/format';
import type { BridgedHook, IdentifiedHook } from './model';

/** Kept short, since a source's key and a number go before it. May be empty. */
export function toSlug(text: string): string {
  return slugify(text, 40);
}

/** Names a handler after its `name`, or else its script, its program or its event. */
export function getHandlerSlug(
  name: string | null,
  { command, args = [], event }: SourceHandler,
): string {
  const words = [...command.split(/[\s"';|&()]+/), ...args];
  const script = words.find((word) => /\.([cm]?[jt]s|py|(ba|z)?sh|rb|ps1|cmd|pl)$/.test(word));
  const file = (script ?? words.find(Boolean) ?? '').split(/[\\/]/).at(-1) ?? '';
  return toSlug(name ?? '') || toSlug(file.replace(/\.\w+$/, '')) || toSlug(event);
}

/** Creates a function that returns an unused name: `name`, then `name-2`, and so on. */
export function createNameAllocator(taken: Iterable<string>): (wanted: string) => string {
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
 * An id links a hook in hooks.json, and so its `enabled` flag, to a source handler. A handler keeps
 * its id when it moves, and when either its matcher or its command is edited.
 */
export function assignIds(
  hooks: readonly BridgedHook[],
  previous: SourceRecord['handlers'],
): IdentifiedHook[] {
  const matchStrategies: ((sourceHandler: SourceHandler) => unknown[])[] = [
    ({ command, args, matcher, if: condition }) => [command, args, matcher, condition],
    ({ command, args }) => [command, args],
    (sourceHandler) => [getHandlerSlug(null, sourceHandler), sourceHandler.matcher],
  ];
  const ids = new Map<BridgedHook, string>();
  const unclaimed = new Map(Object.entries(previous));
  for (const getFields of matchStrategies) {
    const getKey = (sourceHandler: SourceHandler): string =>
      JSON.stringify([sourceHandler.event, getFields(sourceHandler)]);
    const idsByKey = new Map<string, string[]>();
    for (const [id, sourceHandler] of [...unclaimed].reverse()) {
      const sameKey = idsByKey.get(getKey(sourceHandler)) ?? [];
      sameKey.push(id);
      idsByKey.set(getKey(sourceHandler), sameKey);
    }
    for (const hook of hooks.filter((item) => !ids.has(item))) {
      const id = idsByKey.get(getKey(hook.sourceHandler))?.pop();
      if (id === undefined) continue;
      ids.set(hook, id);
      unclaimed.delete(id);
    }
  }
  const allocateId = createNameAllocator(Object.keys(previous));
  return hooks.map((item) => ({ ...item, id: ids.get(item) ?? allocateId(item.slug) }));
}

/** Antigravity runs hooks in the order of their names, so the names are numbered. */
export function formatNumberedName(key: string, index: number, total: number, id: string): string {
  return `${key}-${String(index + 1).padStart(Math.max(2, String(total).length), '0')}-${id}`;
}

/** False for a name that the user chose. */
export function isNumberedName(name: string, key: string): boolean {
  return name.startsWith(`${key}-`) && /^\d{2,}-/.test(name.slice(key.length + 1));
}
