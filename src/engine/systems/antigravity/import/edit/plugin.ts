// Converts the parts of a plugin other than its hooks: the manifest, MCP servers, skills and so on.

import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../../../../model/context';
import { isJsonObject, mapStrings, type JsonObject, type JsonValue } from '../../../../text/json';
import { getProperties, parseJsonDocument, type JsonNode } from '../../../../text/json-document';
import { insertProperties, removeMembers, replaceValue } from '../../../../text/json-edits';
import { isFile, listFolder, tryStat } from '../../../../text/paths';
import { applyTextEdits } from '../../../../text/span';
import type { PluginPart } from '../model';
import { readForeignFile, toList } from '../../bridges/source-file';
import { getPluginName, readManifest, resolveDefinitions } from '../../bridges/source-plugin';
import { formatJson } from './bridge';

export interface PluginConversion {
  parts: PluginPart[];
  files: [path: string, text: string][];
  /** The servers that the import wrote to mcp_config.json, and so may update or remove later. */
  mcpServers: string[];
}

const CONVENTIONAL_PARTS = [
  { kind: 'skill', folder: 'skills', getFile: (name: string) => join(name, 'SKILL.md') },
  { kind: 'agent', folder: 'agents', getFile: (name: string) => name },
  { kind: 'command', folder: 'commands', getFile: (name: string) => name },
];
const UNSUPPORTED_PARTS = [
  { kind: 'apps', field: 'apps', paths: ['.app.json', 'apps'] },
  { kind: 'language servers', field: 'lspServers', paths: ['.lsp.json'] },
  { kind: 'output styles', field: 'outputStyles', paths: ['output-styles'] },
  { kind: 'options', field: 'userConfig', paths: [] },
];

/** `previousServers` names the MCP servers that the last import wrote. */
export function convertPlugin(
  folder: string,
  previousServers: readonly string[],
  context: Context,
): PluginConversion {
  const manifest = readManifest(folder, context) ?? {};
  const mcp = convertServers(folder, manifest, previousServers, context);
  const path = join(folder, 'plugin.json');
  const name = getPluginName(folder, manifest);
  const existing = isFile(path) ? readForeignFile(path, context) : null;
  const text = !existing
    ? formatJson({ name })
    : 'name' in existing.value
      ? existing.text
      : changeProperties(existing.text, null, [['name', name]]);
  return {
    parts: [
      ...describeConventionalParts(folder, manifest),
      ...mcp.parts,
      ...describeUnsupportedParts(folder, manifest),
    ],
    files: [[path, text], ...mcp.files],
    mcpServers: mcp.mcpServers,
  };
}

function describeConventionalParts(plugin: string, manifest: JsonObject): PluginPart[] {
  return CONVENTIONAL_PARTS.flatMap(({ kind, folder, getFile }) => {
    const defaultFolder = join(plugin, folder);
    const inPlace = listFolder(defaultFolder)
      .filter((name) => !name.startsWith('.'))
      .map((name): PluginPart => {
        const isFound = getFile(name).endsWith('.md') && isFile(join(defaultFolder, getFile(name)));
        return isFound
          ? {
              kind,
              name: name.replace(/\.md$/, ''),
              fidelity: 'exact',
              note: `Antigravity will find it in ${folder}/.`,
            }
          : {
              kind,
              name,
              fidelity: 'left-out',
              note: `Antigravity may not find it: the expected path is ${folder}/${kind === 'skill' ? 'NAME/SKILL' : 'NAME'}.md.`,
            };
      });
    const elsewhere = toList(manifest[folder])
      .filter((path) => typeof path === 'string')
      .filter(
        (path) => ![resolve(plugin, path), resolve(plugin, path, '..')].includes(defaultFolder),
      )
      .map((name): PluginPart => ({
        kind,
        name,
        fidelity: 'left-out',
        note: `Antigravity looks only in ${folder}/. Move it there.`,
      }));
    return [...inPlace, ...elsewhere];
  });
}

function describeUnsupportedParts(folder: string, manifest: JsonObject): PluginPart[] {
  return UNSUPPORTED_PARTS.flatMap(({ kind, field, paths }): PluginPart[] => {
    const name =
      paths.find((path) => tryStat(join(folder, path))) ?? (field in manifest ? field : null);
    return name === null
      ? []
      : [{ kind, name, fidelity: 'left-out', note: `A plugin's ${kind} are not supported.` }];
  });
}

