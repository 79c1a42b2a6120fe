// Takes a matcher apart, to tell which tools each of its alternatives selects.
import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { truncate } from '../../../../text/format';
import type { JsonNode } from '../../../../text/json-document';
import { MCP_PREFIX, TOOLS, type ToolFact } from '../../facts/tools';
import { compileMatcher, compileWholeMatch, selectsEveryTool } from '../../matcher';
import type { HookEntry } from '../../model';

/** The matcher of a group that has handlers, unless it is the one for every tool. */
export interface ParsedMatcher {
  text: string;
  node: JsonNode;
  /** Why it can't be checked: it is invalid, or exceeds Hookbench's size limit. */
  error: string | null;
  exceedsLimit: boolean;
}

export function parseMatchers({ events }: HookEntry): ParsedMatcher[] {
  const matchers: ParsedMatcher[] = [];
  for (const { groups } of events) {
    for (const { matcher: node, handlers, directCommand } of groups) {
      const text = node?.type === 'string' ? (node.value as string) : null;
      if (!node || selectsEveryTool(text) || (handlers.length === 0 && !directCommand)) continue;
      const { error, exceededLimit } = compileMatcher(text);
      matchers.push({
        text,
        node,
        error: error ?? exceededLimit ?? null,
        exceedsLimit: exceededLimit !== undefined,
      });
    }
  }
  return matchers;
}

/** `(read|write)` or `[Bb]` at the start, where it is not optional, and what follows it. */
const LEADING_CHOICE = /^(?:\((?:\?:)?(?=[\w|]+\))|\[(?=\w+\]))([\w|]+)[)\]](?![?*{])(.*)$/;

const selections = new WeakMap<object, ToolFact[]>();

/** The known tools that a pattern selects. It is cached for as long as the compiled matcher is. */
export function getSelectedTools(pattern: string): ToolFact[] {
  const matcher = compileMatcher(pattern);
  const tools = selections.get(matcher) ?? TOOLS.filter(({ name }) => matcher.matches(name));
  selections.set(matcher, tools);
  return tools;
}

/** The choices of `a|b` or `^(a|b)$`, without their anchors. */
export function getAlternatives(pattern: string): string[] {
  if (/^[\w|]+$/.test(pattern)) return pattern.split('|').filter(Boolean);
  // Tool names are lower case, so (?i) selects the same tools as the pattern in lower case.
  if (/^\(\?i\)[\w|()^$.*]+$/.test(pattern)) return getAlternatives(pattern.slice(4).toLowerCase());
  const inner = /^\^?\((?:\?:)?([^()]*)\)\$?$/.exec(pattern)?.[1] ?? pattern;
  const parts = [''];
  let depth = 0;
  for (const [token] of inner.matchAll(/\\.?|\[[^\]]{0,200}\]|./gs)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (token === '|' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.replace(/^\^|(?<!\\)\$$/g, '')).filter(Boolean);
}

/** Whether an alternative may be about tools of an MCP server, whose names we can't know. */
export function mayNameMcpTool(alternative: string): boolean {
  if (
    compileWholeMatch(alternative).error !== null ||
    /^mcp_*$|^mcp(_[\w-]*)?_\*$|^mcp__/.test(alternative)
  )
    return false;
  const [, choices, rest = ''] = LEADING_CHOICE.exec(alternative) ?? [];
  if (choices !== undefined) {
    const starts = alternative.startsWith('[') ? choices.split('') : choices.split('|');
    return starts.some((start) => start === '' || mayNameMcpTool(start + rest));
  }
  const literal = /^[\w:/ -]*?(?=.[?*{]|[^\w:/ -]|$)/.exec(alternative)?.[0] ?? '';
  return (
    literal.startsWith(MCP_PREFIX) || (literal !== alternative && MCP_PREFIX.startsWith(literal))
  );
}

export function createMatcherFix({ node }: ParsedMatcher, text: string): Fix {
  const content = JSON.stringify(text);
  return createQuickFix(`Change to ${truncate(content, 120)}`, replaceWith(node, content));
}
