import type { Context } from '../../../model/context';
import { truncate } from '../../../text/format';
import type { JsonValue } from '../../../text/json';
import { formatPath } from '../../../text/paths';

// The messages that assets/sdk/driver.py sends, one line of JSON each.

export interface PythonError {
  summary: string;
  traceback: string;
  /** The innermost place in the user's code. */
  file: string | null;
  line: number | null;
  missingModule: string | null;
}

export interface PythonValue {
  type: string;
  repr: string;
  /** Null when JSON can't hold it. */
  value: JsonValue;
}

export interface Policies {
  areDefault: boolean;
  /** The kinds of policy that only the harness implements. */
  leftOut: ('auto' | 'workspace_only')[];
  /** Whether the SDK refuses to start, because nothing guards tools that write. */
  areMissing: boolean;
  /** The built-in tools that the config doesn't give the model. */
  disabledTools: string[];
}

export interface LoadedMessage {
  kind: 'loaded';
  hooks: { file: string; name: string; events: string[] }[];
  unreachable: { file: string; name: string; reason: string }[];
  /** Null when the import built no config. Otherwise the policies are one more hook, at index `hooks.length`. */
  policies: Policies | null;
}

interface HookOutcome {
  result: PythonValue | null;
  error: PythonError | null;
}

export type Message =
  | LoadedMessage
  | { kind: 'no-package'; error: string; python: string }
  | { kind: 'load-failed'; error: PythonError }
  | { kind: 'bad-payload'; error: PythonError }
  | { kind: 'start'; index: number }
  | { kind: 'ask' }
  | ({ kind: 'end'; durationMs: number } & HookOutcome)
  | ({ kind: 'done' } & HookOutcome)
  // The Driver class makes these two; Python never sends them.
  | { kind: 'timeout' }
  | { kind: 'exit'; exitCode: number | null; description: string };

export interface Output {
  stdout: string;
  stderr: string;
}

/** A message, with everything that was printed since the previous one. */
export type ReceivedMessage = Message & { output: Output };

export function describePythonError(
  { summary, file, line }: PythonError,
  context: Context,
): string {
  const position = file === null ? '' : ` (${formatPath(file, context)}:${line})`;
  return truncate(summary, 400).replace(/\.$/, '') + position;
}
