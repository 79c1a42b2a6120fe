import type { PartialFinding } from '../../model/finding';
import { findClosest, quote } from '../../text/format';
import type { JsonNode } from '../../text/json-document';
import { createQuickFix, replaceWith } from './rule';

/** Offers the name that a JSON string is a misspelling of. If there is none, it suggests `otherwise`. */
export function createSpellingFix(
  node: JsonNode,
  names: readonly string[],
  otherwise: string,
): Required<Pick<PartialFinding, 'suggestion' | 'fixes'>> {
  const guess = findClosest(node.value as string, names);
  if (guess === null) return { suggestion: otherwise, fixes: [] };
  const edit = replaceWith(node, JSON.stringify(guess));
  return {
    suggestion: `Did you mean ${quote(guess)}?`,
    fixes: [createQuickFix(`Change to ${quote(guess)}`, edit)],
  };
}
