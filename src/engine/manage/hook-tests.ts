// Finds the tests that are about one hook, and rewrites the hook's name in them.
import { basename, join } from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import type { Context } from '../model/context';
import type { ConfigLocation, HookSet } from '../model/hook';
import { getSystem } from '../systems/registry';
import { createCommandEvent } from '../testing/command-table';
import { getTestFolder, getUserTestFolder } from '../testing/files';
import { getItems, getString, parseJsonDocument, type JsonNode } from '../text/json-document';
import { removeMembers } from '../text/json-edits';
import { applyTextEdits, toSpan } from '../text/span';
import type { HookInFile } from './locate';
import { toHookName } from './names';

const MUST_RUN = ['ran', 'succeeded'];

/** A test file's text, divided between one hook and the rest. */
export interface SplitTests {
  /** A file of the tests that are about this hook alone. Null if there are none. */
  own: string | null;
  /** The file without them. Null if nothing else is in it. */
  rest: string | null;
}

export function getTestFolderOf({ root }: ConfigLocation, context: Context): string {
  return root === null ? getUserTestFolder(context) : getTestFolder(root);
}

export function getTestPath(hook: string, location: ConfigLocation, context: Context): string {
  return join(getTestFolderOf(location, context), `${toHookName(hook)}.json`);
}

/** The folders whose tests mean this hook by its name, and not another hook that hides it. */
export function getTestFoldersOf(
  { file, hook }: HookInFile,
  { context, files }: HookSet,
): string[] {
  const home = getTestFolderOf(file, context);
  if (hook.state !== 'shadowed') {
    return file.root === null ? [home, ...context.workspaces.map(getTestFolder)] : [home];
  }
  const isHiddenAtHome = files.some(
    (other) =>
      other.root === file.root &&
      other.hooks.some(({ name, state }) => name === hook.name && state !== 'shadowed'),
  );
  return isHiddenAtHome ? [] : [home];
}

/** Also true of `NAME-2.json`, which is written when `NAME.json` is taken, unless a hook has that name. */
export function isNamedAfter(path: string, { file, hook }: HookInFile): boolean {
  const stem = basename(path).replace(/\.\w+$/, '');
  if (stem === hook.name) return true;
  if (file.hooks.some(({ name }) => name === stem)) return false;
  return [stem, stem.replace(/-\d+$/, '')].includes(toHookName(hook.name));
}

function getTests(root: JsonNode | null): JsonNode[] {
  return getItems((root && findNodeAtLocation(root, ['tests'])) ?? null);
}

function getNames(test: JsonNode, keys: readonly string[]): JsonNode[] {
  return keys.flatMap((key) => getItems(findNodeAtLocation(test, ['expect', key]) ?? null));
}

/** A name may be used again in another system, and in some formats under another event. */
function canReach(test: JsonNode, { file, hook }: HookInFile, sent = test): boolean {
  const read = (key: string, node = sent): string | null =>
    getString(findNodeAtLocation(node, [key]));
  const hasNamesake = file.hooks.some((other) => other !== hook && other.name === hook.name);
  const events = hasNamesake
    ? hook.handlers.map(({ event }) => event)
    : getSystem(file.system).events.map(({ name }) => name);
  return (
    (read('system') ?? read('system', test) ?? file.system) === file.system &&
    events.some((event) => event.toLowerCase() === read('event')?.toLowerCase())
  );
}

function canRunOnCommands({ file, hook }: HookInFile): boolean {
  const { system, event } = createCommandEvent('true');
  return file.system === system && hook.handlers.some((handler) => handler.event === event);
}

function findMentions(text: string, located: HookInFile, keys: readonly string[]): JsonNode[] {
  return getTests(parseJsonDocument(text).root)
    .filter((test) => canReach(test, located))
    .flatMap((test) => getNames(test, keys))
    .filter((node) => node.value === located.hook.name);
}

export function mentionsHook(text: string, located: HookInFile): boolean {
  return findMentions(text, located, [...MUST_RUN, 'notRan']).length > 0;
}

/**
 * A test is the hook's if it expects only that hook to run, or names none in the hook's own file.
 * The `commands` table names none, so it stays or goes as a whole.
 */
export function splitTests(text: string, located: HookInFile, isOwnFile: boolean): SplitTests {
  const { root } = parseJsonDocument(text);
  const table = root && findNodeAtLocation(root, ['commands'])?.parent;
  const tests = [...getTests(root), ...(table ? [table] : [])];
  const isOwn = (test: JsonNode): boolean => {
    if (test === table) return isOwnFile && canRunOnCommands(located);
    const names = getNames(test, MUST_RUN);
    const before = getItems(findNodeAtLocation(test, ['before']) ?? null);
    return (
      [test, ...before].some((sent) => canReach(test, located, sent)) &&
      (isOwnFile || names.length > 0) &&
      names.every(({ value }) => value === located.hook.name)
    );
  };
  const [own, others] = [tests.filter(isOwn), tests.filter((test) => !isOwn(test))];
  if (others.length === 0 && (isOwnFile || own.length > 0)) return { own: text, rest: null };
  if (own.length === 0) return { own: null, rest: text };
  const remove = (nodes: JsonNode[]): string =>
    applyTextEdits(text, [
      ...removeMembers(nodes.filter((node) => node === table)),
      ...removeMembers(nodes.filter((node) => node !== table)),
    ]);
  return { own: remove(others), rest: remove(own) };
}

export function renameInTests(text: string, located: HookInFile, to: string): string {
  const edits = findMentions(text, located, [...MUST_RUN, 'notRan']).map((node) => ({
    ...toSpan(node),
    content: JSON.stringify(to),
  }));
  return applyTextEdits(text, edits);
}

/** Stops expecting the hook to run, in tests that also expect other hooks to. */
export function removeFromTests(text: string, located: HookInFile): string {
  const mentions = findMentions(text, located, MUST_RUN);
  const lists = new Set(mentions.map(({ parent }) => parent ?? null));
  const edits = [...lists].flatMap((list) =>
    removeMembers(getItems(list).filter(({ value }) => value === located.hook.name)),
  );
  return applyTextEdits(text, edits);
}
