import type { HandlerDefinition } from '../../../model/hook-edit';
import { EditError } from '../../../text/errors';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { describeType, getString } from '../../../text/json-document';
import { insertItem, insertProperty, replaceValue } from '../../../text/json-edits';
import type { TextEdit } from '../../../text/span';
import { findFields } from '../loading/go-fields';
import { createHook } from './hook-edits';
import { parseConfig } from './locate';
import { validCommand, validEvent, validMatcher, validTimeout } from './values';

/** The new handler runs last among the hook's handlers for its event. */
export function addHandler(text: string, name: string, draft: HandlerDefinition): TextEdit {
  const event = validEvent(draft.event);
  const matcher = validMatcher(draft.matcher, event);
  const timeout = validTimeout(draft.timeoutMs);
  const handler = { command: validCommand(draft.command), ...(timeout !== null && { timeout }) };
  const item: JsonObject = event.hasTool
    ? { ...(matcher !== null && { matcher }), hooks: [handler] }
    : handler;

  const { entries, document } = parseConfig(text);
  const entry = entries.find((hook) => hook.name === name);
  const hook = entry?.property.value;
  if (!hook) return createHook(text, document.root, name, { [event.name]: [item] });

  const list = findFields(hook, event.name).at(-1)?.value;
  if (!list) return insertProperty(text, hook, event.name, [item]);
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
