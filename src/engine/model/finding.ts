import type { Platform } from '../text/paths';
import { createPositionFinder, START, type Position, type Span, type TextEdit } from '../text/span';
import type { FileAction } from './workspace-edit';

export type Severity = 'error' | 'warning' | 'hint';

export type { FileAction };

export interface Fix {
  title: string;
  /** Whether it is the one right answer, and so may be applied without asking. */
  isSafe: boolean;
  edits: TextEdit[];
  actions?: FileAction[];
}

/** A problem in a hook file, at a place in its text. What a replay observes is a `Note`. */
export interface Finding extends Position {
  rule: string;
  severity: Severity;
  effect: 'file-dropped' | 'never-runs' | 'fails' | 'risk';
  /** The problem, in a sentence that fits a row of the Problems panel, and then its consequence. */
  message: string;
  /** How to fix it. The terminal gives this a line of its own; elsewhere see `formatFinding`. */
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

/** All that a finding says, as one paragraph. */
export function formatFinding({ message, suggestion }: Finding): string {
  return suggestion ? `${message} ${suggestion}` : message;
}

export interface FileReport {
  path: string;
  system: string;
  loads: boolean | null;
  findings: Finding[];
}

/** A bad input, from which the reference page takes real output. */
export interface RuleExample {
  /** By path from the workspace, or from `~/`. An object is saved as JSON; a #! line makes it executable. */
  files?: Record<string, string | object>;
  /** For a rule about commands: the command of a guard in the workspace's usual hook file. */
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
  /** Markdown: why it matters, what is left alone, and what the fix does. */
  doc: string;
  example: RuleExample;
}
