import { MCP_PREFIX } from '../facts/tools';

const MAX_NAMES = 32;
const INNERMOST_GROUP = /\((?:\?[a-zA-Z]*:|\?P?<\w+>)?([^()]*)\)(?:[*+?]|\{[\d,]+\})?/;
const WILDCARD = /(\.|\\[wSd]|\[[^\]]+\])([*+?]\??|\{[\d,]+\})?/g;

/** Guesses names of MCP tools from a matcher's text. The caller tests them against the matcher. */
export function guessMcpToolNames(matcher: string): string[] {
  const bare = matcher.replace(/\(\?[a-zA-Z]+\)|(?<!\[)\^|\$|\\[Azb]/g, '');
  const examples = listAlternatives(bare).map(fillWildcards);
  const names = examples.map((name) => (name.startsWith(MCP_PREFIX) ? name : MCP_PREFIX + name));
  return [...new Set(names)].filter((name) => /^[\w.-]+$/.test(name));
}

function listAlternatives(pattern: string): string[] {
  let alternatives = [pattern];
  for (let groups = 0; groups < MAX_NAMES; groups++) {
    alternatives = alternatives.flatMap(expandGroup).slice(0, MAX_NAMES);
  }
  return alternatives.flatMap((alternative) => alternative.split('|')).slice(0, MAX_NAMES);
}

function expandGroup(alternative: string): string[] {
  const group = INNERMOST_GROUP.exec(alternative);
  if (!group) return [alternative];
  const [before, after] = [
    alternative.slice(0, group.index),
    alternative.slice(group.index + group[0].length),
  ];
  return (group[1] ?? '').split('|').map((choice) => before + choice + after);
}

function fillWildcards(alternative: string): string {
  const filled = alternative.replace(WILDCARD, (whole, kind: string, amount = '', at: number) => {
    if (alternative[at - 1] === '\\') return whole;
    const isDigit = /^(\\d|\[(\\d|0-9)\])$/.test(kind);
    const one = isDigit ? '1' : (/^\[([\w-])/.exec(kind)?.[1] ?? 'x');
    if (/^[xa][*+]/.test(one + amount)) return 'sample';
    return one.repeat(Math.min(Number(/\d+/.exec(amount)?.[0] ?? 1), MAX_NAMES));
  });
  return filled.replace(/[\\?*+]/g, '');
}
