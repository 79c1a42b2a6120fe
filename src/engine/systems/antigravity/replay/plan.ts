import { getHandlers, type HandlerRef } from '../../../model/hook';
import { compareBytes } from '../../../text/json';
import { compileMatcher } from '../matcher';
import type { AgyFile, AgyHandler } from '../model';

/** Every handler declared for the event, whatever its state, in the host's order. */
export function declaredFor(files: readonly AgyFile[], event: string): HandlerRef<AgyHandler>[] {
  return getHandlers(files)
    .filter(({ hook, handler }) => handler.event === event && !hook.isRecorder)
    .sort((a, b) => compareBytes(a.hook.name, b.hook.name));
}

export function plan(
  files: readonly AgyFile[],
  event: string,
  tool: string | null,
): HandlerRef<AgyHandler>[] {
  return declaredFor(files, event).filter(
    ({ hook, handler }) =>
      hook.state === 'active' && (tool === null || compileMatcher(handler.matcher).selects(tool)),
  );
}
