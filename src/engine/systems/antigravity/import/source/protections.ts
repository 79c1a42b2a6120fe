// Finds what restricts the other agent besides its hooks. None of it is imported, and a user who
// sees only "exact" would think that it was.

import { basename, dirname, join } from 'node:path';
import { AGENTS, type AgentId } from '../../../../agents/agents';
import { quote } from '../../../../text/format';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../../text/json';
import { listFolder } from '../../../../text/paths';
import { readTextOrEmpty } from '../../../../text/source-file';
import type { PluginPart } from '../model';

interface Protections {
  /** Dotted paths in the settings file. */
  keys: string[];
  /** Folders of rules, beside the settings file. */
  folders?: string[];
  /** Files beside the settings file, with what shows that one restricts the agent. */
  files?: Record<string, RegExp>;
}

const PROTECTIONS: Record<AgentId, Protections> = {
  claude: {
    keys: [
      'permissions.deny',
      'permissions.ask',
      'permissions.disableBypassPermissionsMode',
      'sandbox.enabled',
      'ignorePatterns',
      'deniedMcpServers',
    ],
  },
  gemini: {
    keys: [
      'tools.exclude',
      'tools.core',
      'tools.sandbox',
      'mcp.excluded',
      'mcp.allowed',
      'security.disableYoloMode',
      'policyPaths',
      'excludeTools',
      'coreTools',
      'sandbox',
    ],
    folders: ['policies'],
    files: { '../.geminiignore': /^[^#\s]/m },
  },
  codex: {
    keys: [],
    folders: ['rules'],
    files: { 'config.toml': /^\s*(sandbox_mode|approval_policy)\s*=\s*["'](?!danger|never)/m },
  },
};

export function findProtections(agent: AgentId, path: string, settings: JsonObject): PluginPart[] {
  const { keys, folders = [], files = {} } = PROTECTIONS[agent];
  const createPart = (name: string, subject: string): PluginPart => ({
    kind: 'protection',
    name,
    fidelity: 'left-out',
    note: `${subject} only to ${AGENTS[agent].title}: this protection is not imported. Set it up in Antigravity's permissions, or add a guard hook.`,
  });
  const inSettings = keys.flatMap((key) => {
    const value = key
      .split('.')
      .reduce<JsonValue | undefined>(
        (parent, name) => (isJsonObject(parent) ? parent[name] : undefined),
        settings,
      );
    if (!Array.isArray(value)) return value ? [createPart(key, 'It applies')] : [];
    const [first] = value;
    if (first === undefined) return [];
    const example =
      typeof first === 'string' ? `, ${value.length > 1 ? 'such as ' : ''}${quote(first)},` : '';
    return [
      createPart(
        key,
        `Its ${value.length > 1 ? `${value.length} rules` : 'rule'}${example} ${value.length > 1 ? 'apply' : 'applies'}`,
      ),
    ];
  });
  const folder = dirname(path);
  if (basename(folder) !== `.${agent}`) return inSettings;
  const beside = [
    ...folders.filter((name) => listFolder(join(folder, name)).length > 0),
    ...Object.entries(files).flatMap(([name, mark]) =>
      mark.test(readTextOrEmpty(join(folder, name))) ? name : [],
    ),
  ];
  return [
    ...inSettings,
    ...beside.map((name) => createPart(join(`.${agent}`, name), 'It applies')),
  ];
}
