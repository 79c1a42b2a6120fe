import type { Finding } from '../../../model/finding';
import {
  getItems,
  getProperties,
  getString,
  type JsonDocument,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { toSpan } from '../../../text/span';
import { createLabelFinder } from '../bridges/bridged-handler';
import { DEFAULT_TIMEOUT_SECONDS } from '../facts/behaviours';
import { EVENTS, type EventFact } from '../facts/events';
import type { AgyHandler, Config, EventEntry, MatcherGroup, HookEntry } from '../model';
import { findFields, getClearableField, getMergedItems, getScalarField } from './go-fields';
import { createReporter, findTypeErrors, validateHandler } from './load-errors';

/**
 * Reads the hooks as Antigravity does, but reads on past an error, to show what was meant. Given the
 * file's folder, it labels each handler that only bridges to another agent's command.
 */
export function decodeConfig(document: JsonDocument, folder?: string): Config {
  const loadErrors = findTypeErrors(document);
  // Go reads half of a surrogate pair as U+FFFD, which can make two names the same.
  const lastByName = new Map(
    getProperties(document.root).map((named) => [
      named.key.replace(/\p{Surrogate}/gu, '\uFFFD'),
      named,
    ]),
  );
  const entries = [...lastByName.values()]
    .filter(({ value }) => value?.type === 'object')
    .map((property) => decodeHook(document, property, loadErrors));
  if (folder !== undefined) addLabels(entries, folder);
  return {
    document,
    entries,
    loadErrors: loadErrors.sort((a, b) => a.span.offset - b.span.offset),
  };
}

function addLabels(entries: readonly HookEntry[], folder: string): void {
  const findLabel = createLabelFinder(folder);
  for (const { handlers } of entries.flatMap(({ events }) => events)) {
    for (const handler of handlers) handler.label = findLabel(handler.command);
  }
}

function decodeHook(document: JsonDocument, property: Property, loadErrors: Finding[]): HookEntry {
  const { key: name, value } = property;
  const enabled = getClearableField(value, 'enabled')?.value?.value !== false;
  const report = createReporter(document, loadErrors, name);
  // Returns true if the item is a group in a handler's position.
  const validate = (handler: JsonNode, fact: EventFact): boolean => {
    const known = loadErrors.length;
    validateHandler(handler, fact, report);
    return loadErrors[known]?.rule === 'group-under-flat-event';
  };
  const events: EventEntry[] = [];
  for (const fact of EVENTS) {
    const field = getClearableField(value, fact.name);
    if (field) events.push(decodeEvent(name, fact, field, validate));
  }
  events.sort((a, b) => a.property.node.offset - b.property.node.offset);
  return { name, property, enabled, events };
}

function decodeEvent(
  hook: string,
  fact: EventFact,
  property: Property,
  validate: (handler: JsonNode, fact: EventFact) => boolean,
): EventEntry {
  const decodeHandlers = (
    nodes: JsonNode[],
    group: number,
    matcher: JsonNode | null,
  ): AgyHandler[] =>
    nodes.flatMap((node, index) => {
      if (node.type !== 'object' && node.type !== 'null') return [];
      const id = `${hook}_${fact.name}_${group}_${index}`;
      const isMisplacedGroup = validate(node, fact);
      if (!isMisplacedGroup) {
        return node.type === 'object' ? [decodeHandler(node, id, fact, matcher)] : [];
      }
      return getGroupHandlers(node)
        .filter((inner) => inner.type === 'object')
        .map((inner, at) => decodeHandler(inner, `${id}.${at}`, fact, null));
    });

  const items = getItems(property.value);
  if (!fact.hasTool) {
    const handlers = decodeHandlers(items, 0, null);
    return { fact, property, groups: [], handlers, isMerged: false };
  }
  const merged = getMergedItems(property.node.parent ?? null, fact.name);
  const groups = items.map((node, index): MatcherGroup => {
    const parts = merged[index] ?? [];
    const matcher = parts.map((part) => getScalarField(part, 'matcher')).findLast(Boolean) ?? null;
    const withHooks = parts.findLast((part) => findFields(part, 'hooks').length > 0) ?? node;
    const handlers = decodeHandlers(getGroupHandlers(withHooks), index, matcher);
    return { node, matcher, handlers, directCommand: getString(getScalarField(node, 'command')) };
  });
  const handlers = groups.flatMap((group) => group.handlers);
  return { fact, property, groups, handlers, isMerged: merged.some((parts) => parts.length > 1) };
}

function getGroupHandlers(group: JsonNode): JsonNode[] {
  return getItems(getClearableField(group, 'hooks')?.value ?? null);
}

function decodeHandler(
  node: JsonNode,
  id: string,
  fact: EventFact,
  matcher: JsonNode | null,
): AgyHandler {
  const [command, timeout] = [getScalarField(node, 'command'), getScalarField(node, 'timeout')];
  const seconds = timeout?.type === 'number' ? (timeout.value as number) : 0;
  return {
    id,
    agyId: `jsonhook__${id}`,
    event: fact.name,
    type: getString(getScalarField(node, 'type')) === 'prompt' ? 'prompt' : 'command',
    matcher: getString(matcher),
    command: getString(command) ?? '',
    label: null,
    timeoutMs: (seconds > 0 ? seconds : DEFAULT_TIMEOUT_SECONDS) * 1000,
    node,
    span: toSpan(node),
    commandSpan: command && toSpan(command),
    matcherSpan: matcher && toSpan(matcher),
    timeoutSpan: timeout && toSpan(timeout),
  };
}
