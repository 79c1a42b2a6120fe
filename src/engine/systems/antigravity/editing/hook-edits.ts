// Text edits that create, toggle, rename, copy and remove a whole hook in hooks.json.
import type { HookKey } from '../../../model/hook-edit';
import { EditError, InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { describeType, type JsonNode, type Property } from '../../../text/json-document';
import {
  copyValue,
  getEditedSource,
  insertAfter,
  insertProperty,
  removeMembers,
  replaceValue,
} from '../../../text/json-edits';
import { composeEdits, toSpan, type TextEdit } from '../../../text/span';
import { findFields } from '../loading/go-fields';
import { findDefinitions, findHookEntry, parseConfig } from './locate';
import { validateName } from './validate';

/** Adds a hook that is missing from the file, or whose value is null. */
export function createHook(
  text: string,
  root: JsonNode | null,
  name: string,
  hook: JsonObject,
): TextEdit {
  validateName(name);
  if (root?.type === 'null') return replaceValue(text, root, Object.fromEntries([[name, hook]]));
  if (root?.type !== 'object') {
    throw new EditError("the file is not a JSON object, so it can't hold hooks.");
  }
  const value = findDefinitions(root, name).at(-1)?.value;
  if (!value) return insertProperty(text, root, name, hook);
  if (value.type === 'null') return replaceValue(text, value, hook);
  throw new EditError(`${quote(name)} is ${describeType(value)}, not a hook.`);
}

export function hasOnlyEnabledFlag(text: string, name: string): boolean {
  const { value } = findHookEntry(parseConfig(text), name).property;
  return findFields(value, 'enabled').length === value?.children?.length;
}

/** Disabling a name that the file lacks adds an entry that shadows another file's hook. */
export function setEnabled(text: string, name: string, enabled: boolean): TextEdit[] {
  const config = parseConfig(text);
  const entry = enabled
    ? findHookEntry(config, name)
    : config.entries.find((at) => at.name === name);
  const hook = entry?.property.value;
  if (!hook) return [createHook(text, config.document.root, name, { enabled })];
  const value = findFields(hook, 'enabled').at(-1)?.value;
  if (value) return [replaceValue(text, value, enabled)];
  return enabled ? [] : [insertProperty(text, hook, 'enabled', false, 0)];
}

/**
 * Overridden duplicates are renamed too, and `removeHook` removes them, or they would start to run.
 */
export function renameHook(text: string, name: string, to: string): TextEdit[] {
  const config = parseConfig(text);
  findHookEntry(config, name);
  if (to === name) return [];
  requireFreeName(config.document.root, to);
  return findDefinitions(config.document.root, name).map((property) => renameKey(property, to));
}

export function duplicateHook(text: string, name: string, as: string): TextEdit[] {
  const config = parseConfig(text);
  const { property } = findHookEntry(config, name);
  requireFreeName(config.document.root, as);
  const copy = getEditedSource(text, property.node, [renameKey(property, as)]);
  return [insertAfter(text, property.node, copy)];
}

export function pasteHook(text: string, from: HookKey & { text: string }, as: string): TextEdit[] {
  const { value } = findHookEntry(parseConfig(from.text), from.hook).property;
  if (!value) return [];
  requireFreeName(parseConfig(text).document.root, as);
  return composeEdits(text, [
    (now) => [createHook(now, parseConfig(now).document.root, as, {})],
    (now) => copyValue(now, findHookEntry(parseConfig(now), as).property.value, value, from.text),
  ]);
}

export function removeHook(text: string, name: string): TextEdit[] {
  const { root } = parseConfig(text).document;
  const definitions = findDefinitions(root, name).map(({ node }) => node);
  if (definitions.length === 0) throw new InputError(`The file has no hook named ${quote(name)}.`);
  return removeMembers(definitions);
}

function renameKey({ keyNode }: Property, name: string): TextEdit {
  return { ...toSpan(keyNode), content: JSON.stringify(name) };
}

function requireFreeName(root: JsonNode | null, name: string): void {
  if (findDefinitions(root, validateName(name)).length === 0) return;
  throw new InputError(`The name ${quote(name)} is already used in this file. Choose another.`);
}
