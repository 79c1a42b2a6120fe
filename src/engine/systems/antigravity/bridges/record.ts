import {
  FEEDBACK_EVENT,
  RECORD_VERSION,
  type SourceHandler,
  type SourceRecord,
} from '../../../../runtime/bridge/formats';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../../text/errors';
import { isJsonObject } from '../../../text/json';
import { listFolder } from '../../../text/paths';
import { readSource } from '../../../text/source-file';
import { isAgentId } from '../../../agents/agents';

export const BRIDGE_FOLDER = 'hookbench-bridge';
export const BRIDGE_FILE = 'run.mjs';
export const PLUGIN_BRIDGE_FOLDER = `.antigravity-plugin/${BRIDGE_FOLDER}`;
export const FEEDBACK: SourceHandler = { event: FEEDBACK_EVENT, command: '', timeoutMs: 0 };

/** What a command in hooks.json asks of the bridge. */
export interface BridgeCall {
  /** The bridge's folder, from that of hooks.json. */
  bridge: string;
  key: string;
  id: string;
}

/** It needs no quotes, and so means the same to sh and to cmd. */
export function bridgeCommand({ bridge, key, id }: BridgeCall): string {
  return `node ${bridge}/${BRIDGE_FILE} ${key} ${id}`;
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
    value.version === RECORD_VERSION &&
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
