// Text edits that add, change, move and remove a handler in hooks.json.
import type { HandlerDefinition } from '../../../model/hook-edit';
import { EditError } from '../../../text/errors';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { describeType, getItems, getString, type JsonNode } from '../../../text/json-document';
import {
  getEditedSource,
  insertAfter,
  insertItem,
  insertProperty,
  removeMembers,
  replaceValue,
  swapMembers,
} from '../../../text/json-edits';
import { composeEdits, type EditStep, type TextEdit } from '../../../text/span';
import { findFields, getScalarField } from '../loading/go-fields';
import { createHook } from './hook-edits';
import { createMergeError, locateHandler, parseConfig, type HandlerAddress } from './locate';
import { validateCommand, validateEvent, validateMatcher, validateTimeout } from './validate';

export function changeHandler(
  text: string,
  address: HandlerAddress,
  { command, matcher, timeoutMs }: Partial<Omit<HandlerDefinition, 'event'>>,
): TextEdit[] {
  const { event, handler } = locateHandler(text, address);
  const set =
    (field: string, value: string | number | null): EditStep =>
    (current) =>
      setField(current, locateHandler(current, address).handler.node, field, value);
  const steps: EditStep[] = [];
  if (command !== undefined) steps.push(set('command', validateCommand(command)));
  if (timeoutMs !== undefined) steps.push(set('timeout', validateTimeout(timeoutMs)));
  if (matcher !== undefined && matcher !== handler.matcher) {
    validateMatcher(matcher, event.fact);
    if (event.isMerged) throw createMergeError(address.hook, address.event);
    steps.push(isolateHandler(address), (current) => {
      const { group } = locateHandler(current, address);
      return group ? setField(current, group.node, 'matcher', matcher, 0) : [];
    });
  }
  return composeEdits(text, steps);
}

/** Also removes the group and the event if they would be left empty. */
export function removeHandler(text: string, address: HandlerAddress): TextEdit[] {
  const { event, handler } = locateHandler(text, address);
  if (event.isMerged) {
    if (event.handlers.length > 1) throw createMergeError(address.hook, address.event);
    return removeField(event.property.node.parent ?? null, event.fact.name);
  }
  let member: JsonNode | undefined = handler.node;
  while (member?.parent?.children?.length === 1) {
    const property: JsonNode | undefined = member.parent.parent;
    if (property === event.property.node) {
      return removeField(property.parent ?? null, event.fact.name);
    }
    member = property?.parent;
  }
  return removeMembers(member ? [member] : []);
}

/** Swaps the handler with the previous or next one of its event. Each keeps its own matcher. */
export function moveHandler(
  text: string,
  address: HandlerAddress,
  direction: 'up' | 'down',
): TextEdit[] {
  const other = { ...address, index: address.index + (direction === 'up' ? -1 : 1) };
  const { event, handler } = locateHandler(text, address);
  const sibling = event.handlers[other.index];
  if (!sibling) return [];
  if (event.isMerged) throw createMergeError(address.hook, address.event);
  if (sibling.matcher === handler.matcher) return swapMembers(text, handler.node, sibling.node);
  const swapGroups: EditStep = (current) => {
    const [a, b] = [locateHandler(current, address).group, locateHandler(current, other).group];
    return a && b ? swapMembers(current, a.node, b.node) : [];
  };
  return composeEdits(text, [isolateHandler(address), isolateHandler(other), swapGroups]);
}

/** Splits the handler's group so that the handler is alone in one, and keeps the run order. */
function isolateHandler(address: HandlerAddress): EditStep {
  return (text) => {
    const { group, handler } = locateHandler(text, address);
    const all = getItems(handler.node.parent ?? null);
    if (!group || all.length === 1) return [];
    const at = all.indexOf(handler.node);
    const [first = [], ...others] = [all.slice(0, at), [handler.node], all.slice(at + 1)]
      .filter((part) => part.length > 0)
      .map((part) => new Set(part))
      .map((kept) => removeMembers(all.filter((node) => !kept.has(node))));
    const copies = others.map((edits) => getEditedSource(text, group.node, edits));
    return [...first, ...copies.map((copy) => insertAfter(text, group.node, copy))];
  };
}

/** The new handler runs last among the hook's handlers for its event. */
export function addHandler(text: string, name: string, definition: HandlerDefinition): TextEdit {
  const event = validateEvent(definition.event);
  const matcher = validateMatcher(definition.matcher, event);
  const timeout = validateTimeout(definition.timeoutMs);
  const handler = {
    command: validateCommand(definition.command),
    ...(timeout !== null && { timeout }),
  };
  const item: JsonObject = event.hasTool
    ? { ...(matcher !== null && { matcher }), hooks: [handler] }
    : handler;

  const { entries, document } = parseConfig(text);
  const entry = entries.find((hook) => hook.name === name);
  const hook = entry?.property.value;
  if (!hook) return createHook(text, document.root, name, { [event.name]: [item] });

  const lists = findFields(hook, event.name);
  const list = lists.at(-1)?.value;
  if (!list) return insertProperty(text, hook, event.name, [item]);
  if (event.hasTool && getItems(lists.at(-2)?.value ?? null).length > 0) {
    throw createMergeError(name, event.name);
  }
  if (list.type === 'null') return replaceValue(text, list, [item]);
  if (list.type !== 'array') {
    throw new EditError(
      `${event.name} in ${quote(name)} is ${describeType(list)}. Make it an array.`,
    );
  }
  const lastGroup = entry.events.find(({ fact }) => fact === event)?.groups.at(-1);
  const siblings = lastGroup?.handlers[0]?.node.parent;
  return siblings && getString(lastGroup.matcher) === matcher
    ? insertItem(text, siblings, handler)
    : insertItem(text, list, item);
}

/**
 * Removes the field in every letter case, since an earlier duplicate would otherwise take effect.
 */
function removeField(object: JsonNode | null, field: string): TextEdit[] {
  return removeMembers(findFields(object, field).map(({ node }) => node));
}

/** Changes the value in effect. Null removes the field; a new field is inserted at `index`. */
function setField(
  text: string,
  object: JsonNode,
  field: string,
  value: string | number | null,
  index?: number,
): TextEdit[] {
  if (value === null) return removeField(object, field);
  const current = getScalarField(object, field) ?? findFields(object, field).at(-1)?.value;
  if (!current) return [insertProperty(text, object, field, value, index)];
  return current.value === value ? [] : [replaceValue(text, current, value)];
}
