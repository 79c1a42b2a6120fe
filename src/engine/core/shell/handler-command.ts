import type { Context } from '../context';
import { sourceOf } from '../json-document';
import { remembered } from '../memo';
import type { Handler, HookFile } from '../model';
import { endOf, type Span } from '../text';
import { LONGEST_READ, type CommandReading, type Variables } from './model';
import { readCmd } from './read-cmd';
import { readSh } from './read-sh';

export interface HandlerCommand extends CommandReading {
  /** Turns a span in the command into one in the hook file's text. */
  inFile(span: Span): Span;
}

/** Null for a command that is not a whole JSON string, such as one that is still being typed. */
export function readHandlerCommand(
  { path, text, workingDirectory }: HookFile,
  { command, commandSpan }: Handler,
  variables: Variables,
  context: Context,
): HandlerCommand | null {
  const source = commandSpan && sourceOf(commandSpan, text);
  if (!source || command.length > LONGEST_READ || !isJsonFor(source, command)) return null;
  const { home, platform } = context;
  const read = platform === 'win32' ? readCmd : readSh;
  // A file's folder and variables are fixed, so within it the same command reads the same.
  const { calls, syntaxError } = remembered(context, path, command, () =>
    read(command, { folder: workingDirectory, home, platform, variables }),
  );
  let starts: number[] | undefined;
  const at = (index: number): number => {
    // With no escapes, the command stands letter for letter between its quotes.
    if (source.length === command.length + 2) return commandSpan.offset + index + 1;
    starts ??= Array.from(source.matchAll(/\\u.{4}|\\.|./gs), (unit) => unit.index);
    return commandSpan.offset + (starts[index + 1] ?? source.length);
  };
  return {
    calls,
    syntaxError,
    inFile: (span) => ({ offset: at(span.offset), length: at(endOf(span)) - at(span.offset) }),
  };
}

function isJsonFor(source: string, value: string): boolean {
  try {
    return JSON.parse(source) === value;
  } catch {
    return false;
  }
}
