import type { RuleInfo } from '../model/finding';
import { SHARED_NOTE_DOCS } from '../model/trace';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { didYouMean, quote } from '../text/format';
import { UNREADABLE } from './report';

/** Every system's rules. One that several systems share is listed once. */
export function getAllRules(): RuleInfo[] {
  return [...new Set([...SYSTEMS.flatMap(({ rules = [] }) => rules), UNREADABLE])];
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

/** A misspelled name would silently turn nothing off. */
export function requireKnownRules(names: readonly string[]): void {
  const known = [...getAllRules(), ...getProbeRules()].map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const help = didYouMean(unknown, known) || " A finding gives its rule's name after its severity.";
  throw new InputError(`There is no rule ${quote(unknown)}.${help}`);
}
