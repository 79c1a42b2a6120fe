// Adds, updates and removes the hooks of one import in the text of a hooks.json.

import type { Context } from '../../../../model/context';
import type { HookEdit } from '../../../../model/hook-edit';
import { InputError } from '../../../../text/errors';
import type { JsonObject } from '../../../../text/json';
import { getProperties, getSourceText, type Property } from '../../../../text/json-document';
import { insertProperties, removeMembers } from '../../../../text/json-edits';
import { formatPath } from '../../../../text/paths';
import { applyTextEdits, toSpan, type TextEdit } from '../../../../text/span';
import { parseAdgCommand } from '../../bridges/bridged-handler';
import { isNamedHook } from '../../bridges/foreign-format';
import { formatBridgeCommand, parseBridgeCommand, type RecordRef } from '../../bridges/record';
import { getHookTimeoutSeconds } from '../../bridges/source-handler';
import { editing } from '../../editing/index';
import { parseConfig } from '../../editing/locate';
import type { AgyHandler, HookEntry } from '../../model';
import type { IdentifiedHook, ImportContext } from '../model';
import { createNameAllocator, formatNumberedName, isNumberedName } from '../names';

interface ImportedHandler {
  entry: HookEntry;
  handler: AgyHandler;
  id: string;
  isAlone: boolean;
}

export function findImportedHandlers(
  text: string,
  { key }: Pick<RecordRef, 'key'>,
): ImportedHandler[] {
  return parseConfig(text).entries.flatMap((entry) => {
    const handlers = entry.events.flatMap((event) => event.handlers);
    return handlers.flatMap((handler) => {
      const call = parseBridgeCommand(handler.command);
      return call?.key === key
        ? [{ entry, handler, id: call.id, isAlone: handlers.length === 1 }]
        : [];
    });
  });
}

/** Updates one source's hooks. All other text stays as it is, including their `enabled` flags. */
export function syncHooks(
  text: string,
  recordRef: RecordRef,
  wanted: readonly IdentifiedHook[],
): string {
  const current = updateHandlers(removeStaleHandlers(text, recordRef, wanted), recordRef, wanted);
  const owned = findImportedHandlers(current, recordRef);
  const firstById = new Map(owned.toReversed().map((imported) => [imported.id, imported]));
  const renumbered = [...firstById.values()].filter(
    ({ entry, isAlone }) => isAlone && isNumberedName(entry.name, recordRef.key),
  );
  const [movable, released] = [
    new Set(renumbered),
    new Set(renumbered.map(({ entry }) => entry.name)),
  ];
  const keys = getProperties(parseConfig(current).document.root).map(({ key }) => key);
  const allocateName = createNameAllocator(keys.filter((key) => !released.has(key)));

  const added: [string, JsonObject][] = [];
  const renames = wanted.flatMap((hook, index) => {
    const present = firstById.get(hook.id);
    if (present && !movable.has(present)) return [];
    const name = allocateName(formatNumberedName(recordRef.key, index, wanted.length, hook.id));
    if (!present) added.push([name, createHookDefinition(hook, recordRef)]);
    return present
      ? [{ ...toSpan(present.entry.property.keyNode), content: JSON.stringify(name) }]
      : [];
  });
  return appendProperties(applyTextEdits(current, renames), added);
}

function removeStaleHandlers(
  text: string,
  recordRef: RecordRef,
  wanted: readonly IdentifiedHook[],
): string {
  const events = new Map(wanted.map(({ id, event }) => [id, event]));
  const findStale = (current: string): ImportedHandler[] =>
    findImportedHandlers(current, recordRef).filter(
      ({ id, handler }) => events.get(id) !== handler.event,
    );
  const whole = findStale(text).filter(({ isAlone }) => isAlone);
  const rest = applyTextEdits(text, removeMembers(whole.map(({ entry }) => entry.property.node)));
  // Go backwards, since removing a handler changes the ids of those after it.
  return findStale(rest).reduceRight(
    (current, { entry, handler }) =>
      applyHookChange(current, { kind: 'remove-handler', hook: entry.name, handlerId: handler.id }),
    rest,
  );
}

