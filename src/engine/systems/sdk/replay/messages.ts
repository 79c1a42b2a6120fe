import type { JsonValue } from '../../../text/json';

// What assets/sdk/driver.py sends.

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

export interface Loaded {
  kind: 'loaded';
  hooks: { file: string; name: string; events: string[] }[];
  unreachable: { file: string; name: string; why: string }[];
  /** Null when no config was in reach. Otherwise their enforcer is the hook after the last. */
  policies: { areDefault: boolean; leftOut: string[] } | null;
}

export interface Result {
  result: PythonValue | null;
  error: PythonError | null;
}

export type Message =
  | Loaded
  | { kind: 'no-package'; error: string; python: string }
  | { kind: 'load-failed'; error: PythonError }
  | { kind: 'bad-payload'; error: PythonError }
  | { kind: 'start'; index: number }
  | { kind: 'ask' }
  | ({ kind: 'end'; durationMs: number } & Result)
  | ({ kind: 'done' } & Result)
  // These two come from our side of the pipe.
  | { kind: 'timeout' }
  | { kind: 'exit'; exitCode: number | null; how: string };

export interface Prints {
  stdout: string;
  stderr: string;
}

/** With all that was printed since the message before it. */
export type Received = Message & { prints: Prints };
