// Finds the script files that a handler's command runs.
import type { Context } from '../model/context';
import { getHandlers, type HandlerRef, type HookSet } from '../model/hook';
import { getSystem } from '../systems/registry';
import type { Span } from '../text/span';
import { analyzeHandlerCommand } from './rules/handler-command';

export interface ScriptReference {
  /** Absolute. */
  path: string;
  exists: boolean;
  /** Of the shell word, with any shell quotes, in the hook file's text. */
  span: Span;
  /** Of the same word in the handler's `command`. */
  commandSpan: Span;
  /** Whether the word is a plain path, with no `~` or variable in it. */
  isLiteral: boolean;
  /** The program that reads it, such as `python3`; null when it is started directly. */
  interpreter: string | null;
  /** Where the command is at that point, after any `cd`; null when that can't be known. */
  folder: string | null;
}

/** The files that a handler's command runs, in order, as far as they can be resolved for sure. */
export function getScripts(ref: HandlerRef, context: Context): ScriptReference[] {
  return [...getWrappedScripts(ref, context), ...getNamedScripts(ref, context)];
}

/**
 * The scripts that an imported hook runs through the bridge. Each gets the whole command's span.
 */
function getWrappedScripts(ref: HandlerRef, context: Context): ScriptReference[] {
  const { label, command, commandSpan: span } = ref.handler;
  if (label === null || span === null) return [];
  const scripts = getSystem(ref.file.system).getWrappedScripts?.(ref, context) ?? [];
  const commandSpan = { offset: 0, length: command.length };
  const word = { span, commandSpan, isLiteral: false, interpreter: null, folder: null };
  return scripts.map(({ path, exists }) => ({ path, exists, ...word }));
}

function getNamedScripts({ file, handler }: HandlerRef, context: Context): ScriptReference[] {
  const variables = getSystem(file.system).getVariables?.(file, context) ?? (() => undefined);
  const command = analyzeHandlerCommand(file, handler, variables, context);
  if (!command) return [];
  return command.calls.flatMap(({ uses, folder }) =>
    uses.flatMap(({ word, kind, path, exists, interpreter }, index) => {
      // In `/usr/bin/env node x.js`, only the last path is the script.
      if (path === null || kind === 'enter' || index < uses.length - 1) return [];
      const { span: commandSpan, isLiteral } = word;
      const span = command.toFileSpan(commandSpan);
      return [{ path, exists, span, commandSpan, isLiteral, interpreter, folder }];
    }),
  );
}

/** The files that define an imported handler, the one to edit first. Empty for any other. */
export function getOrigins(ref: HandlerRef, context: Context): string[] {
  return getSystem(ref.file.system).getOrigins?.(ref, context) ?? [];
}

/** The file that a handler reads its rules from, existing or not. Null if it has none. */
export function getPolicyPath(ref: HandlerRef, context: Context): string | null {
  return getSystem(ref.file.system).policies?.getPath(ref, context) ?? null;
}

/** The hook files, and the scripts and policies that their commands name, existing or not. */
export function getHookAndScriptPaths({ files, context }: HookSet): Set<string> {
  const refs = getHandlers(files);
  const scripts = refs.flatMap((ref) => getScripts(ref, context));
  const policies = refs.flatMap((ref) => getPolicyPath(ref, context) ?? []);
  return new Set([...[...files, ...scripts].map(({ path }) => path), ...policies]);
}
