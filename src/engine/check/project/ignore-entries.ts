// Checks the rules that a user ignores: that each one exists, and that it hides something.
import { createFinding, type Finding, type PartialFinding } from '../../model/finding';
import { SYSTEMS } from '../../systems/registry';
import { quote } from '../../text/format';
import { removeMember } from '../../text/json-edits';
import { getAllRules, getRuleNames, UNKNOWN_RULE_ADVICE } from '../rule-names';
import { createQuickFix } from '../rules/rule';
import { createSpellingFix } from '../rules/spelling';
import { matchesEntry, type Ignorable } from '../../project/ignored';
import type { IgnoreEntry } from '../../project/parse';
import { unknownRule, unusedIgnore } from './rules';

/** What the entries are held against. */
export interface Hidden {
  findings: readonly Ignorable[];
  hookNames: readonly string[];
}

/** Without `hidden`, only the rules' names are checked. */
export function checkIgnoreEntries(
  file: { readonly text: string },
  entries: readonly IgnoreEntry[],
  hidden: Hidden | null,
): Finding[] {
  const names = getRuleNames();
  return entries.flatMap((entry) => {
    const isKnown = names.includes(entry.rule.value);
    const found = isKnown ? hidden && describeUnused(entry, hidden) : describeUnknown(entry, names);
    if (!found) return [];
    const removal = createQuickFix('Remove this entry', removeMember(entry.node));
    const fixes = [...(found.fixes ?? []), removal];
    return createFinding(file, (isKnown ? unusedIgnore : unknownRule).name, { ...found, fixes });
  });
}

/** Whether only a system that scans the workspace reports this rule. */
export function isRuleOfScan(name: string): boolean {
  const owners = SYSTEMS.filter(({ rules }) => rules?.some((rule) => rule.name === name));
  return owners.length > 0 && owners.every(({ invalidateScan }) => invalidateScan);
}

function describeUnknown({ rule }: IgnoreEntry, names: readonly string[]): PartialFinding {
  return {
    severity: 'warning',
    effect: 'risk',
    message: `There is no rule ${quote(rule.value)}. The entry has no effect.`,
    span: rule.node,
    ...createSpellingFix(rule.node, names, UNKNOWN_RULE_ADVICE),
  };
}

function describeUnused(
  entry: IgnoreEntry,
  { findings, hookNames }: Hidden,
): PartialFinding | null {
  const { rule, hook } = entry;
  if (findings.some((finding) => matchesEntry(entry, finding))) return null;
  const advice = 'Remove it, unless another machine or folder needs it.';
  if (hook && !hookNames.includes(hook.value)) {
    const spelling = createSpellingFix(hook.node, hookNames, advice);
    return {
      severity: spelling.fixes.length > 0 ? 'warning' : 'hint',
      effect: 'risk',
      message: `No hook here is named ${quote(hook.value)}. The entry hides nothing.`,
      span: hook.node,
      ...spelling,
    };
  }
  // Only a probe can tell whether its rules have findings, and this rule's are still being made.
  const isChecked = getAllRules().some(({ name }) => name === rule.value);
  if (!isChecked || rule.value === unusedIgnore.name) return null;
  const subject = hook ? quote(hook.value) : 'This workspace';
  return {
    severity: 'hint',
    effect: 'risk',
    message: `${subject} has no ${rule.value} finding. The entry hides nothing.`,
    suggestion: advice,
    span: rule.node,
  };
}
