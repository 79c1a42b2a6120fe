// Reads plugin manifests, and the plugins.json files that register plugins in other folders.
import { basename, join, resolve } from 'node:path';
import type { Context } from '../../../model/context';
import type { Finding } from '../../../model/finding';
import type { ConfigLocation } from '../../../model/hook';
import type { Unchecked } from '../../../model/unchecked';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../text/json';
import {
  formatPath,
  isFile,
  isInside,
  listFolder,
  resolveRealPath,
  tryStat,
} from '../../../text/paths';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo, INFERRED } from '../facts/fact';
import { HOOKS_FILE, PLUGIN_MANIFESTS, PLUGIN_REGISTRY } from '../facts/locations';
import { compileWholeMatch } from '../matcher';
import { SYSTEM_ID } from '../model';
import type { ConfigFolder } from './config-folders';
import { checkManifestTypes, checkRegistryTypes } from './field-types';
import { inspectSettings, readSettings, type Settings } from './settings-file';

export function readManifest(folder: string): JsonObject | null {
  for (const name of PLUGIN_MANIFESTS) {
    const manifest = readSettings(join(folder, name), checkManifestTypes);
    if (manifest) return manifest;
  }
  return null;
}

/** What is wrong with the first manifest in a folder that has no valid one. */
export function findManifestError(folder: string): { name: string; error: string } | null {
  if (readManifest(folder)) return null;
  for (const name of PLUGIN_MANIFESTS) {
    const error = inspectSettings(join(folder, name), checkManifestTypes)?.error;
    if (error) return { name, error };
  }
  return null;
}

/** A plugins.json with a wrongly typed field, unless it names a plugin that can be reported instead. */
export function findBrokenRegistry(config: ConfigFolder, context: Context): ConfigLocation | null {
  const path = join(config.path, PLUGIN_REGISTRY);
  if (!inspectSettings(path, checkRegistryTypes)?.hasWrongType) return null;
  const registrations = getRegistrations(config, context);
  if (registrations.some(({ folder }) => isFile(join(folder, HOOKS_FILE)))) return null;
  return {
    system: SYSTEM_ID,
    path,
    scope: 'plugin',
    discovery: 'definition',
    root: config.root,
    workingDirectory: null,
    plugin: null,
  };
}

/** The paths that a plugins.json names, and that lead nowhere. */
export function findMissingEntries(config: ConfigFolder, context: Context): Unchecked[] {
  const named: string[] = [];
  getRegistrations(config, context, named);
  const registry = formatPath(join(config.path, PLUGIN_REGISTRY), context);
  const base = config.root === null ? 'your home folder' : 'the workspace root';
  const reason = `${registry} registers it, but it doesn't exist, so no hooks load from it. Fix or remove that entry. A relative path starts at ${base}.`;
  return [...new Set(named)]
    .filter((path) => tryStat(path) === null)
    .map((path) => ({
      path,
      system: SYSTEM_ID,
      level: 'warning',
      rule: 'plugin-registry',
      reason,
    }));
}

/** Of the faults in a plugins.json, only `entries` that is not an array has been measured. */
export function describeEvidence({ hasWrongType, value }: Settings): string {
  return hasWrongType && !Array.isArray(value.entries ?? []) ? '' : ` ${INFERRED}`;
}

export function listChildren(folder: string): string[] {
  return listFolder(folder).map((name) => join(folder, name));
}

/** A folder that a plugins.json names, which may or may not turn out to be a plugin. */
export interface Registration {
  folder: string;
  /** Why Antigravity skips it. */
  skipReason: Pick<Finding, 'message' | 'suggestion'> | null;
}

/** Each file or folder that an entry names is added to `namedPaths`, whether it exists or not. */
export function getRegistrations(
  { path, root }: ConfigFolder,
  context: Context,
  namedPaths: string[] = [],
): Registration[] {
  const base = root ?? context.home;
  const visited = new Set<string>();
  const isAllowed = (folder: string): boolean =>
    root === null ||
    !appliesTo(BEHAVIOURS.registeredPluginsStayInside, context) ||
    [root, ...context.workspaces].some((workspace) => isInside(folder, workspace));

  const readRegistry = (file: string): Registration[] => {
    const registry = inspectSettings(file, checkRegistryTypes);
    if (!registry || visited.has(resolveRealPath(file))) return [];
    visited.add(resolveRealPath(file));
    const name = formatPath(file, context);
    const getSkipReason = (folder: string): Registration['skipReason'] => {
      if (registry.error) {
        const message = `${name} ${registry.error}. It registers this plugin, so these hooks never run.${describeEvidence(registry)}`;
        return { message, suggestion: 'Fix that file.' };
      }
      if (isAllowed(folder)) return null;
      return {
        message: `This plugin is outside the workspace that registers it. From ${BEHAVIOURS.registeredPluginsStayInside.since}, ${name} can register only plugins inside the workspace, so these hooks never run.`,
        suggestion: 'Move it there, or register it in the global plugins.json.',
      };
    };
    // An entry of the wrong shape registers nothing, but shows which plugin was meant.
    return [registry.value.entries, registry.value.inherits]
      .flat()
      .map((entry) => (typeof entry === 'string' ? { path: entry } : entry))
      .filter(isJsonObject)
      .flatMap(readEntry)
      .map(({ folder, skipReason }) => ({
        folder,
        skipReason: skipReason ?? getSkipReason(folder),
      }));
  };
  const readEntry = (entry: JsonObject): Registration[] => {
    if (typeof entry.path !== 'string') return [];
    const target = resolve(
      base,
      entry.path.replace(/^~(?=$|[\\/])/, () => context.home),
    );
    namedPaths.push(target);
    const found = isFile(target)
      ? readRegistry(target)
      : findPluginFolders(target).map((folder) => ({ folder, skipReason: null }));
    return found.filter(({ folder }) => passesFilters(basename(folder), entry));
  };
  return readRegistry(join(path, PLUGIN_REGISTRY));
}

/**
 * `target` is a plugin or a folder of plugins. With a hooks.json but no valid manifest, it is a
 * plugin.
 */
function findPluginFolders(target: string): string[] {
  if (readManifest(target)) return [target];
  const children = listChildren(target);
  const isSinglePlugin = isFile(join(target, HOOKS_FILE)) && !children.some(readManifest);
  return isSinglePlugin ? [target] : children;
}

function toArray(value: JsonValue | undefined): JsonValue[] {
  return Array.isArray(value) ? value : [];
}

function passesFilters(name: string, entry: JsonObject): boolean {
  const matches = (pattern: JsonValue): boolean =>
    pattern === name || (typeof pattern === 'string' && compileWholeMatch(pattern).matches(name));
  const included = toArray(entry.include_only);
  return (included.length === 0 || included.some(matches)) && !toArray(entry.exclude).some(matches);
}
