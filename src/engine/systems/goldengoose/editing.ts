import { formatFinding } from '../../model/finding';
import type {
  HandlerDefinition,
  HookEdit,
  HookEditing,
  HookKey,
  ScriptTemplate,
} from '../../model/hook-edit';
import { EditError, InputError } from '../../text/errors';
import { quote } from '../../text/format';
import type { JsonValue } from '../../text/json';
import { getProperties, parseJsonDocument, type JsonNode } from '../../text/json-document';
import {
  copyValue,
  getEditedSource,
  insertAfter,
  insertItem,
  insertProperty,
  removeMember,
  replaceValue,
  swapMembers,
} from '../../text/json-edits';
import { applyTextEdits, composeEdits, type EditStep, type TextEdit } from '../../text/span';
import { getConfigLocations } from './discover';
import { findEvent, FORMAT_VERSION, PRE_ADD_EVENT } from './facts';
import { decodeConfig } from './loading/decode';
import type { Config, GoldengooseHandler } from './model';

function parseConfig(text: string): Config {
  return decodeConfig(parseJsonDocument(text));
}

function findValue(object: JsonNode | null, name: string): JsonNode | null {
  return getProperties(object).find(({ key }) => key === name)?.value ?? null;
}

function findHandler(text: string, change: HookKey | HookEdit): GoldengooseHandler {
  const named = parseConfig(text).handlers.filter(({ name }) => name === change.hook);
  const [handler, other] = named.filter(({ id, event }) =>
    'handlerId' in change ? id === change.handlerId : event === (change.event ?? event),
  );
  if (!handler) throw new InputError(`The file has no hook named ${quote(change.hook)}.`);
  if (!other) return handler;
  throw new EditError(`several hooks are named ${quote(change.hook)}. Edit the file itself.`);
}

function addHook(
  text: string,
  name: string,
  { event, command, timeoutMs }: HandlerDefinition,
): TextEdit {
  const { root } = parseConfig(text);
  const handler = { name, command, ...(timeoutMs !== null && { timeout_ms: timeoutMs }) };
  const hooks = findValue(root, 'hooks');
  const list = findValue(hooks, event);
  if (list?.type === 'array') return insertItem(text, list, handler);
  if (!list && hooks?.type === 'object') return insertProperty(text, hooks, event, [handler]);
  if (!hooks && root?.type === 'object')
    return insertProperty(text, root, 'hooks', { [event]: [handler] });
  throw new EditError("the file doesn't have the structure of a team-hooks.json. Fix it first.");
}

/** Null removes the key. */
function setField(
  text: string,
  { node }: GoldengooseHandler,
  key: string,
  value: JsonValue,
): TextEdit[] {
  const old = findValue(node, key);
  if (value === null) return old?.parent ? [removeMember(old.parent)] : [];
  return [old ? replaceValue(text, old, value) : insertProperty(text, node, key, value)];
}

/** Also removes the event's key if this was its only hook. */
function removeHook({ node }: GoldengooseHandler): TextEdit {
  const event = node.parent?.children?.length === 1 ? node.parent.parent : undefined;
  return removeMember(event ?? node);
}

function planEdits(text: string, change: HookEdit): TextEdit[] {
  if (change.kind === 'add-handler') return [addHook(text, change.hook, change.definition)];
  const handler = findHandler(text, change);
  switch (change.kind) {
    case 'change-handler': {
      const { command, timeoutMs } = change.changes;
      const steps = Object.entries({ command, timeout_ms: timeoutMs }).flatMap(
        ([key, value]): EditStep[] =>
          value === undefined
            ? []
            : [(current) => setField(current, findHandler(current, change), key, value)],
      );
      return composeEdits(text, steps);
    }
    case 'move-handler': {
      const siblings = handler.node.parent?.children ?? [];
      const sibling =
        siblings[siblings.indexOf(handler.node) + (change.direction === 'up' ? -1 : 1)];
      return sibling ? swapMembers(text, handler.node, sibling) : [];
    }
    case 'rename':
      return setField(text, handler, 'name', change.to);
    case 'duplicate': {
      const copy = getEditedSource(text, handler.node, setField(text, handler, 'name', change.as));
      return [insertAfter(text, handler.node, copy)];
    }
    case 'remove':
    case 'remove-handler':
      return [removeHook(handler)];
    case 'set-enabled':
      throw new InputError("goldengoose hooks can't be enabled or disabled.");
  }
}

function pasteHook(text: string, from: HookKey & { text: string }, as: string): TextEdit[] {
  const { event, node } = findHandler(from.text, from);
  const findAdded = (current: string): GoldengooseHandler | undefined =>
    parseConfig(current).handlers.findLast((handler) => handler.event === event);
  const editAdded =
    (edit: (current: string, handler: GoldengooseHandler) => TextEdit[]): EditStep =>
    (current) => {
      const handler = findAdded(current);
      return handler ? edit(current, handler) : [];
    };
  return composeEdits(text, [
    (current) => [addHook(current, as, { event, matcher: null, command: 'true', timeoutMs: null })],
    editAdded((current, handler) => copyValue(current, handler.node, node, from.text)),
    editAdded((current, handler) => setField(current, handler, 'name', as)),
  ]);
}

function getScriptTemplate(event: string): ScriptTemplate {
  const example: ScriptTemplate['example'] = findEvent(event)?.configuresNewMember
    ? {
        purpose: 'brief the new teammate',
        reply: { [PRE_ADD_EVENT]: { onboarding_context_append_text: 'Read README.md first.' } },
      }
    : {
        purpose: 'tell the agent that caused this',
        reply: { inject: { caller: { text: 'Keep the task list up to date.' } } },
      };
  return { neutral: {}, example };
}

/** Throws if the edits would give the file a load error that it doesn't have yet. */
function requireLoadable(text: string, edits: TextEdit[]): TextEdit[] {
  const known = new Set(parseConfig(text).loadErrors.map(({ message }) => message));
  const added = parseConfig(applyTextEdits(text, edits)).loadErrors.find(
    ({ message }) => !known.has(message),
  );
  if (!added) return edits;
  throw new EditError(`goldengoose would drop the whole file. ${formatFinding(added)}`);
}

export const editing: HookEditing = {
  kinds: [
    'add-handler',
    'change-handler',
    'remove-handler',
    'move-handler',
    'rename',
    'duplicate',
    'remove',
  ],
  movesAcrossHooks: true,
  emptyText: `{\n  "version": ${FORMAT_VERSION},\n  "hooks": {}\n}\n`,
  getDestinations: getConfigLocations,
  edit: (text, change) => requireLoadable(text, planEdits(text, change)),
  paste: (text, from, as) => requireLoadable(text, pasteHook(text, from, as)),
  describeOrder: () =>
    "goldengoose runs an event's hooks all at once, and combines their replies in this order.",
  getScriptTemplate,
};