function updateHandlers(
  text: string,
  recordRef: RecordRef,
  wanted: readonly IdentifiedHook[],
): string {
  const byId = new Map(wanted.map((hook) => [hook.id, hook]));
  const byHook = new Map<HookEntry, HookEdit[]>();
  for (const { entry, handler, id } of findImportedHandlers(text, recordRef)) {
    const hook = byId.get(id);
    if (!hook) continue;
    const timeoutMs = getHookTimeoutSeconds(hook.sourceHandler) * 1000;
    const changes = {
      ...(handler.matcher !== hook.matcher && { matcher: hook.matcher }),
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
    Array.from(byHook, ([entry, edits]) => editInIsolation(text, entry, edits)),
  );
}

/** Each edit parses its whole text. Editing one hook's JSON alone keeps a large import fast. */
function editInIsolation(
  text: string,
  { property }: HookEntry,
  edits: readonly HookEdit[],
): TextEdit {
  const { node } = property;
  const opening = `{${/\s*$/.exec(text.slice(Math.max(0, node.offset - 100), node.offset))?.[0]}`;
  const alone = edits.reduceRight(applyHookChange, `${opening}${getSourceText(node, text)}}`);
  return { ...toSpan(node), content: alone.slice(opening.length, -1) };
}

function applyHookChange(text: string, edit: HookEdit): string {
  return applyTextEdits(text, editing.edit(text, edit));
}

export function createHookDefinition(hook: IdentifiedHook, recordRef: RecordRef): JsonObject {
  const { id, event, matcher, enabled } = hook;
  const handler = {
    command: formatBridgeCommand({ ...recordRef, id }),
    timeout: getHookTimeoutSeconds(hook.sourceHandler),
  };
  return {
    ...(!enabled && { enabled }),
    [event]: [matcher === null ? handler : { matcher, hooks: [handler] }],
  };
}

function appendProperties(text: string, properties: readonly [string, JsonObject][]): string {
  const { root } = parseConfig(text).document;
  if (!root || properties.length === 0) return text;
  return applyTextEdits(text, [insertProperties(text, root, properties)]);
}

/**
 * Removes what the import replaces from a hooks.json: pasted foreign hooks, and ADG's hooks, whose
 * names are returned. Throws if Antigravity would not load the rest.
 */
export function prepareHooksText(
  currentText: string | undefined,
  { target, keptAs, source }: ImportContext,
  context: Context,
): { text: string; replaced: string[] } {
  const empty = { text: editing.emptyText, replaced: [] };
  if (currentText === undefined || /^\s*(null)?\s*$/.test(currentText)) return empty;
  const { document, entries } = parseConfig(currentText);
  const properties = getProperties(document.root);
  const foreign = keptAs === null ? [] : properties.filter((property) => !isNamedHook(property));
  if (foreign.length > 0 && foreign.length === properties.length) return empty;

  // The hooks that ADG generated for the same plugin would run each script a second time.
  const adgHooks = entries.filter(({ events }) => {
    const commands = events.flatMap(({ handlers }) => handlers).map(({ command }) => command);
    return (
      source === target.workingDirectory && commands.length > 0 && commands.every(parseAdgCommand)
    );
  });
  const text = removeProperties(currentText, [
    ...foreign,
    ...adgHooks.map(({ property }) => property),
  ]);
  const after = parseConfig(text);
  const [syntax] = after.document.errors;
  const problem = syntax ? `It has ${syntax.description}.` : after.loadErrors[0]?.message;
  if (problem === undefined) return { text, replaced: adgHooks.map(({ name }) => name) };
  throw new InputError(
    `Antigravity can't load ${formatPath(target.path, context)}. ${problem} Imported hooks wouldn't run, so nothing was changed. Run "hookbench check" to see how to fix it.`,
  );
}

function removeProperties(text: string, properties: readonly Property[]): string {
  return applyTextEdits(text, removeMembers(properties.map(({ node }) => node)));
}
