// Finds the hooks that are in neither Antigravity's format nor a place that it reads. They get no
// finding, since another agent may be using them, but a user who expects them to run must be told.
import { basename, dirname, join, resolve, sep } from 'node:path';
import { AGENTS, FOREIGN_FOLDERS, FOREIGN_MANIFESTS } from '../../../agents/agents';
import type { Context } from '../../../model/context';
import { getHandlers, type HookFile } from '../../../model/hook';
import type { Unchecked } from '../../../model/unchecked';
import { quoteForSh } from '../../../shell/quote';
import { getItems, getProperties, getString } from '../../../text/json-document';
import { formatPath, isFile, isFolder, isInside, resolveRealPath } from '../../../text/paths';
import { getForeignEvents } from '../bridges/foreign-format';
import { getRecordPath, parseBridgeCommand, readRecord } from '../bridges/record';
import { getEventGroups, parseHandlers } from '../bridges/source-file';
import { CODEX_CONFIG, hasCodexHooks } from '../bridges/codex-config';
import {
  getCliFolder,
  getGlobalFolder,
  HOOKS_FILE,
  IGNORED_LOCATIONS,
  PLUGIN_MANIFESTS,
  WORKSPACE_FOLDERS,
} from '../facts/locations';
import { SYSTEM_ID } from '../model';
import { findUnreadableAgents } from './custom-agents';
import { getAgentFolders, getExistingConfigFolders } from './discover';
import { holdsNamedHooks, parseRoot } from './detect-format';
import { belongsToOtherAgent, getUnreadLocations } from './misplaced-files';
import { findMissingEntries, listChildren } from './plugin-registry';
import { findPlugins } from './plugins';

/** The hook files of agents whose hooks can't be imported, relative to a project or the home folder. */
const UNSUPPORTED_FILES = ['.cursor/hooks.json', '.windsurf/hooks.json', '.factory/settings.json'];
const COPILOT_FOLDER = '.github/hooks';
const IMPORTABLE_FILES = Object.values(AGENTS).flatMap(({ settingsFiles }) => settingsFiles);

/** The paths where other agents keep their hooks, whether they exist or not. */
export function getOtherAgentPaths({ workspaces, home, workspaceOnly }: Context): string[] {
  return [...workspaces, ...(workspaceOnly ? [] : [home])].flatMap((folder) =>
    [...IMPORTABLE_FILES, ...UNSUPPORTED_FILES, COPILOT_FOLDER, CODEX_CONFIG].map((name) =>
      join(folder, name),
    ),
  );
}

export function findSkippedFiles(files: readonly HookFile[], context: Context): Unchecked[] {
  const configs = getExistingConfigFolders(context);
  const present = [
    ...getOtherAgentPaths(context).flatMap((path) => (isFolder(path) ? listChildren(path) : path)),
    ...getUnreadLocations(configs, context).map(({ path }) => path),
  ].filter((path) => path.endsWith('.json') && isFile(path));
  const covered = [...files.map(({ path }) => path), ...getImportedPaths(files, context)];
  const seen = new Set(covered.map(resolveRealPath));
  const skipped = present.flatMap((path) => {
    if (seen.has(resolveRealPath(path))) return [];
    seen.add(resolveRealPath(path));
    const plugin = findPluginFolder(path);
    // Installing or importing a plugin puts its hooks at its root, and leaves the original.
    if (plugin !== null && files.some((file) => file.path === join(plugin, HOOKS_FILE))) return [];
    return describeSkippedFile(path, context) ?? [];
  });
  return [
    ...skipped,
    ...findCodexConfigs(context),
    ...findUnusedHooksFolder(files, context),
    ...configs.flatMap((config) => findMissingEntries(config, context)),
    ...findUnreadableAgents(getAgentFolders(configs, findPlugins(configs, context)), context),
  ];
}

function findCodexConfigs(context: Context): Unchecked[] {
  const reason = `It is Codex's, and Antigravity doesn't run its hooks. The import doesn't read TOML: move them to the ${HOOKS_FILE} beside it, and import that.`;
  return [...new Set(getOtherAgentPaths(context))]
    .filter(hasCodexHooks)
    .map((path) => ({ path, system: SYSTEM_ID, level: 'info', reason }));
}

/** Null for a file that holds no hooks. */
function describeSkippedFile(path: string, context: Context): Unchecked | null {
  const root = parseRoot(path, context);
  const common = { path, system: SYSTEM_ID };
  const plugin = findPluginFolder(path);
  const level = isAntigravityPlace(path, context) ? 'warning' : 'info';
  if (root && getForeignEvents(root).some(({ value }) => getItems(value).length > 0)) {
    // It holds only the guard.
    if (parseHandlers(getEventGroups({ root })).length === 0) return null;
    if (belongsToOtherAgent(path, context) && (level === 'info' || findOwner(path))) {
      return describeOtherAgentFile(path, context);
    }
    const wayOut = suggestImport(isForeignPlugin(plugin) ? plugin : path, context);
    const reason = `Antigravity doesn't read hooks there, and they are in another agent's format. ${wayOut}`;
    return {
      ...common,
      level,
      rule: 'misplaced-file',
      reason,
      canImport: !isForeignPlugin(plugin),
    };
  }
  const named = getString(getProperties(root).find(({ key }) => key === 'hooks')?.value ?? null);
  if (named === null || plugin === null || basename(path) !== 'plugin.json') return null;
  const reason = `Antigravity doesn't read "hooks" in a manifest. Put the hooks in ${formatPath(join(plugin, HOOKS_FILE), context)}.`;
  return { ...common, level, rule: 'misplaced-file', reason };
}

