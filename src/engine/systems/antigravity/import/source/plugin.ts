import { basename, join, resolve } from 'node:path';
import { AGENTS } from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import { isJsonObject, type JsonObject } from '../../../../text/json';
import { formatPath, isFile, isInside } from '../../../../text/paths';
import { guessAgent } from '../../bridges/foreign-format';
import { PLUGIN_BRIDGE_FOLDER } from '../../bridges/record';
import { getPluginLocation } from '../../discovery/discover';
import { HOOKS_FILE } from '../../facts/places';
import type { ImportContext, ImportRequest } from '../model';
import { toSlug } from '../names';
import { getEventGroups, parseHandlers, readForeignFile, toList } from './parse';

const MANIFESTS = Object.values(AGENTS).flatMap(({ pluginManifest }) => pluginManifest ?? []);
const DEFAULT_HOOKS_FILE = 'hooks/hooks.json';

export function isForeignPlugin(folder: string): boolean {
  return MANIFESTS.some((name) => isFile(join(folder, name)));
}

export function readManifest(folder: string, context: Context): JsonObject | null {
  const path = MANIFESTS.map((name) => join(folder, name)).find(isFile);
  return path === undefined ? null : readForeignFile(path, context).value;
}

export function getPluginName(folder: string, manifest: JsonObject): string {
  return typeof manifest.name === 'string' && manifest.name !== ''
    ? manifest.name
    : basename(folder);
}

/** A manifest's field holds definitions, or paths to files of them, beside the usual file. */
export function resolveDefinitions(
  folder: string,
  field: JsonObject[string] | undefined,
  defaultFile: string,
): (string | JsonObject)[] {
  const listed = toList(field).flatMap((item): (string | JsonObject)[] => {
    if (typeof item !== 'string') return isJsonObject(item) ? [item] : [];
    if (isInside(resolve(folder, item), folder)) return [resolve(folder, item)];
    throw new InputError(
      `Nothing was changed: the manifest names ${quote(item)}, which lies outside the plugin.`,
    );
  });
  return [...new Set([...[join(folder, defaultFile)].filter(isFile), ...listed])];
}

/** Where the plugin's own agent finds its hooks. */
export function findHookDefinitions(folder: string, context: Context): (string | JsonObject)[] {
  const definitions = resolveDefinitions(
    folder,
    readManifest(folder, context)?.hooks,
    DEFAULT_HOOKS_FILE,
  );
  if (definitions.includes(join(folder, HOOKS_FILE))) {
    throw new InputError(
      `Nothing was changed: Antigravity needs ${formatPath(join(folder, HOOKS_FILE), context)} for itself. Move that file to ${DEFAULT_HOOKS_FILE}, and take "hooks" out of the manifest.`,
    );
  }
  return definitions;
}

/** Null for a folder that is no plugin. A manifest is optional there. */
export function readPluginSource(
  { path: folder, agent, global }: ImportRequest,
  context: Context,
): ImportContext | null {
  if (!isForeignPlugin(folder) && !isFile(join(folder, DEFAULT_HOOKS_FILE))) return null;
  if (global) {
    throw new InputError(
      'A plugin is converted where it lies, so --global does not apply. To have it everywhere, put its folder in ~/.gemini/config/plugins.',
    );
  }
  const manifest = readManifest(folder, context) ?? {};
  const handlers = findHookDefinitions(folder, context).flatMap((definition) => {
    if (typeof definition === 'string')
      return parseHandlers(getEventGroups(readForeignFile(definition, context)));
    return parseHandlers(
      Object.entries(isJsonObject(definition.hooks) ? definition.hooks : definition),
    );
  });
  const isCodexPlugin =
    isForeignPlugin(folder) && !isFile(join(folder, '.claude-plugin', 'plugin.json'));
  const name = getPluginName(folder, manifest);
  const plugin = { name, folder, enabled: true, installed: false, replacedBy: null };
  return {
    agent:
      agent ??
      guessAgent(
        handlers.map(({ event }) => event),
        '',
        isCodexPlugin ? '.codex' : '.claude',
      ),
    source: folder,
    sourceId: '.',
    key: toSlug(name) || 'plugin',
    target: getPluginLocation({ plugin, root: folder }),
    bridgePath: PLUGIN_BRIDGE_FOLDER,
    project: null,
    plugin: folder,
    keptAs: null,
    handlers,
    warnings: [],
  };
}
