import type { Finding, Fix, RuleInfo } from '../../model/finding';
import type { Span, TextEdit } from '../../text/span';

/** A fault as a rule yields it. The rule's name is added for it. */
export type PartialFinding = Omit<Finding, 'rule' | 'hook' | 'fixes'> &
  Partial<Pick<Finding, 'hook' | 'fixes'>>;

export interface Rule<Subject> extends RuleInfo {
  check(subject: Subject): Iterable<PartialFinding>;
}

export function applyRules<Subject>(
  rules: readonly Rule<Subject>[],
  subject: Subject,
  hook: string | null = null,
): Finding[] {
  const faults: Finding[] = [];
  for (const rule of rules) {
    for (const draft of rule.check(subject))
      faults.push({ rule: rule.name, hook, fixes: [], ...draft });
  }
  return faults;
}

/** A fix that the user must choose. */
export function createQuickFix(title: string, ...edits: TextEdit[]): Fix {
  return { title, isSafe: false, edits };
}

export function replaceWith({ offset, length }: Span, content: string): TextEdit {
  return { offset, length, content };
}
