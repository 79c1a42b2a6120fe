// The one list of the files that belong to a hook. Rename, move, copy, delete and pack all read it,
// so a new kind of file is added here and in `follow-files.ts`, which says what happens to each.
import { basename, dirname, join } from 'node:path';
import { GUARD_FILE } from '../../runtime/guard/formats';
import { getScripts } from '../check/scripts';
import { readCurrentSource, type Context } from '../model/context';
import { getHandlers, type HookSet } from '../model/hook';
import { inspectRuntime } from '../model/installed-runtime';
import { listTestFiles } from '../testing/files';
import { InputError } from '../text/errors';
import { quote } from '../text/format';
import { parseJsonDocument } from '../text/json-document';
import {
  formatPath,
  isFolder,
  isInside,
  isLink,
  listFolder,
  resolveRealPath,
  tryStat,
} from '../text/paths';
import { isRegistered, listAgentSettings, unregister, type AgentSettings } from './agent-settings';
import { findOtherGuardUser, findShippedGuard, getGuard, listShippedGuards } from './guard-files';
import {
  getTestFolderOf,
  getTestFoldersOf,
  isNamedAfter,
  mentionsHook,
  splitTests,
  type SplitTests,
} from './hook-tests';
import type { HookInFile } from './locate';
import { getScriptFolder } from './new-script';
import { hashTests, readStamp } from './stamp';

export interface TextFile {
  path: string;
  text: string;
  hasBom: boolean;
}

/** A script that Hookbench wrote for the hook. */
export interface OwnScript extends TextFile {
  /** Null for one from before scripts had a stamp. */
  isUnchanged: boolean | null;
  /** Whether it is sure to work from another folder. */
  isStandalone: boolean;
  /** Why it is needed where it is, such as by another hook. */
  whyShared: string | null;
}

/** A file with tests of the hook, or tests that name it. */
export interface OwnTests extends TextFile, SplitTests {
  /** Whether the file is named after the hook. */
  isNamed: boolean;
  isLinked: boolean;
  isUnchanged: boolean;
}

/** A guard's policy or runtime, in the hook's own folder. */
export interface OwnGuardFile extends TextFile {
  isUnchanged: boolean;
  whyShared: string | null;
}

export interface OwnGuard {
  policy: OwnGuardFile;
  runtime: OwnGuardFile;
  /** The other agents' settings that run the guard with this policy. */
  settings: (AgentSettings & TextFile)[];
}

export interface OwnFiles {
  scripts: OwnScript[];
  guard: OwnGuard | null;
  tests: OwnTests[];
  /** Scripts that the user brought. They are never moved or deleted. */
  otherScripts: string[];
  /** Folders of what a recipe has saved. Every copy of the recipe shares them, whatever its name. */
  state: string[];
  /** Test files that seem to be about the hook, and can't be read. */
  unreadable: string[];
}

