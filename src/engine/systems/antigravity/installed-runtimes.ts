// Finds the runtime that a handler runs: the guard's, or the bridge.
import { dirname, join } from 'node:path';
import { memoize, type Context } from '../../model/context';
import type { HandlerRef } from '../../model/hook';
import { inspectRuntime, type InstalledRuntime } from '../../model/installed-runtime';
import { inspectBridge } from './bridges/installed-bridge';
import { parseBridgeCommand } from './bridges/record';
import { findGuard } from './guard/handler';

export interface HandlerRuntime extends InstalledRuntime {
  /** Where Hookbench puts it for this hook file. */
  usualFolder: string;
}

export function findInstalledRuntime(
  ref: Pick<HandlerRef, 'file' | 'handler'>,
  context: Context,
): HandlerRuntime | null {
  const { workingDirectory } = ref.file;
  if (workingDirectory === null) return null;
  const bridge = parseBridgeCommand(ref.handler.command);
  if (bridge) {
    const usualFolder = join(dirname(ref.file.path), bridge.bridgePath);
    return {
      ...memoize(context, 'bridge', usualFolder, () => inspectBridge(usualFolder)),
      usualFolder,
    };
  }
  const path = findGuard(ref, context)?.runtime;
  if (path === undefined) return null;
  const usualFolder = join(workingDirectory, 'hooks');
  return { ...memoize(context, 'guard', path, () => inspectRuntime('guard', path)), usualFolder };
}
