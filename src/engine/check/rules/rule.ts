import {
  createFinding,
  type Finding,
  type Fix,
  type PartialFinding,
  type RuleInfo,
} from '../../model/finding';
import type { Span, TextEdit } from '../../text/span';

export interface Rule<Input> extends RuleInfo {
  check(input: Input): Iterable<PartialFinding>;
}

/** `hook` is the name of the hook that `input` is part of, if any. */
export function applyRules<Input>(
  rules: readonly Rule<Input>[],
  input: Input,
  file: { readonly text: string },
  hook: string | null = null,
): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rules) {
    for (const partial of rule.check(input))
      findings.push(createFinding(file, rule.name, { hook, ...partial }));
  }
  return findings;
}

/** A fix that the user must choose. */
export function createQuickFix(title: string, ...edits: TextEdit[]): Fix {
  return { title, isSafe: false, edits };
}

/** A fix that is safe unless it has a consequence, a sentence that says what else it changes. */
export function createFix(
  title: string,
  consequence: string | undefined,
  ...edits: TextEdit[]
): Fix {
  return { title, isSafe: !consequence, ...(consequence && { consequence }), edits };
}

export function replaceWith({ offset, length }: Span, content: string): TextEdit {
  return { offset, length, content };
}
