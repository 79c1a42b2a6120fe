import { lstatSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import { isFolder, resolveRealPath } from '../../../text/paths';
import { BRIDGE_FOLDER } from '../bridges/record';
import {
  AGENTS_FOLDER,
  getCliSettingsPath,
  getGlobalFolder,
  HOOKS_FILE,
  PLUGIN_MANIFESTS,
  PLUGIN_REGISTRY,
  PLUGINS_FOLDER,
  USER_SETTINGS,
  WORKSPACE_FOLDERS,
} from '../facts/locations';
import { SYSTEM_ID } from '../model';
import { getConfigFolders, type ConfigFolder } from './config-folders';
import { findAgentFiles, getWatchedAgentPaths } from './custom-agents';
import { findBrokenRegistry, getRegistrations } from './plugin-registry';
import { findPlugins, readPlugin, getPluginCandidates, type FoundPlugin } from './plugins';
import {
  findMisplacedFiles,
  recognizeUnreadFile,
  findUninstalledPlugin,
  getUnreadLocations,
} from './misplaced-files';

const WATCHED_NAMES = [
  HOOKS_FILE,
  PLUGIN_REGISTRY,
  PLUGINS_FOLDER,
  AGENTS_FOLDER,
  `${BRIDGE_FOLDER}/sources`,
];

/**
 * In order of precedence: the nearest workspace folder, then the global one, then plugins, then custom agents. Last come the
 * files that are meant for Antigravity, but are where it doesn't look.
 */
export function discover(context: Context): ConfigLocation[] {
  const configs = getExistingConfigFolders(context);
  const exists = ({ path }: ConfigLocation): boolean => context.unsaved.has(path) || hasEntry(path);
  // An opened folder can itself be one that Antigravity reads, such as ~/.gemini/config.
  const isUnread = ({ path }: ConfigLocation): boolean => findReadLocation(path, context) === null;
  const found = findPlugins(configs, context);
  const plugins = found.map(getPluginLocation).filter(exists);
  const sources = context.workspaces
    .flatMap((root) => findUninstalledPlugin(root, context) ?? [])
    .filter(
      ({ path }) =>
        !plugins.some((plugin) => resolveRealPath(plugin.path) === resolveRealPath(path)),
    );
  const read = [
    ...dedupeByRealPath(configs.map(getConfigLocation).filter(exists)),
    ...sources,
    ...plugins,
  ];
  read.push(...findAgentFiles(getAgentFolders(configs, found), read, context));
  return [
    ...read,
    ...configs.flatMap((config) => findBrokenRegistry(config, context) ?? []),
    ...findMisplacedFiles(getUnreadLocations(configs, context), read, context).filter(isUnread),
  ];
}

/** The folders that may define custom agents. */
export function getAgentFolders(
  configs: readonly ConfigFolder[],
  found: readonly FoundPlugin[],
): ConfigFolder[] {
  return [
    ...configs,
    ...found
      .filter(({ plugin }) => plugin.enabled && plugin.replacedBy === null)
      .map(({ plugin, root }) => ({ path: plugin.folder, root })),
  ];
}

/** A broken link counts, so that it is reported rather than skipped. */
function hasEntry(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export function getExistingConfigFolders(context: Context): ConfigFolder[] {
  return dedupeByRealPath(getConfigFolders(context).filter(({ path }) => isFolder(path)));
}

/** One folder or file is often a link to another, such as `.agent` to `.agents`. It counts once. */
function dedupeByRealPath<Entry extends { path: string }>(entries: readonly Entry[]): Entry[] {
  const byTarget = new Map<string, Entry>();
  for (const entry of entries) {
    const target = resolveRealPath(entry.path);
    if (!byTarget.has(target)) byTarget.set(target, entry);
  }
  return [...byTarget.values()];
}

export function getConfigLocation({ path, root }: ConfigFolder): ConfigLocation {
  return {
    system: SYSTEM_ID,
    path: join(path, HOOKS_FILE),
    scope: root === null ? 'global' : 'workspace',
    discovery: 'read',
    root,
    workingDirectory: path,
    plugin: null,
  };
}

export function getPluginLocation({ plugin, root }: FoundPlugin): ConfigLocation {
  return { ...getConfigLocation({ path: plugin.folder, root }), scope: 'plugin', plugin };
}

export function recognizeByPath(path: string, context: Context): ConfigLocation | null {
  const inAgent = recognizeAgentFile(path, context);
  if (inAgent || basename(path) !== HOOKS_FILE) return inAgent;
  return findReadLocation(path, context) ?? recognizeUnreadFile(path, context);
}

/** The file of a custom agent in another project. */
function recognizeAgentFile(path: string, context: Context): ConfigLocation | null {
  const at = path.lastIndexOf(`${sep}${AGENTS_FOLDER}${sep}`);
  const config = at < 0 ? null : toConfigFolder(path.slice(0, at), context);
  return (config && findAgentFiles([config], [], context).find((it) => it.path === path)) ?? null;
}

/** A file that Antigravity would read if its own project were the workspace. */
function findReadLocation(path: string, context: Context): ConfigLocation | null {
  if (basename(path) !== HOOKS_FILE) return null;
  const folder = dirname(path);
  const config = toConfigFolder(folder, context);
  if (config) return getConfigLocation(config);
  const isInPlugins = basename(dirname(folder)) === PLUGINS_FOLDER;
  const parent = isInPlugins ? toConfigFolder(dirname(dirname(folder)), context) : null;
  const plugin = parent && readPlugin(folder, context);
  return plugin && getPluginLocation({ plugin, root: parent.root });
}

function toConfigFolder(path: string, context: Context): ConfigFolder | null {
  if (path === getGlobalFolder(context.home)) return { path, root: null };
  const isDotFolder = WORKSPACE_FOLDERS.some((name) => name === basename(path));
  return isDotFolder ? { path, root: dirname(path) } : null;
}

export function getWatchedPaths(context: Context): string[] {
  const inConfigs = getConfigFolders(context).flatMap(({ path, root }) =>
    [...WATCHED_NAMES, ...(root === null ? [USER_SETTINGS] : [])].map((name) => join(path, name)),
  );
  const inPlugins = getExistingConfigFolders(context)
    .flatMap((config) => getPluginCandidates(config, context))
    .flatMap((folder) => [
      dirname(folder),
      ...[HOOKS_FILE, AGENTS_FOLDER, ...PLUGIN_MANIFESTS].map((name) => join(folder, name)),
      ...getWatchedAgentPaths(folder, context),
    ]);
  const inAgents = getExistingConfigFolders(context).flatMap(({ path }) =>
    getWatchedAgentPaths(path, context),
  );
  const unread = getUnreadLocations(getExistingConfigFolders(context), context).map(
    ({ path }) => path,
  );
  const named: string[] = [];
  for (const config of getExistingConfigFolders(context)) getRegistrations(config, context, named);
  const trust = context.workspaceOnly ? [] : [getCliSettingsPath(context.home)];
  return [...new Set([...inConfigs, ...inPlugins, ...inAgents, ...named, ...unread, ...trust])];
}
