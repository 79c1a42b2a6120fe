import type { HookEdit } from '../../../model/hook-edit';
import type { JsonObject } from '../../../text/json';
import { getProperties, getSourceText } from '../../../text/json-document';
import { insertProperties, removeMembers } from '../../../text/json-edits';
import { applyTextEdits, toSpan, type TextEdit } from '../../../text/span';
import { bridgeCommand, readBridgeCommand } from '../bridges/record';
import { editing } from '../editing/index';
import { parseConfig } from '../editing/locate';
import type { AgyHandler, HookEntry } from '../model';
import type { Translation } from './model';
import { isNumberedName, namer, numberedName } from './names';

/** The host's timeout must outlast the bridge's: a timeout there would block the tool. */
const MARGIN_SECONDS = 10;

export type Wanted = Translation & { id: string };

/** Whose hooks these are. */
export interface Owner {
  bridge: string;
  key: string;
}

interface Owned {
  entry: HookEntry;
  handler: AgyHandler;
  id: string;
  isAlone: boolean;
}

export function ownedIn(text: string, { key }: Pick<Owner, 'key'>): Owned[] {
  return parseConfig(text).entries.flatMap((entry) => {
    const handlers = entry.events.flatMap((event) => event.handlers);
    return handlers.flatMap((handler) => {
      const call = readBridgeCommand(handler.command);
      return call?.key === key
        ? [{ entry, handler, id: call.id, isAlone: handlers.length === 1 }]
        : [];
    });
  });
}

/** Brings one source's hooks up to date, and leaves every other byte, switches included. */
export function withHooks(text: string, owner: Owner, wanted: readonly Wanted[]): string {
  const current = updated(withoutStale(text, owner, wanted), owner, wanted);
  const owned = ownedIn(current, owner);
  const firstById = new Map(owned.toReversed().map((one) => [one.id, one]));
  const renumbered = [...firstById.values()].filter(
    ({ entry, isAlone }) => isAlone && isNumberedName(entry.name, owner.key),
  );
  const [movable, released] = [
    new Set(renumbered),
    new Set(renumbered.map(({ entry }) => entry.name)),
  ];
  const keys = getProperties(parseConfig(current).document.root).map(({ key }) => key);
  const freeName = namer(keys.filter((key) => !released.has(key)));

  const added: [string, JsonObject][] = [];
  const renames = wanted.flatMap((hook, index) => {
    const present = firstById.get(hook.id);
    if (present && !movable.has(present)) return [];
    const name = freeName(numberedName(owner.key, index, wanted.length, hook.id));
    if (!present) added.push([name, definitionOf(hook, owner)]);
    return present
      ? [{ ...toSpan(present.entry.property.keyNode), content: JSON.stringify(name) }]
      : [];
  });
  return withProperties(applyTextEdits(current, renames), added);
}

function withoutStale(text: string, owner: Owner, wanted: readonly Wanted[]): string {
  const events = new Map(wanted.map(({ id, hostEvent }) => [id, hostEvent]));
  const staleIn = (current: string): Owned[] =>
    ownedIn(current, owner).filter(({ id, handler }) => events.get(id) !== handler.event);
  const whole = staleIn(text).filter(({ isAlone }) => isAlone);
  const rest = applyTextEdits(text, removeMembers(whole.map(({ entry }) => entry.property.node)));
  // From the end, since removing a handler changes the ids of those after it.
  return staleIn(rest).reduceRight(
    (current, { entry, handler }) =>
      edited(current, { kind: 'remove-handler', hook: entry.name, handlerId: handler.id }),
    rest,
  );
}

function updated(text: string, owner: Owner, wanted: readonly Wanted[]): string {
  const byId = new Map(wanted.map((hook) => [hook.id, hook]));
  const byHook = new Map<HookEntry, HookEdit[]>();
  for (const { entry, handler, id } of ownedIn(text, owner)) {
    const hook = byId.get(id);
    if (!hook) continue;
    const timeoutMs = hostSeconds(hook) * 1000;
    const changes = {
      ...(handler.matcher !== hook.hostMatcher && { matcher: hook.hostMatcher }),
      ...(handler.timeoutMs !== timeoutMs && { timeoutMs }),
    };
    if (Object.keys(changes).length === 0) continue;
    const edit: HookEdit = {
      kind: 'change-handler',
      hook: entry.name,
      handlerId: handler.id,
      changes,
    };
    byHook.set(entry, [...(byHook.get(entry) ?? []), edit]);
  }
  return applyTextEdits(
    text,
    Array.from(byHook, ([entry, edits]) => editedAlone(text, entry, edits)),
  );
}

/** An edit reads all of the text that it is given, so each hook is edited in a file of its own. */
function editedAlone(text: string, { property }: HookEntry, edits: readonly HookEdit[]): TextEdit {
  const { node } = property;
  const opening = `{${/\s*$/.exec(text.slice(Math.max(0, node.offset - 100), node.offset))?.[0]}`;
  const alone = edits.reduceRight(edited, `${opening}${getSourceText(node, text)}}`);
  return { ...toSpan(node), content: alone.slice(opening.length, -1) };
}

function edited(text: string, edit: HookEdit): string {
  return applyTextEdits(text, editing.edit(text, edit));
}

function hostSeconds({ original }: Wanted): number {
  return Math.ceil(original.timeoutMs / 1000) + MARGIN_SECONDS;
}

export function definitionOf(hook: Wanted, owner: Owner): JsonObject {
  const { id, hostEvent, hostMatcher: matcher, enabled } = hook;
  const handler = { command: bridgeCommand({ ...owner, id }), timeout: hostSeconds(hook) };
  return {
    ...(!enabled && { enabled }),
    [hostEvent]: [matcher === null ? handler : { matcher, hooks: [handler] }],
  };
}

function withProperties(text: string, properties: readonly [string, JsonObject][]): string {
  const { root } = parseConfig(text).document;
  if (!root || properties.length === 0) return text;
  return applyTextEdits(text, [insertProperties(text, root, properties)]);
}
