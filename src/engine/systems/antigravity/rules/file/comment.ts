import { createFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { truncate } from '../../../../text/format';
import { getSourceText } from '../../../../text/json-document';
import { getEnd, type Span, type TextEdit } from '../../../../text/span';
import type { AgyFile } from '../../model';
import { joinSpans } from '../restructure';
import { createExample, type FileRule } from '../rule';
import { createLoadRule } from './load-rule';

export const comment: FileRule = createLoadRule(
  {
    name: 'comment',
    summary: 'A comment',
    doc: 'The file is strict JSON. `--fix` removes the comment, and lists its text. Removing a commented-out hook or command is a quick fix. To keep the text, put it in a `"description"` key inside the hook, which Antigravity ignores.',
    example: createExample(
      '{\n  // Rings when the agent is done\n  "notify": { "Stop": [{ "command": "true" }] }\n}\n',
    ),
  },
  ({ file }) => {
    const fixes = new Map<number, Fix>();
    for (const block of getCommentBlocks(file)) {
      const isCode = block.some((span) => isCommentedOut(getSourceText(span, file.text)));
      const whole = isCode ? createRemoval(file.text, block.reduce(joinSpans), LOSES_CODE) : null;
      for (const span of block) fixes.set(span.offset, whole ?? createRemoval(file.text, span));
    }
    return ({ span }) => [fixes.get(span.offset) ?? []].flat();
  },
);

const LOSES_CODE = 'It looks like a commented-out hook or setting, which will be lost.';

/** Signs that a line is a piece of JSON or a command, rather than prose. */
const CODE_SIGNS = [
  /"\s*:|:\s*[{[]|^["{}[\]]|[{}[\]],?$/,
  /^(\w+:\s*)?["']?((\.{0,2}|~)\/\w|(sh|bash|node|npx|python3?|uv|pwsh) )/,
  /^(\w+:\s*)?["']?[\w/-]+\.(sh|py|[cm]?[jt]s|ps1|cmd)["']?,?$/,
];

export function isCommentedOut(comment: string): boolean {
  return comment
    .replace(/\*\/$/, '')
    .split('\n')
    .map((line) => line.replace(/^\s*(\/\/+|\/?\*+|#+)/, '').trim())
    .some((line) => CODE_SIGNS.some((sign) => sign.test(line)));
}

function getComments({ loadErrors }: AgyFile): Span[] {
  return loadErrors.filter(({ rule }) => rule === comment.name).map(({ span }) => span);
}

/** Comments on adjacent lines belong together, like the lines of one commented-out hook. */
function getCommentBlocks(file: AgyFile): Span[][] {
  const blocks: Span[][] = [];
  for (const span of getComments(file)) {
    const previous = blocks.at(-1)?.at(-1);
    const gap = previous && file.text.slice(getEnd(previous), span.offset);
    if (gap !== undefined && /^[ \t\r]*\n[ \t]*$/.test(gap)) blocks.at(-1)?.push(span);
    else blocks.push([span]);
  }
  return blocks;
}

function createRemoval(text: string, span: Span, consequence?: string): Fix {
  const source = getSourceText(span, text);
  return createFix(
    `Remove the comment ${truncate(source.replace(/\s+/g, ' '), consequence ? 40 : 80)}`,
    consequence,
    replaceWith(includeWhitespace(text, span), ''),
  );
}

/** Returns a function that holds back another rule's fix if it would delete a comment on the way. */
export function createCommentGuard(file: AgyFile): (fix: Fix) => Fix {
  const starts = new Uint8Array(file.text.length);
  for (const { offset } of getComments(file)) starts[offset] = 1;
  const countOpeners = (text: string): number => text.split(/\/[/*]/).length;
  const losesComment = (edit: TextEdit): boolean =>
    starts.subarray(edit.offset, getEnd(edit)).includes(1) &&
    countOpeners(edit.content) < countOpeners(getSourceText(edit, file.text));
  return (fix) =>
    !fix.consequence && fix.edits.some(losesComment)
      ? { ...fix, isSafe: false, consequence: 'A comment will be lost with it.' }
      : fix;
}

/**
 * Extends a comment's span over the spaces around it, or over its line if nothing else is on it.
 */
function includeWhitespace(text: string, span: Span): Span {
  const isBlank = (at: number): boolean => text[at] === ' ' || text[at] === '\t';
  let [from, to] = [span.offset, getEnd(span)];
  while (isBlank(from - 1)) from--;
  while (isBlank(to)) to++;
  const lineEnd = /^\r?\n|^$/.exec(text.slice(to, to + 2))?.[0];
  if (lineEnd === undefined) return { offset: span.offset, length: to - span.offset };
  const isAlone = from === 0 || text[from - 1] === '\n';
  return { offset: from, length: to - from + (isAlone ? lineEnd.length : 0) };
}
