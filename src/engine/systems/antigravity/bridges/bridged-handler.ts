// Finds the source command behind a command that calls a bridge: ours, or the one that
// ADG generates.

import { dirname } from 'node:path';
import type { SourceHandler, SourceRecord } from '../../../../runtime/bridge/formats';
import type { Context } from '../../../model/context';
import type { HandlerRef, HookFile } from '../../../model/hook';
import {
  FEEDBACK_HANDLER,
  formatCommandLabel,
  getRecordPath,
  parseBridgeCommand,
  readRecord,
  type BridgeCall,
} from './record';
import { analyzeSourceCommand, getScriptPaths, getSourceEnvironment } from './source-command';

/** ADG's commands read `node <runner> <Claude's event> <the command in base64url>`. */
const ADG_COMMAND =
  /^node (.*\.antigravity-plugin[\\/]hook-runner\.mjs["']?) ([A-Za-z]+) ([\w-]+)=*$/;

export interface AdgCall {
  /** As the command has it, quotes included. */
  runner: string;
  event: string;
  command: string;
}

export function parseAdgCommand(line: string): AdgCall | null {
  const [, runner, event, encoded] = ADG_COMMAND.exec(line) ?? [];
  if (!runner || !event || !encoded) return null;
  return { runner, event, command: Buffer.from(encoded, 'base64url').toString() };
}

/** A handler that calls our bridge. The record and its entry are null if missing or damaged. */
export interface BridgedHandler extends BridgeCall {
  recordPath: string;
  record: SourceRecord | null;
  sourceHandler: SourceHandler | null;
}

/** Looks up the commands of the hook file in `folder`, and reads each record once. */
export function createBridgedHandlerFinder(
  folder: string,
): (command: string) => BridgedHandler | null {
  const records = new Map<string, SourceRecord | null>();
  return (command) => {
    const call = parseBridgeCommand(command);
    if (!call) return null;
    const path = getRecordPath(folder, call);
    if (!records.has(path)) records.set(path, readRecord(path));
    const record = records.get(path) ?? null;
    const sourceHandler =
      record && Object.hasOwn(record.handlers, call.id) ? record.handlers[call.id] : null;
    return { ...call, recordPath: path, record, sourceHandler: sourceHandler ?? null };
  };
}

/** Creates a function that returns the source command behind a bridge's command, or else null. */
export function createLabelFinder(folder: string): (command: string) => string | null {
  const findBridged = createBridgedHandlerFinder(folder);
  return (command) => {
    const sourceHandler = findBridged(command)?.sourceHandler;
    if (!sourceHandler) return parseAdgCommand(command)?.command ?? null;
    return sourceHandler.event === FEEDBACK_HANDLER.event
      ? "(passes the imported hooks' messages about a tool call to the model)"
      : formatCommandLabel(sourceHandler);
  };
}

const finders = new WeakMap<object, ReturnType<typeof createBridgedHandlerFinder>>();

/** Null if the command doesn't call our bridge. Each record is read once for a loaded file. */
export function findBridgedHandler(file: HookFile, command: string): BridgedHandler | null {
  const finder = finders.get(file) ?? createBridgedHandlerFinder(dirname(file.path));
  finders.set(file, finder);
  return finder(command);
}

/** The scripts of the original command behind our bridge, or ADG's. */
export function getWrappedScripts(
  { file, handler }: Pick<HandlerRef, 'file' | 'handler'>,
  context: Context,
): ReturnType<typeof getScriptPaths> {
  const folder = dirname(file.path);
  const adg = parseAdgCommand(handler.command);
  if (adg) {
    const environment = { agent: 'claude', project: folder, plugin: folder } as const;
    return getScriptPaths(analyzeSourceCommand({ ...adg, timeoutMs: 0 }, environment, context));
  }
  const { record, sourceHandler } = findBridgedHandler(file, handler.command) ?? {};
  return record && sourceHandler
    ? getScriptPaths(
        analyzeSourceCommand(sourceHandler, getSourceEnvironment(record, folder), context),
      )
    : [];
}
