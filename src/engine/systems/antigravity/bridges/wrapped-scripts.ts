import { dirname } from 'node:path';
import type { Context } from '../../../model/context';
import type { HandlerRef, HookFile } from '../../../model/hook';
import { createBridgedHandlerFinder, readAdgCommand, type BridgedHandler } from './origin';
import { analyzeSourceCommand, getScriptPaths, getSourceEnvironment } from './scripts';

const finders = new WeakMap<object, ReturnType<typeof createBridgedHandlerFinder>>();

/** What a command of this file asks of the bridge. Each record is read once for a loaded file. */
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
  const adg = readAdgCommand(handler.command);
  if (adg) {
    const home = { agent: 'claude', project: folder, plugin: folder } as const;
    return getScriptPaths(analyzeSourceCommand({ ...adg, timeoutMs: 0 }, home, context));
  }
  const { record, original } = findBridgedHandler(file, handler.command) ?? {};
  return record && original
    ? getScriptPaths(analyzeSourceCommand(original, getSourceEnvironment(record, folder), context))
    : [];
}
