import type { Platform } from '../text/paths';
import type { Position, Span, TextEdit } from '../text/span';

export type Severity = 'error' | 'warning' | 'hint';
export type Impact = 'file-dropped' | 'never-runs' | 'fails' | 'risk';

/** A part of a fix that is no edit to the hook file's text. */
export type FileAction =
  | { kind: 'save-as-utf8'; path: string }
  | { kind: 'make-executable'; path: string }
  | { kind: 'convert-line-ends'; path: string }
  | { kind: 'prepend'; path: string; text: string }
  | { kind: 'create'; path: string; text: string; executable: boolean }
  | { kind: 'move'; path: string; to: string };

export interface Fix {
  title: string;
  /** Whether it is the one right answer, and so may be applied without asking. */
  isSafe: boolean;
  edits: TextEdit[];
  actions?: FileAction[];
}

/** What a rule reports. */
export interface Finding {
  rule: string;
  severity: Severity;
  effect: Impact;
  /** The consequence, then the cure. */
  message: string;
  span: Span;
  /** The name of the hook that it lies in, if any. */
  hook: string | null;
  fixes: Fix[];
}

export interface LocatedFinding extends Finding, Position {}

export interface FileReport {
  path: string;
  system: string;
  loads: boolean | null;
  findings: LocatedFinding[];
}

/** A bad input, from which the reference page takes real output. */
export interface RuleExample {
  /** By path from the workspace, or from `~/`. An object is saved as JSON; a #! line sets the run bit. */
  files?: Record<string, string | object>;
  /** For a rule about commands: the command of a guard in the workspace's usual hook file. */
  command?: string;
  /** Files with a #! line that get no run bit. */
  notExecutable?: string[];
  /** Files with no #! line that get the run bit. */
  executable?: string[];
  platform?: Platform;
  agyVersion?: string;
}

/** What a rule says of itself, for `--ignore`, the setting and the reference page. */
export interface RuleInfo {
  name: string;
  /** One line with no full stop: what it catches. */
  summary: string;
  /** Markdown: why it matters, what is left alone, and what the fix does. */
  doc: string;
  example: RuleExample;
}
