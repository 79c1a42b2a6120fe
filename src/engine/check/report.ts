import { UNREADABLE_RULE, type FileReport, type Finding, type RuleInfo } from '../model/finding';
import type { HookFile, HookSet } from '../model/hook';
import { getSystem } from '../systems/registry';
import { separateIgnored } from '../project/ignored';

export const UNREADABLE: RuleInfo = {
  name: UNREADABLE_RULE,
  summary: 'A file that Hookbench could not check',
  doc: "The file can't be read, or exceeds one of Hookbench's own limits: 1 MB, or nesting 200 deep. Hookbench then can't say whether it loads. When no file at all can be read, `check` exits 2.",
  example: {},
};

/** Runs the rules of the file's system, and leaves out those that the user turned off. */
export function checkFile(file: HookFile, set: HookSet): FileReport {
  const { path, system } = file;
  if (getSystem(system).describeForeignFile?.(file, set.context)) {
    return { path, system, loads: null, findings: [] };
  }
  const found = separateIgnored(runRules(file, set), file, set.context);
  return { path, system, loads: file.loads, ...found };
}

/** Every finding of a report, ignored or not, in the order of the text. */
export function getAllFindings({ findings, ignored = [] }: FileReport): Finding[] {
  return [...findings, ...ignored].sort((a, b) => a.span.offset - b.span.offset);
}

function runRules(file: HookFile, set: HookSet): Finding[] {
  const { loads, failure } = file;
  if (loads === null && failure) {
    return [{ ...failure, message: `${failure.message} It was not checked.` }];
  }
  // Most handlers of a file share an interpreter, so even a single check caches what it looks up.
  const context = { ...set.context, memo: set.context.memo ?? new Map() };
  return getSystem(file.system).check(file, { ...set, context });
}
