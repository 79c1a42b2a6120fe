import type { Tree } from '@lezer/common';
import type { PyNode } from './syntax';

export type PythonParser = (text: string) => PyNode;

const STRING = /("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\\r?[^]|[^\\\n])*?\2/;
const FIRST_WORD = /^(?!(?:else|elif|except|finally)\b)(?:@|[\p{L}_][\p{L}\p{N}_]*(?=[^"']))/u;
const TOKENS = new RegExp(
  [STRING.source, '#.*', '\\\\\\r?\\n[\\w@]*', '[()[\\]{}]', `(?<word>${FIRST_WORD.source})`].join(
    '|',
  ),
  'gmu',
);
const OPENS_DEFINITION = /^(?:@|def|class|async)$/;

/**
 * The parser fails on a half-typed line, and on some valid Python too. Its error recovery can then
 * separate later functions from their decorators, so such a file is parsed one statement at a time.
 */
export async function loadParser(): Promise<PythonParser> {
  const [{ parser }, lezer] = await Promise.all([import('@lezer/python'), import('@lezer/common')]);
  return (text) => {
    const whole = parser.parse(text);
    if (!hasError(whole)) return whole.topNode;
    const starts = findStatementStarts(text);
    const parts = starts.map((start, at) => parser.parse(text.slice(start, starts[at + 1])));
    const children = parts.flatMap((part) => part.children);
    const positions = starts.flatMap(
      (start, at) => parts[at]?.positions.map((it) => start + it) ?? [],
    );
    return new lezer.Tree(whole.type, children, positions, text.length).balance().topNode;
  };
}

function hasError(tree: Tree): boolean {
  const cursor = tree.cursor();
  while (cursor.next()) if (cursor.type.isError) return true;
  return false;
}

/** The offsets of top-level statements. A definition starts one even after an unclosed bracket. */
function findStatementStarts(text: string): number[] {
  const starts = new Set([0]);
  let depth = 0;
  let isDecorated = false;
  for (const { 0: token, index, groups } of text.matchAll(TOKENS)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(depth - 1, 0);
    else if (groups?.word && (depth === 0 || OPENS_DEFINITION.test(token))) {
      if (!isDecorated) starts.add(index);
      [depth, isDecorated] = [0, token === '@'];
    }
  }
  return [...starts];
}
