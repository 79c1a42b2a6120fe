import { join } from 'node:path';
import type { Context } from '../../../model/context';
import type { Plugin } from '../../../model/hook';
import type { EditText } from '../../../model/workspace-edit';
import { InputError } from '../../../text/errors';
import type { JsonValue } from '../../../text/json';
import { describeType, parseJsonDocument, type JsonNode } from '../../../text/json-document';
import { insertProperty, replaceValue } from '../../../text/json-edits';
import type { TextEdit } from '../../../text/span';
import { getGlobalFolder, USER_SETTINGS } from '../facts/locations';
import { findDefinitions } from './locate';

/**
 * Edits Antigravity's settings file, which may have comments and overrides the plugin's manifest.
 */
export function togglePlugin({ name }: Plugin, enabled: boolean, { home }: Context): EditText {
  const path = join(getGlobalFolder(home), USER_SETTINGS);
  const createError = (reason: string): InputError =>
    new InputError(`${path} was not changed: ${reason}. Fix it first.`);

  const set = (text: string, node: JsonNode, [key, ...rest]: string[]): TextEdit => {
    if (key === undefined) return replaceValue(text, node, enabled);
    if (node.type === 'null') return replaceValue(text, node, nestValue([key, ...rest], enabled));
    if (node.type !== 'object')
      throw createError(`it has ${describeType(node)} where an object is expected`);
    const child = findDefinitions(node, key).at(-1)?.value;
    return child
      ? set(text, child, rest)
      : insertProperty(text, node, key, nestValue(rest, enabled));
  };
  const edit = (text: string): TextEdit[] => {
    const { root, errors } = parseJsonDocument(text);
    const syntaxError = errors.find(({ kind }) => kind === 'syntax');
    if (syntaxError || !root)
      throw createError(`it is not valid JSON, with ${syntaxError?.description}`);
    return [set(text, root, ['plugins', name, 'enabled'])];
  };
  return { kind: 'edit', path, emptyText: '{}\n', edit };
}

function nestValue(keys: readonly string[], value: JsonValue): JsonValue {
  return keys.reduceRight((inner, key) => Object.fromEntries([[key, inner]]), value);
}
