// Guesses what the author meant by a matcher that matches no tool.
import { findClosest } from '../../../../text/format';
import { mapForeignTool } from '../../facts/other-agents';
import { findToolFact, getAliases, MCP_PREFIX, TOOLS } from '../../facts/tools';
import { getAlternatives, getSelectedTools, mayNameMcpTool } from './parsed-matcher';

const NAMES = TOOLS.map(({ name }) => name);
const MAX_SUGGESTED_NAMES = 6;

/** Why one alternative of a matcher matches no tool, and what to replace it with. */
export interface MatcherSuggestion {
  /** A sentence. */
  reason: string;
  replacements: readonly string[];
  /** Whether the alternative can't match a tool in any version of Antigravity. */
  isCertain: boolean;
}

export function canMatchTool(alternative: string): boolean {
  // A bare star selects every tool only as the whole matcher.
  if (alternative === '*') return false;
  return getSelectedTools(alternative).length > 0 || mayNameMcpTool(alternative);
}

/** The old and the new names, since a matcher with only one of them misses some versions. */
function includeAliases(name: string): string[] {
  const tool = findToolFact(name);
  return [name, ...(tool ? getAliases(tool) : [])];
}

export function suggestAlternative(alternative: string): MatcherSuggestion | null {
  const createCertain = (reason: string, replacements: readonly string[]): MatcherSuggestion => ({
    reason,
    replacements,
    isCertain: true,
  });
  const foreign = mapForeignTool(alternative);
  if (foreign) return createCertain("It is another agent's tool.", foreign);
  if (/^(all|any|\*+)$/i.test(alternative))
    return createCertain('The pattern for every tool is ".*".', ['.*']);
  if (/^mcp([:/.]|_*\*?$|__)/.test(alternative)) {
    const server = /^mcp(?:__|[:/])([\w-]+?)(?:__|[:/]|$)/.exec(alternative)?.[1];
    const reason = `MCP tools are sent as call_mcp_tool, or as ${MCP_PREFIX}<server>_<tool>.`;
    return createCertain(reason, ['call_mcp_tool', `${MCP_PREFIX}${server ? `${server}_` : ''}.*`]);
  }
  const called = /^(\w+)\\?[(:]/.exec(alternative)?.[1] ?? '';
  if (findToolFact(called) || mapForeignTool(called)) {
    const reason =
      "A matcher sees only a tool's name, never its arguments (inferred), so test those in the script.";
    return { reason, replacements: mapForeignTool(called) ?? [called], isCertain: false };
  }
  const listed = alternative.split(/\\\||[\s,;]+/).filter(Boolean);
  const known = listed.flatMap(
    (name) => mapForeignTool(name) ?? (findToolFact(name) ? [name] : []),
  );
  if (listed[0] !== alternative && known.length > 0) {
    const isPadded = listed[0] === alternative.trim();
    const reason = 'Only a bare "|" separates names, with no backslash, comma or space.';
    return createCertain(isPadded ? 'A space counts as part of the name.' : reason, known);
  }
  const regex = alternative.replace(/(?<!\.)\*/g, '.*');
  if (regex !== alternative && canMatchTool(regex)) {
    return createCertain('A matcher is a regular expression, in which "any text" is ".*".', [
      regex,
    ]);
  }
  return suggestToolName(alternative);
}

function suggestToolName(alternative: string): MatcherSuggestion | null {
  const normalize = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');
  const exactName = NAMES.find((name) => normalize(name) === normalize(alternative));
  if (exactName) {
    return {
      reason: 'A name must be spelled exactly, in lower case.',
      replacements: includeAliases(exactName),
      isCertain: true,
    };
  }
  const foreign = mapForeignTool(
    alternative.charAt(0).toUpperCase() + alternative.slice(1).toLowerCase(),
  );
  if (foreign)
    return { reason: "It is another agent's tool.", replacements: foreign, isCertain: false };
  const containing = /^\w{3,}$/.test(alternative)
    ? NAMES.filter((name) => name.includes(alternative))
    : [];
  if (containing.length > 0) {
    const usual = containing.filter((name) => findToolFact(name)?.sample);
    const replacements =
      usual.length > 0 && usual.length <= MAX_SUGGESTED_NAMES ? usual : [`.*${alternative}.*`];
    return { reason: 'A matcher must match the whole name.', replacements, isCertain: true };
  }
  const closest = alternative.length < 60 ? findClosest(alternative, NAMES) : null;
  return closest === null
    ? null
    : { reason: 'It looks like a typo.', replacements: includeAliases(closest), isCertain: false };
}

/** The pattern with each alternative that matches nothing corrected; null if none can be. */
export function suggestMatcher(pattern: string): string | null {
  const alternatives = getAlternatives(pattern);
  const fixed = alternatives.flatMap((part) =>
    canMatchTool(part) ? [part] : (suggestAlternative(part)?.replacements ?? [part]),
  );
  const text = [...new Set(fixed)].join('|');
  return text !== alternatives.join('|') && fixed.some(canMatchTool) ? text : null;
}
