import type { FileReport, Finding, RuleInfo } from '../model/finding';
import type { HookFile, HookSet } from '../model/hook';
import { getSystem } from '../systems/registry';
import { createPositionFinder, START, type Span } from '../text/span';

export function checkFile(file: HookFile, set: HookSet): FileReport {
  // Most handlers of a file share an interpreter, so even a single check keeps what it looks up.
  const context = { ...set.context, memo: set.context.memo ?? new Map() };
  const faults =
    file.loads === null
      ? [unreadable(file)]
      : getSystem(file.system).check(file, { ...set, context });
  const positionAt = createPositionFinder(faults.length > 0 ? file.text : '');
  const findings = faults
    .filter(({ rule }) => !set.context.ignoredRules.includes(rule))
    .sort((a, b) => a.span.offset - b.span.offset)
    .map((fault) => ({
      ...fault,
      span: within(file.text, fault.span),
      ...positionAt(fault.span.offset),
    }));
  // A system finds no fault in a file that it can't load only if the file is another agent's.
  const loads = file.loads === false && faults.length === 0 ? null : file.loads;
  return { path: file.path, system: file.system, loads, findings };
}

/** The JSON parser counts one character too many in a comment that is never closed. */
function within(text: string, { offset, length }: Span): Span {
  return { offset, length: Math.min(length, text.length - offset) };
}

export const UNREADABLE: RuleInfo = {
  name: 'unreadable',
  summary: 'A file that Hookbench could not check',
  doc: "The file can't be read, or is past one of Hookbench's own limits: 1 MB, or nesting 200 deep. There is then no verdict on it. When no file at all can be read, `check` exits 2.",
  example: {},
};

function unreadable({ failure }: HookFile): Finding {
  return {
    rule: UNREADABLE.name,
    severity: 'warning',
    effect: 'risk',
    message: `This file was not checked: ${failure?.reason}.`,
    span: START,
    hook: null,
    fixes: [],
  };
}
