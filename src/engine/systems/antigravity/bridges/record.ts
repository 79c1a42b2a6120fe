import { basename, dirname, join } from 'node:path';
import { InputError } from '../../../text/errors';
import { isJsonObject } from '../../../text/json';
import { listFolder } from '../../../text/paths';
import { readSource } from '../../../text/source-file';
import { BRIDGE_VERSION, isAgentId, type AgentId } from './agents';

/** A handler as its agent defined it. */
export interface SourceHandler {
  event: string;
  matcher?: string;
  if?: string;
  command: string;
  /** With these, `command` is a program that is started with no shell. */
  args?: string[];
  commandWindows?: string;
  shell?: string;
  env?: Record<string, string>;
  onFailure?: string;
  timeoutMs: number;
}

/** The file in which the bridge finds one source's handlers. Folders start at hooks.json's. */
export interface SourceRecord {
  version: number;
  agent: AgentId;
  /** The file that it was made from, which tells one import from another. */
  source: string;
  /** Where the commands run; null for whichever workspace is open. */
  project: string | null;
  plugin: string | null;
  /** The servers that the import put into a plugin's mcp_config.json. */
  mcpServers?: string[];
  handlers: Record<string, SourceHandler>;
}

export const BRIDGE_FOLDER = 'hookbench-bridge';
export const PLUGIN_BRIDGE_FOLDER = `.antigravity-plugin/${BRIDGE_FOLDER}`;
export const FEEDBACK: SourceHandler = { event: 'feedback', command: '', timeoutMs: 0 };

/** What a command in hooks.json asks of the bridge. */
export interface BridgeCall {
  /** The bridge's folder, from that of hooks.json. */
  bridge: string;
  key: string;
  id: string;
}

/** It needs no quotes, and so means the same to sh and to cmd. */
export function bridgeCommand({ bridge, key, id }: BridgeCall): string {
  return `node ${bridge}/run.mjs ${key} ${id}`;
}

const BRIDGE_COMMAND =
  /^node ((?:\.antigravity-plugin\/)?hookbench-bridge)\/run\.mjs ([\w-]+) ([\w-]+)$/;

export function readBridgeCommand(command: string): BridgeCall | null {
  const [, bridge, key, id] = BRIDGE_COMMAND.exec(command) ?? [];
  return bridge && key && id ? { bridge, key, id } : null;
}

export function recordPath(folder: string, { bridge, key }: Omit<BridgeCall, 'id'>): string {
  return join(folder, bridge, 'sources', `${key}.json`);
}

/** Every source of the bridge beside one hooks.json, by key. */
export function recordsIn(
  folder: string,
  bridge: string,
): [key: string, record: SourceRecord | null][] {
  const sources = dirname(recordPath(folder, { bridge, key: '' }));
  return listFolder(sources)
    .filter((name) => name.endsWith('.json'))
    .map((name) => [basename(name, '.json'), readRecord(join(sources, name))]);
}

/** Null for a file that the bridge could not use. */
export function readRecord(path: string): SourceRecord | null {
  try {
    const record: unknown = JSON.parse(readSource(path).text);
    return isRecord(record) ? record : null;
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError) return null;
    throw error;
  }
}

function isRecord(value: unknown): value is SourceRecord {
  if (!isJsonObject(value) || !isJsonObject(value.handlers)) return false;
  const isFolder = (folder: unknown): boolean => folder === null || typeof folder === 'string';
  return (
    value.version === BRIDGE_VERSION &&
    isAgentId(value.agent) &&
    typeof value.source === 'string' &&
    [value.project, value.plugin].every(isFolder) &&
    Object.values(value.handlers).every(isOriginal)
  );
}

function isOriginal(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  const { event, command, args = [], timeoutMs } = value;
  const isText = (word: unknown): boolean => typeof word === 'string';
  return (
    typeof timeoutMs === 'number' && Array.isArray(args) && [event, command, ...args].every(isText)
  );
}

/** The command as its author would know it. */
export function originalCommand({
  command,
  args = [],
}: Pick<SourceHandler, 'command' | 'args'>): string {
  return [
    command,
    ...args.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))),
  ].join(' ');
}
