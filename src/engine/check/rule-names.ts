import type { RuleInfo } from '../model/finding';
import { SYSTEMS } from '../systems/registry';
import { PROBE_RULES } from '../testing/probe/rule-names';
import { InputError } from '../text/errors';
import { didYouMean, quote } from '../text/format';
import { UNREADABLE } from './report';

/** Every system's rules. One that several systems share is listed once. */
export function getAllRules(): RuleInfo[] {
  return [...new Set([...SYSTEMS.flatMap(({ rules = [] }) => rules), UNREADABLE])];
}

/** A misspelt name would turn nothing off, and say nothing. */
export function requireKnownRules(names: readonly string[]): void {
  const known = [...getAllRules().map(({ name }) => name), ...PROBE_RULES];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const help = didYouMean(unknown, known) || " A finding gives its rule's name after its severity.";
  throw new InputError(`There is no rule ${quote(unknown)}.${help}`);
}
