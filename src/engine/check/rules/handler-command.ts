// Parses a handler's command, and maps positions in it to positions in the hook file.
import { memoize, type Context } from '../../model/context';
import type { Handler, HookFile } from '../../model/hook';
import { analyzeCmd } from '../../shell/cmd';
import { MAX_COMMAND_LENGTH, type ParsedCommand, type Variables } from '../../shell/model';
import { analyzeSh } from '../../shell/sh';
import { getSourceText } from '../../text/json-document';
import { getEnd, type Span } from '../../text/span';

export interface HandlerCommand extends ParsedCommand {
  /** The variables that it was analysed with. */
  variables: Variables;
  /** Turns a span in the command into one in the hook file's text. */
  toFileSpan(span: Span): Span;
}

/** Null for a command that is not a whole JSON string, such as one that is still being typed. */
export function analyzeHandlerCommand(
  { path, text, workingDirectory }: HookFile,
  { command, commandSpan }: Handler,
  variables: Variables,
  context: Context,
): HandlerCommand | null {
  const source = commandSpan && getSourceText(commandSpan, text);
  if (!source || command.length > MAX_COMMAND_LENGTH || !isJsonEncoding(source, command))
    return null;
  const { home, platform } = context;
  const analyze = platform === 'win32' ? analyzeCmd : analyzeSh;
  // A file's folder and variables are fixed, so within it the same command parses the same.
  const { calls, syntaxError } = memoize(context, path, command, () =>
    analyze(command, { folder: workingDirectory, home, platform, variables }),
  );
  let starts: number[] | undefined;
  const toFileOffset = (index: number): number => {
    // With no escapes, offsets in the JSON string are those in the command.
    if (source.length === command.length + 2) return commandSpan.offset + index + 1;
    starts ??= Array.from(source.matchAll(/\\u.{4}|\\.|./gs), (unit) => unit.index);
    return commandSpan.offset + (starts[index + 1] ?? source.length);
  };
  return {
    calls,
    syntaxError,
    variables,
    toFileSpan: (span) => ({
      offset: toFileOffset(span.offset),
      length: toFileOffset(getEnd(span)) - toFileOffset(span.offset),
    }),
  };
}

function isJsonEncoding(source: string, value: string): boolean {
  try {
    return JSON.parse(source) === value;
  } catch {
    return false;
  }
}
