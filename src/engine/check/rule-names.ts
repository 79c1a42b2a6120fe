import type { RuleInfo } from '../model/finding';
import { SHARED_NOTE_DOCS } from '../model/trace';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { didYouMean, quote } from '../text/format';
import { PROJECT_RULES } from './project/rules';
import { UNREADABLE } from './report';

export const UNKNOWN_RULE_ADVICE = "A finding gives its rule's name after its severity.";

/** Every system's rules. One that several systems share is listed once. */
export function getAllRules(): RuleInfo[] {
  return [
    ...new Set([...SYSTEMS.flatMap(({ rules = [] }) => rules), UNREADABLE, ...PROJECT_RULES]),
  ];
}

/** What only a probe can report: the systems' probe rules, and the codes of a replay's notes. */
export function getProbeRules(): Pick<RuleInfo, 'name' | 'doc'>[] {
  const supports = SYSTEMS.map(({ probeSupport }) => probeSupport);
  const noteCodes = [SHARED_NOTE_DOCS, ...supports.map(({ noteDocs = {} }) => noteDocs)]
    .flatMap((docs) => Object.entries(docs))
    .map(([name, doc]) => ({ name, doc }));
  const rules = new Set(supports.flatMap(({ rules }) => rules));
  return [...noteCodes, ...rules].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The name of every rule that can be ignored. */
export function getRuleNames(): string[] {
  return [...new Set([...getAllRules(), ...getProbeRules()].map(({ name }) => name))];
}

/** Says which of the names is the first that no rule has. Null if all are known. */
export function describeUnknownRule(names: readonly string[]): string | null {
  const known = getRuleNames();
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return null;
  const help = didYouMean(unknown, known) || ` ${UNKNOWN_RULE_ADVICE}`;
  return `There is no rule ${quote(unknown)}.${help}`;
}

/** A misspelled name would silently turn nothing off. */
export function requireKnownRules(names: readonly string[]): void {
  const problem = describeUnknownRule(names);
  if (problem !== null) throw new InputError(problem);
}
