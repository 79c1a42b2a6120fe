import type { HandlerDefinition } from '../../../model/hook-edit';
import { getItems, type JsonNode } from '../../../text/json-document';
import { getEditedSource, insertAfter, removeMembers, swapMembers } from '../../../text/json-edits';
import { composeEdits, type EditStep, type TextEdit } from '../../../text/span';
import { removeField, setField } from './fields';
import { handlerAt, type HandlerAddress } from './locate';
import { validCommand, validMatcher, validTimeout } from './values';

export function changeHandler(
  text: string,
  address: HandlerAddress,
  { command, matcher, timeoutMs }: Partial<Omit<HandlerDefinition, 'event'>>,
): TextEdit[] {
  const { event, handler } = handlerAt(text, address);
  const set =
    (field: string, value: string | number | null): EditStep =>
    (current) =>
      setField(current, handlerAt(current, address).handler.node, field, value);
  const steps: EditStep[] = [];
  if (command !== undefined) steps.push(set('command', validCommand(command)));
  if (timeoutMs !== undefined) steps.push(set('timeout', validTimeout(timeoutMs)));
  if (matcher !== undefined && matcher !== handler.matcher) {
    validMatcher(matcher, event.fact);
    steps.push(isolate(address), (current) => {
      const { group } = handlerAt(current, address);
      return group ? setField(current, group.node, 'matcher', matcher, 0) : [];
    });
  }
  return composeEdits(text, steps);
}

/** Takes with it the group and the event that it would leave empty. */
export function removeHandler(text: string, address: HandlerAddress): TextEdit[] {
  const { event, handler } = handlerAt(text, address);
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

/** Trades places with the next handler of its event. Each keeps its own matcher. */
export function moveHandler(
  text: string,
  address: HandlerAddress,
  direction: 'up' | 'down',
): TextEdit[] {
  const other = { ...address, index: address.index + (direction === 'up' ? -1 : 1) };
  const { event, handler } = handlerAt(text, address);
  const neighbour = event.handlers[other.index];
  if (!neighbour) return [];
  if (neighbour.matcher === handler.matcher) return swapMembers(text, handler.node, neighbour.node);
  const swapGroups: EditStep = (current) => {
    const [a, b] = [handlerAt(current, address).group, handlerAt(current, other).group];
    return a && b ? swapMembers(current, a.node, b.node) : [];
  };
  return composeEdits(text, [isolate(address), isolate(other), swapGroups]);
}

/** Splits the handler's group so that it has one to itself, and the order of running stays. */
function isolate(address: HandlerAddress): EditStep {
  return (text) => {
    const { group, handler } = handlerAt(text, address);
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