const RECIPE_HEADER = /^\/\/ [\w-]+: [^]*?\n\/\/ It can't catch: /;
const NAMES_NEIGHBOUR = /\b(from|import|require)\s*\(?\s*['"`]\.|import\.meta/;

export function findOwnFiles(located: HookInFile, set: HookSet): OwnFiles {
  const { file, hook } = located;
  const { context } = set;
  const references = hook.handlers
    .flatMap((handler) => getScripts({ file, hook, handler }, context))
    .filter(({ exists }) => exists);
  const paths = [...new Set(references.map(({ path }) => path))];
  // After a `cd`, or behind the bridge, the command is no longer one that Hookbench wrote.
  const isRunPlainly = (path: string): boolean =>
    references.every((it) => it.path !== path || it.folder === file.workingDirectory);
  const folders = hook.handlers.length > 0 ? getTestFoldersOf(located, set) : [];
  const testPaths = [...new Set(folders)].flatMap(listTestFiles);
  const scripts = paths
    .filter(isRunPlainly)
    .flatMap((path) => readOwnScript(path, located, set) ?? []);
  const guard = findOwnGuard(located, set);
  const shippedTests = [
    ...scripts.map(({ text }) => readStamp(text)?.tests),
    ...(guard ? listShippedGuards().map(({ name, tests }) => hashTests(tests, name)) : []),
  ];

  const tests: OwnTests[] = [];
  const unreadable: string[] = [];
  for (const path of testPaths) {
    const isNamed = dirname(path) === getTestFolderOf(file, context) && isNamedAfter(path, located);
    const source = readTextFile(path, context);
    if (!source || !isValidJson(source.text)) {
      if (isNamed || source?.text.includes(JSON.stringify(hook.name))) unreadable.push(path);
      continue;
    }
    // Other projects may use a linked file, so its tests are not this hook's to take.
    const isLinked = isLink(path) || isInSharedFolder(path, located);
    const split = isLinked
      ? { own: null, rest: source.text }
      : splitTests(source.text, located, isNamed);
    if (split.own === null && !mentionsHook(source.text, located)) continue;
    const isUnchanged = shippedTests.includes(hashTests(source.text, hook.name));
    tests.push({ ...source, ...split, isNamed, isLinked, isUnchanged });
  }
  return {
    scripts,
    guard,
    tests,
    otherScripts: paths.filter(
      (path) => ![...scripts, guard?.runtime].some((it) => it?.path === path),
    ),
    state: scripts.flatMap(({ text }) => findStateFolder(text, context) ?? []),
    unreadable,
  };
}

function findOwnGuard(located: HookInFile, set: HookSet): OwnGuard | null {
  const { file, hook } = located;
  const { context } = set;
  const found = hook.handlers
    .map((handler) => getGuard({ file, hook, handler }, context))
    .find((it) => it?.folder === file.workingDirectory);
  if (!found) return null;
  const [policy, runtime] = [found.policy, found.runtime].map((path) => {
    if (dirname(path) !== getScriptFolder(file) || isLink(path)) return null;
    // A missing file stands in as an empty one, so that the other still follows the hook.
    return tryStat(path) ? readTextFile(path, context) : { path, text: '', hasBom: false };
  });
  if (!policy || !runtime) return null;

  const explain = (path: string): string | null =>
    explainSharing(path, located, set, findOtherGuardUser);
  const policyUse = explain(policy.path);
  const all = listAgentSettings(file, context).flatMap((it) => {
    const source = readTextFile(it.path, context);
    return source?.text.includes(GUARD_FILE) ? [{ ...it, ...source }] : [];
  });
  const settings = all.filter((it) => !policyUse && isRegistered(it.text, it, policy.path));
  // A settings file that can't be edited, or that runs another policy, goes on needing the files.
  const explainSettings = (name: string): string | null => {
    const user = all.find((it) =>
      (settings.includes(it) ? unregister(it.text, it, policy.path) : it.text)?.includes(
        `/${name}`,
      ),
    );
    return user ? `${formatPath(user.path, context)} uses it` : null;
  };
  const { state } = inspectRuntime('guard', runtime.path);
  return {
    policy: {
      ...policy,
      isUnchanged: findShippedGuard(policy.text) !== undefined,
      whyShared: policyUse ?? explainSettings(basename(policy.path)),
    },
    runtime: {
      ...runtime,
      isUnchanged: state !== 'changed',
      whyShared: explain(runtime.path) ?? explainSettings(GUARD_FILE),
    },
    settings,
  };
}

function readOwnScript(path: string, located: HookInFile, set: HookSet): OwnScript | null {
  if (dirname(path) !== getScriptFolder(located.file) || isLink(path)) return null;
  const source = readTextFile(path, set.context);
  const stamp = source && readStamp(source.text);
  if (!source || !(stamp ?? RECIPE_HEADER.test(source.text))) return null;
  const isUnchanged = stamp?.isUnchanged ?? null;
  return {
    ...source,
    isUnchanged,
    isStandalone: isUnchanged || (path.endsWith('.mjs') && !NAMES_NEIGHBOUR.test(source.text)),
    whyShared: explainSharing(path, located, set, findOtherUser),
  };
}

function explainSharing(
  path: string,
  located: HookInFile,
  set: HookSet,
  findUser: typeof findOtherUser,
): string | null {
  if (isInSharedFolder(path, located))
    return `${formatPath(dirname(path), set.context)} is a link, so other projects may use it`;
  // Until it is saved, the agent reads the old entry, and a missing script can block every call.
  const { path: hookFile } = located.file;
  const user = set.context.unsaved.has(hookFile)
    ? `the saved ${basename(hookFile)}`
    : findUser(path, located, set);
  return user && `${user} uses it`;
}

/** Whether a project's folder links out of it, while the hooks file is the project's own. */
function isInSharedFolder(path: string, { file }: HookInFile): boolean {
  const { root } = file;
  if (root === null) return false;
  const isOwn = (it: string): boolean => isInside(resolveRealPath(it), resolveRealPath(root));
  return isLink(dirname(path)) && !isOwn(dirname(path)) && isOwn(file.path);
}

/** Looks at the other hooks' commands, and for the script's name in nearby scripts and tests. */
function findOtherUser(path: string, { file, hook }: HookInFile, set: HookSet): string | null {
  const { context } = set;
  const [name, realPath, folder] = [basename(path), resolveRealPath(path), dirname(path)];
  const other = getHandlers(set.files).find((ref) => {
    if (ref.hook === hook) return false;
    const isNearby = dirname(ref.file.path) === dirname(file.path);
    return (
      (isNearby && ref.handler.command.includes(name)) ||
      getScripts(ref, context).some((script) => resolveRealPath(script.path) === realPath)
    );
  });
  if (other) return quote(other.hook.name);
  const nearby = [
    ...listFolder(folder).map((entry) => join(folder, entry)),
    ...listTestFiles(getTestFolderOf(file, context)),
  ];
  const user = nearby.find((it) => it !== path && readTextFile(it, context)?.text.includes(name));
  return user === undefined ? null : formatPath(user, context);
}

/** The same place as `ensureStateFolder` in assets/recipes/parts/state.mjs. */
function findStateFolder(script: string, { env, home }: Context): string | null {
  const name = /ensureStateFolder\(['"]([\w-]+)['"]/.exec(script)?.[1];
  const base = env.XDG_STATE_HOME || env.LOCALAPPDATA || join(home, '.local', 'state');
  const folder = name && join(base, 'hookbench-recipes', name);
  return folder && isFolder(folder) ? folder : null;
}

export function readTextFile(path: string, context: Context): TextFile | null {
  try {
    const { text, hasBom, isUtf8 } = readCurrentSource(path, context);
    return isUtf8 ? { path, text, hasBom } : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function isValidJson(text: string): boolean {
  try {
    const { root, errors } = parseJsonDocument(text);
    return root !== null && errors.length === 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
