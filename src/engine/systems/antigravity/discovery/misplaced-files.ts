// Finds hook files that are written for Antigravity, but are where it doesn't read them.
import { basename, dirname, join } from 'node:path';
import type { Context } from '../../../model/context';
import type { ConfigLocation, Scope } from '../../../model/hook';
import { isFile, isFolder, resolveRealPath } from '../../../text/paths';
import { FOREIGN_FOLDERS, FOREIGN_MANIFESTS } from '../../../agents/agents';
import {
  getCliFolder,
  getGlobalFolder,
  HOOKS_FILE,
  PLUGIN_MANIFESTS,
  PLUGINS_FOLDER,
  IGNORED_LOCATIONS,
} from '../facts/locations';
import { SYSTEM_ID } from '../model';
import type { ConfigFolder } from './config-folders';
import { listChildren, readManifest, getRegistrations } from './plugin-registry';
import { readPlugin } from './plugins';
import { hasOtherAgentFormat, hasAgyFormat } from './detect-format';

function createMisplacedLocation(path: string, scope: Scope, root: string | null): ConfigLocation {
  return {
    system: SYSTEM_ID,
    path,
    scope,
    discovery: 'misplaced',
    root,
    workingDirectory: null,
    plugin: null,
  };
}

function isManifestFolder(folder: string): boolean {
  return PLUGIN_MANIFESTS.some((manifest) => dirname(manifest) === basename(folder));
}

/** The hook file of a plugin's own source folder, which Antigravity reads once it is installed. */
export function findUninstalledPlugin(folder: string, context: Context): ConfigLocation | null {
  const path = join(folder, HOOKS_FILE);
  if (!context.unsaved.has(path) && !isFile(path)) return null;
  if (isManifestFolder(folder) || FOREIGN_FOLDERS.test(basename(folder))) return null;
  const plugin = readPlugin(folder, context);
  if (!plugin || hasOtherAgentFormat(path, context)) return null;
  return {
    ...createMisplacedLocation(path, 'plugin', folder),
    discovery: 'uninstalled',
    workingDirectory: folder,
    // The user's `enabled` setting applies to an installed copy.
    plugin: { ...plugin, enabled: true, installed: false },
  };
}

/**
 * The paths where people often put hooks that Antigravity doesn't read, whether they exist or not.
 */
export function getUnreadLocations(
  configs: readonly ConfigFolder[],
  context: Context,
): ConfigLocation[] {
  const createLocations = (
    folder: string,
    names: string[],
    scope: Scope,
    root: string | null,
  ): ConfigLocation[] =>
    names.map((name) => createMisplacedLocation(join(folder, name), scope, root));
  const inHome = context.workspaceOnly
    ? []
    : [...IGNORED_LOCATIONS.home, ...IGNORED_LOCATIONS.legacy];
  return [
    ...createLocations(context.home, inHome, 'global', null),
    ...findCliPlugins(context).flatMap((plugin) =>
      createLocations(plugin, [HOOKS_FILE, ...IGNORED_LOCATIONS.plugin], 'plugin', null),
    ),
    ...context.workspaces.flatMap((root) =>
      createLocations(root, [...IGNORED_LOCATIONS.project, ...PLUGIN_MANIFESTS], 'workspace', root),
    ),
    ...configs.flatMap(({ path, root }) => [
      ...createLocations(
        path,
        IGNORED_LOCATIONS.configFolder,
        root === null ? 'global' : 'workspace',
        root,
      ),
      ...getRegistrations({ path, root }, context).flatMap(({ folder }) =>
        createLocations(folder, [HOOKS_FILE], 'plugin', root),
      ),
      ...listChildren(join(path, PLUGINS_FOLDER)).flatMap((plugin) =>
        createLocations(plugin, [HOOKS_FILE, ...IGNORED_LOCATIONS.plugin], 'plugin', root),
      ),
    ]),
  ];
}

/** The plugins in the command line's own folder, apart from leftover copies of installed ones. */
export function findCliPlugins({ home, workspaceOnly }: Context): string[] {
  if (workspaceOnly) return [];
  return listChildren(join(getCliFolder(home), PLUGINS_FOLDER)).filter(
    (plugin) => !isFolder(join(getGlobalFolder(home), PLUGINS_FOLDER, basename(plugin))),
  );
}

/**
 * The candidates that hold Antigravity hooks, except links to a file that Antigravity does read.
 */
export function findMisplacedFiles(
  candidates: readonly ConfigLocation[],
  read: readonly ConfigLocation[],
  context: Context,
): ConfigLocation[] {
  const present = candidates.filter(({ path }) => context.unsaved.has(path) || isFile(path));
  const seen = new Set(present.length > 0 ? read.map(({ path }) => resolveRealPath(path)) : []);
  return present.filter(({ path }) => {
    const isNew = !seen.has(resolveRealPath(path));
    seen.add(resolveRealPath(path));
    return isNew && hasAgyFormat(path, context);
  });
}

/** The plugin whose root a hook file should be at, if the file is one folder too deep. */
export function findEnclosingPlugin(path: string): string | null {
  const folder = dirname(dirname(path));
  const isListed = IGNORED_LOCATIONS.plugin.some((name) => join(folder, name) === path);
  return isListed && readManifest(folder) ? folder : null;
}

/** Whether a file is where another agent reads its hooks, and is not written for Antigravity. */
export function belongsToOtherAgent(path: string, context: Context): boolean {
  const [folder, above] = [dirname(path), dirname(dirname(path))];
  const isInOtherAgentFolder =
    FOREIGN_FOLDERS.test(basename(folder)) ||
    (basename(folder) === '.gemini' && basename(path) !== HOOKS_FILE) ||
    (basename(folder) === 'hooks' && FOREIGN_FOLDERS.test(basename(above))) ||
    (basename(folder) === 'hooks' && FOREIGN_MANIFESTS.some((name) => isFile(join(above, name))));
  return isInOtherAgentFolder && !hasAgyFormat(path, context);
}

/**
 * Classifies a hooks.json outside the locations that Antigravity reads. Null if it is another
 * agent's.
 */
export function recognizeUnreadFile(path: string, context: Context): ConfigLocation | null {
  const source = findUninstalledPlugin(dirname(path), context);
  if (source || !hasAgyFormat(path, context)) return source;
  const plugin = findEnclosingPlugin(path);
  if (plugin !== null) return createMisplacedLocation(path, 'plugin', plugin);
  return { ...createMisplacedLocation(path, 'workspace', null), discovery: 'standalone' };
}
