import { basename, dirname, join } from 'node:path';
import type { Context } from '../../../model/context';
import type { Plugin } from '../../../model/hook';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { resolveRealPath } from '../../../text/paths';
import { getGlobalFolder, PLUGINS_FOLDER, USER_SETTINGS } from '../facts/locations';
import type { ConfigFolder } from './config-folders';
import { listChildren, readManifest, getRegistrations } from './plugin-registry';
import { readSettings } from './settings-file';

export interface FoundPlugin {
  plugin: Plugin;
  root: string | null;
}

export function getPluginCandidates(config: ConfigFolder, context: Context): string[] {
  const registered = getRegistrations(config, context).filter(
    ({ skipReason }) => skipReason === null,
  );
  return [
    ...listChildren(join(config.path, PLUGINS_FOLDER)),
    ...registered.map(({ folder }) => folder),
  ];
}

export function findPlugins(configs: readonly ConfigFolder[], context: Context): FoundPlugin[] {
  const found = new Map<string, FoundPlugin>();
  const inWorkspace = new Map<string, string>();
  for (const config of configs) {
    for (const folder of getPluginCandidates(config, context)) {
      const plugin = found.has(resolveRealPath(folder)) ? null : readPlugin(folder, context);
      if (!plugin) continue;
      if (config.root === null) plugin.replacedBy = inWorkspace.get(plugin.name) ?? null;
      else if (plugin.enabled && !inWorkspace.has(plugin.name))
        inWorkspace.set(plugin.name, folder);
      found.set(resolveRealPath(folder), { plugin, root: config.root });
    }
  }
  return [...found.values()];
}

/** Null unless the folder has a valid manifest. A plugin's name is its folder's name. */
export function readPlugin(folder: string, context: Context): Plugin | null {
  const manifest = readManifest(folder);
  if (!manifest) return null;
  const name = basename(folder);
  const { enabled } = readPluginSetting(name, context);
  return {
    name,
    folder,
    enabled: typeof enabled === 'boolean' ? enabled : manifest.disabled !== true,
    installed: dirname(folder) === join(getGlobalFolder(context.home), PLUGINS_FOLDER),
    replacedBy: null,
  };
}

function readPluginSetting(name: string, context: Context): JsonObject {
  if (context.workspaceOnly) return {};
  return findPluginSetting(readSettings(join(getGlobalFolder(context.home), USER_SETTINGS)), name);
}

/** A plugin's entry in the user's settings. */
export function findPluginSetting(settings: JsonObject | null, name: string): JsonObject {
  const entry = isJsonObject(settings?.plugins) ? settings.plugins[name] : null;
  return isJsonObject(entry) ? entry : {};
}
