import { AGENTS } from '../../../agents/agents';
import { basename, join, resolve } from 'node:path';
import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { formatPath, isFile, isInside } from '../../../text/paths';
import { guessAgent } from '../bridges/foreign';
import { PLUGIN_BRIDGE_FOLDER } from '../bridges/record';
import { getPluginLocation } from '../discovery/discover';
import { HOOKS_FILE } from '../facts/places';
import type { ImportContext, ImportRequest } from './model';
import { slugOf } from './names';
import { eventsOf, handlersIn, listIn, readForeignFile } from './read-source';

const MANIFESTS = Object.values(AGENTS).flatMap(({ pluginManifest }) => pluginManifest ?? []);
const USUAL_HOOKS = 'hooks/hooks.json';

export function isForeignPlugin(folder: string): boolean {
  return MANIFESTS.some((name) => isFile(join(folder, name)));
}

export function manifestOf(folder: string, context: Context): JsonObject | null {
  const path = MANIFESTS.map((name) => join(folder, name)).find(isFile);
  return path === undefined ? null : readForeignFile(path, context).value;
}

export function pluginName(folder: string, manifest: JsonObject): string {
  return typeof manifest.name === 'string' && manifest.name !== ''
    ? manifest.name
    : basename(folder);
}

/** A manifest's field holds definitions, or paths to files of them, beside the usual file. */
export function definitionsIn(
  folder: string,
  field: JsonObject[string] | undefined,
  usual: string,
): (string | JsonObject)[] {
  const listed = listIn(field).flatMap((item): (string | JsonObject)[] => {
    if (typeof item !== 'string') return isJsonObject(item) ? [item] : [];
    if (isInside(resolve(folder, item), folder)) return [resolve(folder, item)];
    throw new InputError(
      `Nothing was changed: the manifest names ${quote(item)}, which lies outside the plugin.`,
    );
  });
  return [...new Set([...[join(folder, usual)].filter(isFile), ...listed])];
}

/** Where the plugin's own agent finds its hooks. */
export function hookDefinitionsOf(folder: string, context: Context): (string | JsonObject)[] {
  const definitions = definitionsIn(folder, manifestOf(folder, context)?.hooks, USUAL_HOOKS);
  if (definitions.includes(join(folder, HOOKS_FILE))) {
    throw new InputError(
      `Nothing was changed: Antigravity needs ${formatPath(join(folder, HOOKS_FILE), context)} for itself. Move that file to ${USUAL_HOOKS}, and take "hooks" out of the manifest.`,
    );
  }
  return definitions;
}

/** Null for a folder that is no plugin. A manifest is optional there. */
export function pluginSetting(
  { path: folder, agent, global }: ImportRequest,
  context: Context,
): ImportContext | null {
  if (!isForeignPlugin(folder) && !isFile(join(folder, USUAL_HOOKS))) return null;
  if (global) {
    throw new InputError(
      'A plugin is converted where it lies, so --global does not apply. To have it everywhere, put its folder in ~/.gemini/config/plugins.',
    );
  }
  const manifest = manifestOf(folder, context) ?? {};
  const handlers = hookDefinitionsOf(folder, context).flatMap((definition) => {
    if (typeof definition === 'string')
      return handlersIn(eventsOf(readForeignFile(definition, context)));
    return handlersIn(
      Object.entries(isJsonObject(definition.hooks) ? definition.hooks : definition),
    );
  });
  const isCodexs =
    isForeignPlugin(folder) && !isFile(join(folder, '.claude-plugin', 'plugin.json'));
  const name = pluginName(folder, manifest);
  const plugin = { name, folder, enabled: true, installed: false, replacedBy: null };
  return {
    agent:
      agent ??
      guessAgent(
        handlers.map(({ event }) => event),
        '',
        isCodexs ? '.codex' : '.claude',
      ),
    source: folder,
    identity: '.',
    key: slugOf(name) || 'plugin',
    place: getPluginLocation({ plugin, root: folder }),
    bridge: PLUGIN_BRIDGE_FOLDER,
    project: null,
    plugin: folder,
    keptAs: null,
    handlers,
    warnings: [],
  };
}