/** Why a file that the user named gets no verdict. Null unless it is another agent's. */
export function describeForeignFile(
  { path, discovery }: HookFile,
  context: Context,
): Unchecked | null {
  const isForeign = discovery === 'standalone' && belongsToOtherAgent(path, context);
  return isForeign ? describeOtherAgentFile(path, context) : null;
}

function describeOtherAgentFile(path: string, context: Context): Unchecked {
  const plugin = findPluginFolder(path);
  const owner = findOwner(path);
  const common = { path, system: SYSTEM_ID, level: 'info' } as const;
  if (owner) {
    const reason = `It is ${owner}'s, and Antigravity doesn't run its hooks. ${suggestImport(path, context)}`;
    return { ...common, reason, canImport: true };
  }
  if (isForeignPlugin(plugin)) {
    const reason = `It is part of another agent's plugin, and Antigravity doesn't run its hooks. ${suggestImport(plugin, context)}`;
    return { ...common, reason };
  }
  const name = [dirname(path), dirname(dirname(path))]
    .map((folder) => FOREIGN_FOLDERS.exec(basename(folder))?.[1])
    .find(Boolean);
  const title = name === 'github' ? 'Copilot' : name?.replace(/^./, (it) => it.toUpperCase());
  const reason = `It is ${title ?? 'another agent'}'s, and Antigravity doesn't run its hooks. To use them, write them again in ${WORKSPACE_FOLDERS[0]}/${HOOKS_FILE}.`;
  return { ...common, reason };
}

/** The title of the importable agent that keeps its settings at this path. */
function findOwner(path: string): string | undefined {
  const isOwn = (name: string): boolean =>
    basename(dirname(path)) === dirname(name) &&
    (basename(path) === basename(name) || FOREIGN_FOLDERS.test(dirname(name)));
  return Object.values(AGENTS).find(({ settingsFiles }) => settingsFiles.some(isOwn))?.title;
}

function suggestImport(source: string, context: Context): string {
  const name = formatPath(source, context);
  // A shell expands "~" only outside quotes.
  const word = /^[\w~./\\:-]+$/.test(name) ? name : quoteForSh(source);
  return `Import them with "hookbench import ${word}".`;
}

/** The folder of the plugin that a manifest or a nested hook file belongs to. */
function findPluginFolder(path: string): string | null {
  const name = IGNORED_LOCATIONS.plugin.find((known) => path.endsWith(join(sep, known)));
  if (name === undefined) return null;
  const folder = resolve(path, ...name.split('/').map(() => '..'));
  const manifests = [...PLUGIN_MANIFESTS, ...FOREIGN_MANIFESTS];
  return manifests.some((manifest) => isFile(join(folder, manifest))) ? folder : null;
}

function isForeignPlugin(folder: string | null): folder is string {
  return folder !== null && FOREIGN_MANIFESTS.some((name) => isFile(join(folder, name)));
}

/** Whether no other agent looks there, so that the hooks can only have been meant for Antigravity. */
function isAntigravityPlace(path: string, context: Context): boolean {
  const { workspaces, home } = context;
  const folders = [
    getGlobalFolder(home),
    getCliFolder(home),
    ...workspaces.flatMap((root) =>
      [...WORKSPACE_FOLDERS, '.antigravity'].map((name) => join(root, name)),
    ),
  ];
  const isInGeminiFolder = basename(dirname(path)) === '.gemini' && basename(path) === HOOKS_FILE;
  return isInGeminiFolder || folders.some((folder) => isInside(path, folder));
}

/** The sources that a loaded hook was imported from. */
function getImportedPaths(files: readonly HookFile[], { home }: Context): string[] {
  return files.flatMap((file) => {
    const records = getHandlers([file]).flatMap(({ handler }) => {
      const call = parseBridgeCommand(handler.command);
      return call ? getRecordPath(dirname(file.path), call) : [];
    });
    return [...new Set(records)]
      .flatMap((path) => readRecord(path)?.source ?? [])
      .map((source) =>
        source.startsWith('~/')
          ? join(home, source.slice(2))
          : resolve(file.plugin?.folder ?? file.root ?? home, source),
      );
  });
}

/** People put files in the command line's `hooks` folder and expect them to run, as Git's do. */
function findUnusedHooksFolder(files: readonly HookFile[], context: Context): Unchecked[] {
  if (context.workspaceOnly) return [];
  const path = join(getCliFolder(context.home), 'hooks');
  const children = listChildren(path).filter((child) => basename(child) !== HOOKS_FILE);
  const isUsed = files.some(
    (file) => isInside(file.path, path) || /antigravity-cli[\\/]+hooks\b/.test(file.text),
  );
  if (children.length === 0 || isUsed) return [];
  const hasHooks = children.some(
    (child) => child.endsWith('.json') && holdsNamedHooks(parseRoot(child, context)),
  );
  const reason = `Antigravity doesn't read this folder. Declare the hooks in ${formatPath(join(getGlobalFolder(context.home), HOOKS_FILE), context)}.`;
  const level = hasHooks ? 'warning' : 'info';
  return [{ path, system: SYSTEM_ID, level, rule: 'misplaced-file', reason }];
}
