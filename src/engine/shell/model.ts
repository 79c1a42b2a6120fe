import type { Platform } from '../text/paths';
import type { Span } from '../text/span';

/** No one writes a longer command by hand, and the parser's time and depth grow with the text. */
export const MAX_COMMAND_LENGTH = 16_384;

/** A variable's value; null if it is known to be unset; undefined if it can't be known. */
export type Variables = (name: string) => string | null | undefined;

export interface ShellEnvironment {
  /** Where the command starts; null when that can't be known. */
  folder: string | null;
  home: string;
  platform: Platform;
  variables: Variables;
}

export interface VariableUse {
  name: string;
  span: Span;
}

/** One word of a command. Spans count in the command's text. */
export interface ShellWord {
  /** What the shell makes of it; null when that can't be known. */
  value: string | null;
  source: string;
  span: Span;
  /** Whether it holds no expansion, so that rewriting it loses nothing. */
  isLiteral: boolean;
  /** The variables that it reads with no default, and whose value is not known or not set. */
  variables: (VariableUse & { isUnset: boolean })[];
}

/** A word that names a file or folder which the command needs. */
export interface PathUse {
  word: ShellWord;
  /** `run`: started directly. `read`: given to an interpreter. `enter`: given to `cd`. */
  kind: 'run' | 'read' | 'enter';
  interpreter: string | null;
  /** Absolute; null when it can't be resolved for sure. */
  path: string | null;
  exists: boolean;
}

/**
 * `decisive`: if it fails, the whole command fails. `masked`: it runs, but its failure is hidden.
 * `guarded`: it runs only under a condition. `unknown`: an earlier step may have changed the files.
 */
export type FailureImpact = 'decisive' | 'masked' | 'guarded' | 'unknown';

/** One simple command within a handler's command line. */
export interface SimpleCommand {
  words: ShellWord[];
  /** The program to look up on PATH; null for a builtin or a path, or once PATH was changed. */
  program: ShellWord | null;
  uses: PathUse[];
  folder: string | null;
  impact: FailureImpact;
  /** Whether a script ran before it, and may have made its files. */
  followsScript: boolean;
  /** All the calls of its `a || b` chain, itself included. The chain fails only if they all do. */
  alternatives: SimpleCommand[];
}

export interface ParsedCommand {
  calls: SimpleCommand[];
  syntaxError: string | null;
}
