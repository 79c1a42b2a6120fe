// An imported hook has two halves: a command in hooks.json that calls the bridge, and an entry in
// its source's record, `sources/KEY.json`, that holds the handler as the other agent had it.

import { basename, dirname, join } from 'node:path';
import {
  FEEDBACK_EVENT,
  RECORD_VERSION,
  type SourceHandler,
  type SourceRecord,
} from '../../../../runtime/bridge/formats';
import { isAgentId } from '../../../agents/agents';
import { InputError } from '../../../text/errors';
import { isJsonObject } from '../../../text/json';
import { listFolder } from '../../../text/paths';
import { readSource } from '../../../text/source-file';

export const BRIDGE_FOLDER = 'hookbench-bridge';
export const BRIDGE_FILE = 'run.mjs';
export const PLUGIN_BRIDGE_FOLDER = `.antigravity-plugin/${BRIDGE_FOLDER}`;
export const FEEDBACK_HANDLER: SourceHandler = { event: FEEDBACK_EVENT, command: '', timeoutMs: 0 };

/** Identifies the record of one imported source. */
export interface RecordRef {
  /** The bridge's folder, relative to the folder of hooks.json. */
  bridgePath: string;
  key: string;
}

/** The arguments of a command that calls the bridge. `id` names a handler in the record. */
export interface BridgeCall extends RecordRef {
  id: string;
}

/** The command has no quotes, so it means the same in sh and in cmd. */
export function formatBridgeCommand({ bridgePath, key, id }: BridgeCall): string {
  return `node ${bridgePath}/${BRIDGE_FILE} ${key} ${id}`;
}

const BRIDGE_COMMAND =
  /^node ((?:\.antigravity-plugin\/)?hookbench-bridge)\/run\.mjs ([\w-]+) ([\w-]+)$/;

export function parseBridgeCommand(command: string): BridgeCall | null {
  const [, bridgePath, key, id] = BRIDGE_COMMAND.exec(command) ?? [];
  return bridgePath && key && id ? { bridgePath, key, id } : null;
}

export function getRecordPath(folder: string, { bridgePath, key }: RecordRef): string {
  return join(folder, bridgePath, 'sources', `${key}.json`);
}

/** Every source of the bridge beside one hooks.json, by key. */
export function readRecords(
  folder: string,
  bridgePath: string,
): [key: string, record: SourceRecord | null][] {
  const sources = dirname(getRecordPath(folder, { bridgePath, key: '' }));
  return listFolder(sources)
    .filter((name) => name.endsWith('.json'))
    .map((name) => [basename(name, '.json'), readRecord(join(sources, name))]);
}

/** Null for a file that the bridge could not use. */
export function readRecord(path: string): SourceRecord | null {
  try {
    const record: unknown = JSON.parse(readSource(path).text);
    return isSourceRecord(record) ? record : null;
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError) return null;
    throw error;
  }
}

function isSourceRecord(value: unknown): value is SourceRecord {
  if (!isJsonObject(value) || !isJsonObject(value.handlers)) return false;
  const isFolder = (folder: unknown): boolean => folder === null || typeof folder === 'string';
  return (
    value.version === RECORD_VERSION &&
    isAgentId(value.agent) &&
    typeof value.source === 'string' &&
    Array.isArray(value.leftOut ?? []) &&
    [value.project, value.plugin].every(isFolder) &&
    Object.values(value.handlers).every(isSourceHandler)
  );
}

function isSourceHandler(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  const { event, command, args = [], timeoutMs } = value;
  const isText = (word: unknown): boolean => typeof word === 'string';
  return (
    typeof timeoutMs === 'number' && Array.isArray(args) && [event, command, ...args].every(isText)
  );
}

/** The source command and its arguments, as one line to show. */
export function formatCommandLabel({
  command,
  args = [],
}: Pick<SourceHandler, 'command' | 'args'>): string {
  return [
    command,
    ...args.map((word) => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))),
  ].join(' ');
}