function convertServers(
  folder: string,
  manifest: JsonObject,
  previous: readonly string[],
  context: Context,
): PluginConversion {
  const servers = new Map(
    resolveDefinitions(folder, manifest.mcpServers, '.mcp.json').flatMap((definition) => {
      const value =
        typeof definition === 'string' ? readForeignFile(definition, context).value : definition;
      const named = Object.entries(isJsonObject(value.mcpServers) ? value.mcpServers : value);
      return named.filter(([, server]) => isJsonObject(server));
    }),
  );
  if (servers.size === 0 && previous.length === 0) return { parts: [], files: [], mcpServers: [] };
  const path = join(folder, 'mcp_config.json');
  const config = isFile(path) ? readForeignFile(path, context) : null;
  const present = isJsonObject(config?.value.mcpServers) ? config.value.mcpServers : null;
  const managed = new Set(previous);
  const changes = previous
    .filter((old) => !servers.has(old))
    .map((name): PropertyChange => [name, undefined]);

  const parts = [...servers].map(([name, given]): PluginPart => {
    const server = mapStrings(convertServerUrl(given), (value) =>
      value.replace(/\$\{CLAUDE_(PLUGIN_(ROOT|DATA))\}/g, '${$1}'),
    );
    const [kind, old] = ['MCP server', present?.[name]];
    const equals = (other: JsonValue): boolean =>
      isDeepStrictEqual(structuredClone(old), structuredClone(other));
    if (old !== undefined && !managed.has(name) && !equals(server) && !equals(given)) {
      return {
        kind,
        name,
        fidelity: 'left-out',
        note: 'mcp_config.json already has a different server with this name, which is kept.',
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
          note: `Copied to mcp_config.json with ${variable}. It is not known whether Antigravity expands that variable there.`,
        };
  });
  const mcpServers = parts
    .filter(({ fidelity }) => fidelity !== 'left-out')
    .map(({ name }) => name);
  const before = config?.text ?? '{}\n';
  const withServersKey = present ? before : changeProperties(before, null, [['mcpServers', {}]]);
  return {
    parts,
    files: [[path, changeProperties(withServersKey, 'mcpServers', changes)]],
    mcpServers,
  };
}

/** Antigravity gives a remote server a `serverUrl`, where the other agents use `type` and `url`. */
function convertServerUrl(server: JsonValue): JsonValue {
  if (!isJsonObject(server) || typeof server.url !== 'string') return server;
  const others = Object.entries(server).filter(([key]) => key !== 'type' && key !== 'url');
  return { serverUrl: server.url, ...Object.fromEntries(others) };
}

/** A property's new value. Undefined removes it. */
type PropertyChange = [key: string, value: JsonValue | undefined];

/** Changes properties of the root, or of the object under its key `parentKey`. */
function changeProperties(
  text: string,
  parentKey: string | null,
  changes: readonly PropertyChange[],
): string {
  const removed = changes.filter(([, value]) => value === undefined).map(([key]) => key);
  const values = changes.filter((it): it is [string, JsonValue] => it[1] !== undefined);
  return setProperties(removeProperties(text, parentKey, removed), parentKey, values);
}

function removeProperties(text: string, parentKey: string | null, keys: readonly string[]): string {
  if (keys.length === 0) return text;
  const old = getValues(findObject(text, parentKey));
  return applyTextEdits(text, removeMembers(keys.flatMap((key) => old.get(key)?.parent ?? [])));
}

function setProperties(
  text: string,
  parentKey: string | null,
  values: readonly [string, JsonValue][],
): string {
  const object = findObject(text, parentKey);
  const old = getValues(object);
  const edits = values.flatMap(([key, value]) => {
    const node = old.get(key);
    return node ? replaceValue(text, node, value) : [];
  });
  const added = values.filter(([key]) => !old.get(key));
  if (added.length > 0) edits.push(insertProperties(text, object, added));
  return applyTextEdits(text, edits);
}

function findObject(text: string, parentKey: string | null): JsonNode {
  const { root } = parseJsonDocument(text);
  const object = parentKey === null ? root : getValues(root).get(parentKey);
  if (!object) throw new Error(`There is no object at ${parentKey}`);
  return object;
}

/** Of duplicate keys, the last one wins. */
function getValues(object: JsonNode | null): Map<string, JsonNode | null> {
  return new Map(getProperties(object).map(({ key, value }) => [key, value]));
}
