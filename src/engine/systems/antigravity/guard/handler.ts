// Recognizes a handler that runs the guard, and finds the two files that its command names.
import { basename, resolve } from 'node:path';
import { GUARD_FILE, isGuardCommand } from '../../../../runtime/guard/formats';
import { analyzeHandlerCommand } from '../../../check/rules/handler-command';
import type { Context } from '../../../model/context';
import type { GuardHandler } from '../../../model/guard';
import type { HandlerRef } from '../../../model/hook';
import { getWrittenPath } from '../../../shell/path-uses';
import { SYSTEM_ID } from '../model';
import { getVariables } from '../variables';

export const GUARD_EVENT = 'PreToolUse';

/** Null for a handler that doesn't run the guard, or whose paths can't be known. */
export function findGuard(
  { file, handler }: Omit<HandlerRef, 'hook'> | HandlerRef,
  context: Context,
): GuardHandler | null {
  if (file.system !== SYSTEM_ID || !isGuardCommand(handler.command)) return null;
  const command = analyzeHandlerCommand(file, handler, getVariables(file, context), context);
  for (const { uses, words, folder } of command?.calls ?? []) {
    const use = uses.find(({ path }) => path !== null && basename(path) === GUARD_FILE);
    const word = use && words.find(({ span }) => span.offset > use.word.span.offset);
    const written = word && getWrittenPath(word, context.platform);
    if (!use?.path || !word || !written || folder === null) continue;
    return { runtime: use.path, policy: resolve(folder, written), policySpan: word.span, folder };
  }
  return null;
}
