import { quote, truncate } from '../../../text/format';
import {
  describeType,
  getItems,
  getProperties,
  getSourceText,
  type JsonDocument,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { toSpan } from '../../../text/span';
import { EVENTS } from '../facts/events';
import type { Rejection } from '../model';
import { findFields, isKey } from './go-fields';
import { rejection } from './rejection';

const HOOK_SHAPE = '{"my-hook": {"Stop": [{"command": "…"}]}}';
const HANDLER_SHAPE = '{"command": "…"}';
const GROUP_SHAPE = `{"matcher": "…", "hooks": [${HANDLER_SHAPE}]}`;
const INT32 = 2 ** 31;

interface Walk {
  text: string;
  reject(found: Rejection): void;
}

/** Go decodes every value, also one that a duplicate key then replaces, and any misfit is fatal. */
export function typeRejections({ root, text }: JsonDocument): Rejection[] {
  if (root === null || root.type === 'null') return [];
  if (root.type !== 'object') {
    const reason = `it holds ${describeType(root)}, not an object of named hooks`;
    return [rejection('root-type', root, reason, `The shape is ${HOOK_SHAPE}.`)];
  }
  const found: Rejection[] = [];
  for (const property of getProperties(root)) {
    const { key: hook, value } = property;
    if (value === null || value.type === 'null') continue;
    if (value.type !== 'object') found.push(topLevelRejection(property, value));
    else inHook(value, { text, reject: (misfit) => found.push({ ...misfit, hook }) });
  }
  return found;
}

function topLevelRejection({ key, keyNode, node }: Property, value: JsonNode): Rejection {
  const span = toSpan(keyNode);
  if (value.type === 'array' && EVENTS.some(({ name }) => isKey(key, name))) {
    const reason = `the event ${quote(key)} is at the top level, where a hook's name belongs`;
    const cure = `Put it under a name: {"my-hook": {${quote(key)}: […]}}.`;
    return rejection('top-level-event', node, reason, cure, { span });
  }
  const reason = `every top-level key names a hook, and ${quote(key)} holds ${describeType(value)}, not an object`;
  const cure = value.type === 'array' ? `The shape is ${HOOK_SHAPE}.` : 'Remove it.';
  return rejection('top-level-value', node, reason, cure, { span });
}

function inHook(hook: JsonNode, walk: Walk): void {
  fieldOfType(walk, hook, 'enabled', 'boolean', 'Write true or false, without quotes.');
  for (const { name, hasTool } of EVENTS) {
    objectsIn(walk, hook, name, hasTool ? GROUP_SHAPE : HANDLER_SHAPE, (item) =>
      hasTool ? inGroup(item, walk) : inHandler(item, walk),
    );
  }
}

function inGroup(group: JsonNode, walk: Walk): void {
  fieldOfType(walk, group, 'matcher', 'string', 'Write tool names, as in "read_file|view_file".');
  objectsIn(walk, group, 'hooks', HANDLER_SHAPE, (handler) => inHandler(handler, walk));
}

function inHandler(handler: JsonNode, walk: Walk): void {
  for (const field of ['type', 'command', 'prompt', 'model']) {
    fieldOfType(walk, handler, field, 'string', 'Write it as one string.');
  }
  for (const { value } of findFields(handler, 'timeout')) {
    if (value === null || value.type === 'null') continue;
    const written = getSourceText(value, walk.text);
    const isInteger = /^-?\d+$/.test(written);
    if (isInteger && Number(written) >= -INT32 && Number(written) < INT32) continue;
    const fault = isInteger ? 'does not fit in 32 bits' : 'is not written as a whole number';
    const reason = `the timeout ${truncate(written.replace(/\s+/g, ' '), 40)} ${fault}`;
    walk.reject(rejection('timeout-value', value, reason, 'Write whole seconds, such as 30.'));
  }
}

function objectsIn(
  walk: Walk,
  object: JsonNode,
  field: string,
  shape: string,
  inItem: (item: JsonNode) => void,
): void {
  fieldOfType(walk, object, field, 'array', `The shape is [${shape}].`);
  for (const { value } of findFields(object, field)) {
    for (const item of getItems(value)) {
      if (item.type === 'object') inItem(item);
      else if (item.type !== 'null') {
        const reason = `an item of "${field}" is ${describeType(item)}, not an object`;
        walk.reject(rejection('wrong-type', item, reason, `The shape is ${shape}.`));
      }
    }
  }
}

function fieldOfType(
  walk: Walk,
  object: JsonNode,
  field: string,
  type: 'boolean' | 'string' | 'array',
  cure: string,
): void {
  for (const { key, value } of findFields(object, field)) {
    if (value === null || value.type === 'null' || value.type === type) continue;
    const wanted = describeType({ ...value, type });
    const reason = `${quote(key)} holds ${describeType(value)}, not ${wanted}`;
    walk.reject(rejection('wrong-type', value, reason, cure));
  }
}
