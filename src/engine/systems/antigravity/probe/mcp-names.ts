import { MCP_PREFIX } from '../facts/tools';

const MOST_NAMES = 32;
const INNERMOST_GROUP = /\((?:\?[a-zA-Z]*:|\?P?<\w+>)?([^()]*)\)(?:[*+?]|\{[\d,]+\})?/;
const WILDCARD = /(\.|\\[wSd]|\[[^\]]+\])([*+?]\??|\{[\d,]+\})?/g;

/** Guesses at MCP tools' names from a matcher's text. The caller tries them against the matcher. */
export function mcpNamesFor(matcher: string): string[] {
  const bare = matcher.replace(/\(\?[a-zA-Z]+\)|(?<!\[)\^|\$|\\[Azb]/g, '');
  const spelt = alternativesOf(bare).map(spell);
  const names = spelt.map((name) => (name.startsWith(MCP_PREFIX) ? name : MCP_PREFIX + name));
  return [...new Set(names)].filter((name) => /^[\w.-]+$/.test(name));
}

function alternativesOf(pattern: string): string[] {
  let forms = [pattern];
  for (let groups = 0; groups < MOST_NAMES; groups++) {
    forms = forms.flatMap(openGroup).slice(0, MOST_NAMES);
  }
  return forms.flatMap((form) => form.split('|')).slice(0, MOST_NAMES);
}

function openGroup(form: string): string[] {
  const group = INNERMOST_GROUP.exec(form);
  if (!group) return [form];
  const [before, after] = [form.slice(0, group.index), form.slice(group.index + group[0].length)];
  return (group[1] ?? '').split('|').map((choice) => before + choice + after);
}

function spell(form: string): string {
  const filled = form.replace(WILDCARD, (whole, kind: string, amount = '', at: number) => {
    if (form[at - 1] === '\\') return whole;
    const isDigit = /^(\\d|\[(\\d|0-9)\])$/.test(kind);
    const one = isDigit ? '1' : (/^\[([\w-])/.exec(kind)?.[1] ?? 'x');
    if (/^[xa][*+]/.test(one + amount)) return 'sample';
    return one.repeat(Math.min(Number(/\d+/.exec(amount)?.[0] ?? 1), MOST_NAMES));
  });
  return filled.replace(/[\\?*+]/g, '');
}
