// Findings: the problems that Hookbench reports about a hook file, and the rules that report them.
import type { Platform } from '../text/paths';
import { createPositionFinder, START, type Position, type Span, type TextEdit } from '../text/span';
import type { FileAction } from './workspace-edit';

export type Severity = 'error' | 'warning' | 'hint';

export type { FileAction };

/** Another agent's hooks to import, and the options to import them with. */
export interface ImportOffer {
  path: string;
  global?: boolean;
  agent?: string;
}

export interface Fix {
  title: string;
  /** Whether it is the one right answer, and so may be applied without asking. */
  isSafe: boolean;
  /** What it changes beyond the problem, which is why it isn't applied without asking. */
  consequence?: string;
  /** Edits to the text of the hook file. */
  edits: TextEdit[];
  /** Changes to files on disk, such as making a script executable. */
  actions?: FileAction[];
  /** Set in place of edits for a fix that is an import, which the user previews first. */
  imports?: ImportOffer;
  /** Set in place of edits for a fix that upgrades what Hookbench installed in this scope. */
  upgrades?: 'workspace' | 'global';
}

/** A problem at a position in a hook file. What a replay observes is a `Note` instead. */
export interface Finding extends Position {
  rule: string;
  severity: Severity;
  /** What the problem does to the hook. `risk` means that it runs, but maybe not as intended. */
  effect: 'file-dropped' | 'never-runs' | 'fails' | 'risk';
  /** The problem, in a sentence that fits a row of the Problems panel, and then its consequence. */
  message: string;
  /** How to fix it. The terminal prints it on its own line; elsewhere it follows `message`. */
  suggestion?: string;
  span: Span;
  /** The name of the hook that it is in, if any. */
  hook: string | null;
  fixes: Fix[];
}

/** A finding as a rule yields it, before `createFinding` fills in the rest. */
export type PartialFinding = Omit<Finding, 'rule' | 'hook' | 'fixes' | keyof Position> &
  Partial<Pick<Finding, 'hook' | 'fixes'>>;

/** A file's lines are indexed once, however many findings it has. */
const positionFinders = new WeakMap<object, (offset: number) => Position>();

export function createFinding(
  file: { readonly text: string },
  rule: string,
  partial: PartialFinding,
): Finding {
  const findPosition = positionFinders.get(file) ?? createPositionFinder(file.text);
  positionFinders.set(file, findPosition);
  const { offset, length } = partial.span;
  // The JSON parser counts one character too many in a comment that is never closed.
  const span = { offset, length: Math.min(length, file.text.length - offset) };
  return { rule, hook: null, fixes: [], ...partial, span, ...findPosition(offset) };
}

export const UNREADABLE_RULE = 'unreadable';

/** The `failure` of a file that Hookbench can't read. `reason` completes "The file …". */
export function createUnreadableFinding(reason: string): Finding {
  return createFinding({ text: '' }, UNREADABLE_RULE, {
    severity: 'warning',
    effect: 'risk',
    message: `The file ${reason}.`,
    span: START,
  });
}

/** The message and the suggestion, as one paragraph. */
export function formatFinding({ message, suggestion }: Finding): string {
  return suggestion ? `${message} ${suggestion}` : message;
}

/** The result of checking one file. */
export interface FileReport {
  path: string;
  system: string;
  /** Whether the system loads the file; null if Hookbench can't tell. */
  loads: boolean | null;
  findings: Finding[];
  /** The findings that were left out because the user ignores them. */
  ignored?: Finding[];
}

/** An input that breaks a rule. The reference page shows it with the rule's real output. */
export interface RuleExample {
  /**
   * File contents, by path from the workspace or from `~/`. An object is saved as JSON, and a file
   * with a #! line is made executable.
   */
  files?: Record<string, string | object>;
  /** For a rule about commands: the command of a PreToolUse hook in `.agents/hooks.json`. */
  command?: string;
  /** Files with a #! line that are not executable. */
  notExecutable?: string[];
  /** Files with no #! line that are executable. */
  executable?: string[];
  platform?: Platform;
  agyVersion?: string;
}

/** A rule's name and documentation, for `--ignore`, the setting and the reference page. */
export interface RuleInfo {
  name: string;
  /** One line with no full stop: what it catches. */
  summary: string;
  /** Markdown: why it matters, which similar cases it doesn't report, and what the fix does. */
  doc: string;
  example: RuleExample;
}
