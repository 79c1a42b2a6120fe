import type {
  HandlerDefinition,
  HookEdit,
  HookEditing,
  HookKey,
  ScriptGuide,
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
import { possiblePlaces } from './discover';
import { FORMAT_VERSION, PRE_EVENT } from './facts';
import { decodeConfig } from './loading/decode';
import type { Config, Entry } from './model';

function configOf(text: string): Config {
  return decodeConfig(parseJsonDocument(text));
}

function valueOf(object: JsonNode | null, name: string): JsonNode | null {
  return getProperties(object).find(({ key }) => key === name)?.value ?? null;
}

function entryFor(text: string, change: HookKey | HookEdit): Entry {
  const named = configOf(text).entries.filter(({ name }) => name === change.hook);
  const [entry, other] = named.filter(({ id, event }) =>
    'handlerId' in change ? id === change.handlerId : event === (change.event ?? event),
  );
  if (!entry) throw new InputError(`The file has no hook named ${quote(change.hook)}.`);
  if (!other) return entry;
  throw new EditError(`several hooks are named ${quote(change.hook)}. Edit the file itself.`);
}

function add(
  text: string,
  name: string,
  { event, command, timeoutMs }: HandlerDefinition,
): TextEdit {
  const { root } = configOf(text);
  const entry = { name, command, ...(timeoutMs !== null && { timeout_ms: timeoutMs }) };
  const hooks = valueOf(root, 'hooks');
  const list = valueOf(hooks, event);
  if (list?.type === 'array') return insertItem(text, list, entry);
  if (!list && hooks?.type === 'object') return insertProperty(text, hooks, event, [entry]);
  if (!hooks && root?.type === 'object')
    return insertProperty(text, root, 'hooks', { [event]: [entry] });
  throw new EditError('the file is not shaped like a team-hooks.json. Mend it first.');
}

/** Null removes the key. */
function setField(text: string, { node }: Entry, key: string, value: JsonValue): TextEdit[] {
  const old = valueOf(node, key);
  if (value === null) return old?.parent ? [removeMember(old.parent)] : [];
  return [old ? replaceValue(text, old, value) : insertProperty(text, node, key, value)];
}

/** Takes with it the event that it would leave empty. */
function remove({ node }: Entry): TextEdit {
  const event = node.parent?.children?.length === 1 ? node.parent.parent : undefined;
  return removeMember(event ?? node);
}

function editsFor(text: string, change: HookEdit): TextEdit[] {
  if (change.kind === 'add-handler') return [add(text, change.hook, change.draft)];
  const entry = entryFor(text, change);
  switch (change.kind) {
    case 'change-handler': {
      const { command, timeoutMs } = change.changes;
      const steps = Object.entries({ command, timeout_ms: timeoutMs }).flatMap(
        ([key, value]): EditStep[] =>
          value === undefined ? [] : [(now) => setField(now, entryFor(now, change), key, value)],
      );
      return composeEdits(text, steps);
    }
    case 'move-handler': {
      const all = entry.node.parent?.children ?? [];
      const neighbour = all[all.indexOf(entry.node) + (change.direction === 'up' ? -1 : 1)];
      return neighbour ? swapMembers(text, entry.node, neighbour) : [];
    }
    case 'rename':
      return setField(text, entry, 'name', change.to);
    case 'duplicate': {
      const copy = getEditedSource(text, entry.node, setField(text, entry, 'name', change.as));
      return [insertAfter(text, entry.node, copy)];
    }
    case 'remove':
    case 'remove-handler':
      return [remove(entry)];
    case 'set-enabled':
      throw new InputError('goldengoose hooks have no switch.');
  }
}

function paste(text: string, from: HookKey & { text: string }, as: string): TextEdit[] {
  const { event, node } = entryFor(from.text, from);
  const added = (now: string): Entry | undefined =>
    configOf(now).entries.findLast((entry) => entry.event === event);
  const onAdded =
    (edit: (now: string, entry: Entry) => TextEdit[]): EditStep =>
    (now) => {
      const entry = added(now);
      return entry ? edit(now, entry) : [];
    };
  return composeEdits(text, [
    (now) => [add(now, as, { event, matcher: null, command: 'true', timeoutMs: null })],
    onAdded((now, entry) => copyValue(now, entry.node, node, from.text)),
    onAdded((now, entry) => setField(now, entry, 'name', as)),
  ]);
}

function scriptGuide(event: string): ScriptGuide {
  const example: ScriptGuide['example'] =
    event === PRE_EVENT
      ? {
          purpose: 'brief the new teammate',
          reply: { [PRE_EVENT]: { onboarding_context_append_text: 'Read README.md first.' } },
        }
      : {
          purpose: 'tell the agent that caused this',
          reply: { inject: { caller: { text: 'Keep the task list up to date.' } } },
        };
  return { neutral: {}, example };
}

function ifAccepted(text: string, edits: TextEdit[]): TextEdit[] {
  const known = new Set(configOf(text).rejections.map(({ reason }) => reason));
  const added = configOf(applyTextEdits(text, edits)).rejections.find(
    ({ reason }) => !known.has(reason),
  );
  if (!added) return edits;
  throw new EditError(
    `goldengoose would refuse the whole file, because ${added.reason}. ${added.cure}`,
  );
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
  emptyText: `{\n  "version": ${FORMAT_VERSION},\n  "hooks": {}\n}\n`,
  destinations: possiblePlaces,
  edit: (text, change) => ifAccepted(text, editsFor(text, change)),
  paste: (text, from, as) => ifAccepted(text, paste(text, from, as)),
  ordering: () =>
    "goldengoose runs an event's hooks all at once, and combines their replies in this order.",
  scriptGuide,
};
