import {
  getToolKinds,
  parseMatcherList,
  testMatcher,
  type Agent,
  type ToolKind,
} from '../../../../agents/agents';
import { formatList, quote } from '../../../../text/format';
import { getToolsByKind, mapForeignTool, TOOL_MAPPINGS } from '../../facts/other-agents';
import { findToolFact, MCP_PREFIX } from '../../facts/tools';

export interface TranslatedMatcher {
  /**
   * Null if it selects none of Antigravity's tools. May be wider than the source's, which the
   * bridge applies too.
   */
  matcher: string | null;
  /** The kinds of tool that the source's matcher selects. */
  kinds: ToolKind[];
  notes: string[];
}

const MCP_TOOLS = ['call_mcp_tool', `${MCP_PREFIX}.*`];
/** No real tool has this name, so a matcher that selects it is meant to select every tool. */
const UNKNOWN_TOOL = 'Zq_0';

export function isValidMatcher(matcher: string | undefined, agent: Agent): boolean {
  try {
    testMatcher(matcher, UNKNOWN_TOOL, agent);
    return true;
  } catch {
    return false;
  }
}

/**
 * Builds a matcher for Antigravity's equivalents of the selected tools, by both old and new names.
 */
export function translateMatcher(matcher: string | undefined, agent: Agent): TranslatedMatcher {
  const isSelected = (name: string): boolean => testMatcher(matcher, name, agent);
  const kinds = getToolKinds(agent, isSelected);
  if (isSelected(UNKNOWN_TOOL)) return { matcher: '*', kinds, notes: [] };

  const listed = parseMatcherList(matcher, agent);
  const mapped = getToolsByKind(kinds);
  const nativeNames = listed?.filter((name) => findToolFact(name)) ?? [];
  const known = new Set([
    ...Object.values(agent.tools).flatMap(({ names }) => names),
    ...nativeNames,
  ]);
  const unmapped =
    listed?.filter((name) => !known.has(name) && !name.startsWith(MCP_PREFIX)) ??
    agent.otherTools.filter(isSelected);
  const builtIn = [...new Set([...mapped, ...nativeNames])];
  const namesMcp = matcher?.includes('mcp') ?? false;
  // A regular expression that is not anchored can match within the name of any server's tool.
  const mayMatchMcp =
    listed === null && !/^\^[A-Za-z][^|]*$|^\^\([\w|?:]*\)\$$/.test(matcher ?? '');
  const hasMcp = namesMcp || (mayMatchMcp && (builtIn.length > 0 || unmapped.length === 0));

  const notes = [
    ...describeUnmappedNames(unmapped, agent),
    ...describeUnknownArguments(kinds, agent),
  ];
  if (builtIn.length === 0 && unmapped.length === 0 && !namesMcp) {
    notes.push(
      `${quote(matcher ?? '')} selects no built-in tool of ${agent.title}${hasMcp ? ', so it can fire only for MCP tools' : ''}.`,
    );
  }
  return { matcher: [...builtIn, ...(hasMcp ? MCP_TOOLS : [])].join('|') || null, kinds, notes };
}

function describeUnmappedNames(names: readonly string[], agent: Agent): string[] {
  const foreign = names.filter((name) => mapForeignTool(name));
  const missing = names.filter((name) => !mapForeignTool(name));
  return [
    missing.length > 0 && `Antigravity has no counterpart of ${formatList(missing, 'or')}.`,
    foreign.length > 0 &&
      `${formatList(foreign, 'and')} ${foreign.length === 1 ? 'is' : 'are'} left out: ${agent.title} is not known to have such a tool.`,
  ].filter((text) => typeof text === 'string');
}

function describeUnknownArguments(kinds: readonly ToolKind[], agent: Agent): string[] {
  return Object.entries(TOOL_MAPPINGS)
    .filter(([, { kind, args }]) => args === null && kinds.includes(kind))
    .map(
      ([name, { kind }]) =>
        `For ${agent.tools[kind]?.names[0]}, the script gets ${name}'s arguments untranslated, because Hookbench doesn't know their names.`,
    );
}
