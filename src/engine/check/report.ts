import { UNREADABLE_RULE, type FileReport, type Finding, type RuleInfo } from '../model/finding';
import type { HookFile, HookSet } from '../model/hook';
import { getSystem } from '../systems/registry';

export const UNREADABLE: RuleInfo = {
  name: UNREADABLE_RULE,
  summary: 'A file that Hookbench could not check',
  doc: "The file can't be read, or exceeds one of Hookbench's own limits: 1 MB, or nesting 200 deep. Hookbench then can't say whether it loads. When no file at all can be read, `check` exits 2.",
  example: {},
};

/** Runs the rules of the file's system, and leaves out those that the user turned off. */
export function checkFile(file: HookFile, set: HookSet): FileReport {
  const all = runRules(file, set);
  const findings = all
    .filter(({ rule }) => !set.context.ignoredRules.includes(rule))
    .sort((a, b) => a.span.offset - b.span.offset);
  // A file that doesn't load but has no findings belongs to another agent, so `loads` is unknown.
  const loads = file.loads === false && all.length === 0 ? null : file.loads;
  return { path: file.path, system: file.system, loads, findings };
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
