import {
  FEEDBACK,
  originalCommand,
  readBridgeCommand,
  readRecord,
  recordPath,
  type BridgeCall,
} from './record';
import type { SourceHandler, SourceRecord } from '../../../../runtime/bridge/formats';

/** ADG's commands read `node <runner> <Claude's event> <the command in base64url>`. */
const ADG_COMMAND =
  /^node (.*\.antigravity-plugin[\\/]hook-runner\.mjs["']?) ([A-Za-z]+) ([\w-]+)=*$/;

export interface AdgCall {
  /** As the command has it, quotes included. */
  runner: string;
  event: string;
  command: string;
}

export function readAdgCommand(line: string): AdgCall | null {
  const [, runner, event, encoded] = ADG_COMMAND.exec(line) ?? [];
  if (!runner || !event || !encoded) return null;
  return { runner, event, command: Buffer.from(encoded, 'base64url').toString() };
}

/** A handler that calls our bridge, with as much of its definition as can be found. */
export interface BridgedHandler extends BridgeCall {
  path: string;
  record: SourceRecord | null;
  original: SourceHandler | null;
}

/** Looks up the commands of the hook file in `folder`, and reads each record once. */
export function createBridgedHandlerFinder(
  folder: string,
): (command: string) => BridgedHandler | null {
  const records = new Map<string, SourceRecord | null>();
  return (command) => {
    const call = readBridgeCommand(command);
    if (!call) return null;
    const path = recordPath(folder, call);
    if (!records.has(path)) records.set(path, readRecord(path));
    const record = records.get(path) ?? null;
    const original =
      record && Object.hasOwn(record.handlers, call.id) ? record.handlers[call.id] : null;
    return { ...call, path, record, original: original ?? null };
  };
}

/** Gives the command that a bridge's command stands for; null for any other. */
export function createLabelFinder(folder: string): (command: string) => string | null {
  const findBridged = createBridgedHandlerFinder(folder);
  return (command) => {
    const original = findBridged(command)?.original;
    if (!original) return readAdgCommand(command)?.command ?? null;
    return original.event === FEEDBACK.event
      ? '(tells the model what the imported hooks said after a tool call)'
      : originalCommand(original);
  };
}
