import { findClosest } from '../../../../text/format';
import { mapForeignTool } from '../../facts/other-agents';
import { findToolFact, getAliases, MCP_PREFIX, TOOLS } from '../../facts/tools';
import { getAlternatives, getSelectedTools, mayNameMcpTool } from './pattern';

const NAMES = TOOLS.map(({ name }) => name);
const MOST_NAMED = 6;

/** What went wrong with one alternative of a matcher, and the alternatives that were meant. */
export interface Repair {
  /** A sentence. */
  why: string;
  meant: readonly string[];
  /** Whether no version could ever send a tool name that it matches. */
  isSure: boolean;
}

export function isAlive(alternative: string): boolean {
  // A bare star selects every tool only as the whole matcher.
  if (alternative === '*') return false;
  return getSelectedTools(alternative).length > 0 || mayNameMcpTool(alternative);
}

/** The old and the new names, since a matcher with only one of them misses some versions. */
function withAliases(name: string): string[] {
  const tool = findToolFact(name);
  return [name, ...(tool ? getAliases(tool) : [])];
}

export function repairOf(dead: string): Repair | null {
  const sure = (why: string, meant: readonly string[]): Repair => ({ why, meant, isSure: true });
  const foreign = mapForeignTool(dead);
  if (foreign) return sure("It is another agent's tool.", foreign);
  if (/^(all|any|\*+)$/i.test(dead)) return sure('The pattern for every tool is ".*".', ['.*']);
  if (/^mcp([:/.]|_*\*?$|__)/.test(dead)) {
    const server = /^mcp(?:__|[:/])([\w-]+?)(?:__|[:/]|$)/.exec(dead)?.[1];
    const why = `MCP tools are sent as call_mcp_tool, or as ${MCP_PREFIX}<server>_<tool>.`;
    return sure(why, ['call_mcp_tool', `${MCP_PREFIX}${server ? `${server}_` : ''}.*`]);
  }
  const called = /^(\w+)\\?[(:]/.exec(dead)?.[1] ?? '';
  if (findToolFact(called) || mapForeignTool(called)) {
    const why =
      "A matcher sees only a tool's name, never its arguments (inferred), so test those in the script.";
    return { why, meant: mapForeignTool(called) ?? [called], isSure: false };
  }
  const listed = dead.split(/\\\||[\s,;]+/).filter(Boolean);
  const known = listed.flatMap(
    (name) => mapForeignTool(name) ?? (findToolFact(name) ? [name] : []),
  );
  if (listed[0] !== dead && known.length > 0) {
    const isPadded = listed[0] === dead.trim();
    const why = 'Only a bare "|" separates names, with no backslash, comma or space.';
    return sure(isPadded ? 'A space counts as part of the name.' : why, known);
  }
  const regex = dead.replace(/(?<!\.)\*/g, '.*');
  if (regex !== dead && isAlive(regex)) {
    return sure('A matcher is a regular expression, in which "any text" is ".*".', [regex]);
  }
  return repairOfName(dead);
}

function repairOfName(dead: string): Repair | null {
  const plain = (name: string): string => name.toLowerCase().replace(/[_-]/g, '');
  const respelt = NAMES.find((name) => plain(name) === plain(dead));
  if (respelt) {
    return {
      why: 'A name must be spelled exactly, in lower case.',
      meant: withAliases(respelt),
      isSure: true,
    };
  }
  const foreign = mapForeignTool(dead.charAt(0).toUpperCase() + dead.slice(1).toLowerCase());
  if (foreign) return { why: "It is another agent's tool.", meant: foreign, isSure: false };
  const holders = /^\w{3,}$/.test(dead) ? NAMES.filter((name) => name.includes(dead)) : [];
  if (holders.length > 0) {
    const usual = holders.filter((name) => findToolFact(name)?.sample);
    const meant = usual.length > 0 && usual.length <= MOST_NAMED ? usual : [`.*${dead}.*`];
    return { why: 'A matcher must match the whole name.', meant, isSure: true };
  }
  const near = dead.length < 60 ? findClosest(dead, NAMES) : null;
  return near === null
    ? null
    : { why: 'It looks like a typo.', meant: withAliases(near), isSure: false };
}

/** The pattern with each alternative that matches nothing replaced by what was meant; null if none can be. */
export function repaired(pattern: string): string | null {
  const alternatives = getAlternatives(pattern);
  const mended = alternatives.flatMap((part) =>
    isAlive(part) ? [part] : (repairOf(part)?.meant ?? [part]),
  );
  const text = [...new Set(mended)].join('|');
  return text !== alternatives.join('|') && mended.some(isAlive) ? text : null;
}
