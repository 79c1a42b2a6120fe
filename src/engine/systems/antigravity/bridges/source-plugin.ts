// Reads the manifest and the hooks of another agent's plugin.

import { basename, join, resolve } from 'node:path';
import { AGENT_IDS, AGENTS, type AgentId } from '../../../agents/agents';
import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { formatPath, isFile, isInside } from '../../../text/paths';
import { HOOKS_FILE } from '../facts/locations';
import {
  getEventGroups,
  parseHandlers,
  readForeignFile,
  toList,
  type ParsedHandler,
} from './source-file';

export const DEFAULT_HOOKS_FILE = 'hooks/hooks.json';

export function findManifest(folder: string): { agent: AgentId; path: string } | null {
  for (const agent of AGENT_IDS) {
    const name = AGENTS[agent].pluginManifest;
    if (name && isFile(join(folder, name))) return { agent, path: join(folder, name) };
  }
  return null;
}

export function isForeignPlugin(folder: string): boolean {
  return findManifest(folder) !== null;
}

export function readManifest(folder: string, context: Context): JsonObject | null {
  const manifest = findManifest(folder);
  return manifest && readForeignFile(manifest.path, context).value;
}

export function getPluginName(folder: string, manifest: JsonObject): string {
  return typeof manifest.name === 'string' && manifest.name !== ''
    ? manifest.name
    : basename(folder);
}

/**
 * Returns the default file if it exists, then the manifest field's paths and inline definitions.
 */
export function resolveDefinitions(
  folder: string,
  field: JsonObject[string] | undefined,
  defaultFile: string,
): (string | JsonObject)[] {
  const listed = toList(field).flatMap((item): (string | JsonObject)[] => {
    if (typeof item !== 'string') return isJsonObject(item) ? [item] : [];
    if (isInside(resolve(folder, item), folder)) return [resolve(folder, item)];
    throw new InputError(
      `The manifest's path ${quote(item)} is outside the plugin. Nothing was changed.`,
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
      `The manifest uses ${formatPath(join(folder, HOOKS_FILE), context)}, which Antigravity needs for its own hooks. Nothing was changed. Move that file to ${DEFAULT_HOOKS_FILE}, and remove "hooks" from the manifest.`,
    );
  }
  return definitions;
}

export function readPluginHandlers(folder: string, context: Context): ParsedHandler[] {
  return findHookDefinitions(folder, context).flatMap((definition) => {
    if (typeof definition === 'string')
      return parseHandlers(getEventGroups(readForeignFile(definition, context)));
    return parseHandlers(
      Object.entries(isJsonObject(definition.hooks) ? definition.hooks : definition),
    );
  });
}
