import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../../../model/context';
import { isJsonObject, mapStrings, type JsonObject, type JsonValue } from '../../../text/json';
import { isFile, listFolder, tryStat } from '../../../text/paths';
import { jsonText } from './bridge-files';
import { withValues, type Change } from './json-values';
import type { PluginPart } from './model';
import { definitionsIn, manifestOf, pluginName } from './plugin-setting';
import { listIn, readForeignFile } from './read-source';

export interface Projection {
  parts: PluginPart[];
  files: [path: string, text: string][];
  /** The servers in mcp_config.json that are the import's to update. */
  mcpServers: string[];
}

const BY_CONVENTION = [
  { kind: 'skill', folder: 'skills', fileOf: (name: string) => join(name, 'SKILL.md') },
  { kind: 'agent', folder: 'agents', fileOf: (name: string) => name },
  { kind: 'command', folder: 'commands', fileOf: (name: string) => name },
];
const UNSUPPORTED = [
  { kind: 'apps', field: 'apps', paths: ['.app.json', 'apps'] },
  { kind: 'language servers', field: 'lspServers', paths: ['.lsp.json'] },
  { kind: 'output styles', field: 'outputStyles', paths: ['output-styles'] },
  { kind: 'options', field: 'userConfig', paths: [] },
];

/** All of a plugin but its hooks. `earlierServers` are those that the last import wrote. */
export function projectParts(
  folder: string,
  earlierServers: readonly string[],
  context: Context,
): Projection {
  const manifest = manifestOf(folder, context) ?? {};
  const mcp = projectServers(folder, manifest, earlierServers, context);
  const path = join(folder, 'plugin.json');
  const name = pluginName(folder, manifest);
  const own = isFile(path) ? readForeignFile(path, context) : null;
  const text = !own
    ? jsonText({ name })
    : 'name' in own.value
      ? own.text
      : withValues(own.text, null, [['name', name]]);
  return {
    parts: [
      ...conventionalParts(folder, manifest),
      ...mcp.parts,
      ...unsupportedParts(folder, manifest),
    ],
    files: [[path, text], ...mcp.files],
    mcpServers: mcp.mcpServers,
  };
}

function conventionalParts(plugin: string, manifest: JsonObject): PluginPart[] {
  return BY_CONVENTION.flatMap(({ kind, folder, fileOf }) => {
    const usual = join(plugin, folder);
    const inPlace = listFolder(usual)
      .filter((name) => !name.startsWith('.'))
      .map((name): PluginPart => {
        const isFound = fileOf(name).endsWith('.md') && isFile(join(usual, fileOf(name)));
        return isFound
          ? {
              kind,
              name: name.replace(/\.md$/, ''),
              fidelity: 'exact',
              note: `Will be found in ${folder}/.`,
            }
          : {
              kind,
              name,
              fidelity: 'left-out',
              note: `Only ${folder}/${kind === 'skill' ? 'NAME/SKILL' : 'NAME'}.md is sure to be found.`,
            };
      });
    const elsewhere = listIn(manifest[folder])
      .filter((route) => typeof route === 'string')
      .filter((route) => ![resolve(plugin, route), resolve(plugin, route, '..')].includes(usual))
      .map((name): PluginPart => ({
        kind,
        name,
        fidelity: 'left-out',
        note: `Antigravity looks only in ${folder}/. Move it there.`,
      }));
    return [...inPlace, ...elsewhere];
  });
}

function unsupportedParts(folder: string, manifest: JsonObject): PluginPart[] {
  return UNSUPPORTED.flatMap(({ kind, field, paths }): PluginPart[] => {
    const name =
      paths.find((path) => tryStat(join(folder, path))) ?? (field in manifest ? field : null);
    return name === null
      ? []
      : [{ kind, name, fidelity: 'left-out', note: `A plugin's ${kind} are not supported.` }];
  });
}

function projectServers(
  folder: string,
  manifest: JsonObject,
  earlier: readonly string[],
  context: Context,
): Projection {
  const servers = new Map(
    definitionsIn(folder, manifest.mcpServers, '.mcp.json').flatMap((definition) => {
      const value =
        typeof definition === 'string' ? readForeignFile(definition, context).value : definition;
      const named = Object.entries(isJsonObject(value.mcpServers) ? value.mcpServers : value);
      return named.filter(([, server]) => isJsonObject(server));
    }),
  );
  if (servers.size === 0 && earlier.length === 0) return { parts: [], files: [], mcpServers: [] };
  const path = join(folder, 'mcp_config.json');
  const config = isFile(path) ? readForeignFile(path, context) : null;
  const present = isJsonObject(config?.value.mcpServers) ? config.value.mcpServers : null;
  const ours = new Set(earlier);
  const changes = earlier
    .filter((old) => !servers.has(old))
    .map((name): Change => [name, undefined]);

  const parts = [...servers].map(([name, given]): PluginPart => {
    const server = mapStrings(withServerUrl(given), (value) =>
      value.replace(/\$\{CLAUDE_(PLUGIN_(ROOT|DATA))\}/g, '${$1}'),
    );
    const [kind, old] = ['MCP server', present?.[name]];
    const equals = (other: JsonValue): boolean =>
      isDeepStrictEqual(structuredClone(old), structuredClone(other));
    if (old !== undefined && !ours.has(name) && !equals(server) && !equals(given)) {
      return {
        kind,
        name,
        fidelity: 'left-out',
        note: 'mcp_config.json has another server of that name, which is kept.',
      };
    }
    if (!equals(server)) changes.push([name, server]);
    const variable = /\$\{[^}]*\}/.exec(JSON.stringify(server))?.[0];
    return variable === undefined
      ? { kind, name, fidelity: 'exact', note: 'Copied to mcp_config.json.' }
      : {
          kind,
          name,
          fidelity: 'approximate',
          note: `Copied to mcp_config.json with ${variable}. Whether Antigravity fills that in there has not been measured.`,
        };
  });
  const mcpServers = parts
    .filter(({ fidelity }) => fidelity !== 'left-out')
    .map(({ name }) => name);
  const before = config?.text ?? '{}\n';
  const held = present ? before : withValues(before, null, [['mcpServers', {}]]);
  return { parts, files: [[path, withValues(held, 'mcpServers', changes)]], mcpServers };
}

/** Antigravity knows a remote server by `serverUrl`, where the others have `type` and `url`. */
function withServerUrl(server: JsonValue): JsonValue {
  if (!isJsonObject(server) || typeof server.url !== 'string') return server;
  const others = Object.entries(server).filter(([key]) => key !== 'type' && key !== 'url');
  return { serverUrl: server.url, ...Object.fromEntries(others) };
}
