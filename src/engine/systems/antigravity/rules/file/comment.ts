import { replaceWith } from '../../../../check/rules/rule';
import { truncate } from '../../../../text/format';
import { getSourceText } from '../../../../text/json-document';
import { getEnd, type Span } from '../../../../text/span';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const comment = createLoadRule(
  {
    name: 'comment',
    summary: 'A comment',
    doc: 'The file is strict JSON. `--fix` removes the comment, and lists its text. To keep the text, put it in a `"description"` key inside the hook, which Antigravity ignores.',
    example: createExample(
      '{\n  // Rings when the agent is done\n  "notify": { "Stop": [{ "command": "true" }] }\n}\n',
    ),
  },
  ({ file: { text } }) =>
    ({ span }) => [
      {
        title: `Remove the comment ${truncate(getSourceText(span, text).replace(/\s+/g, ' '), 80)}`,
        isSafe: true,
        edits: [replaceWith(includeWhitespace(text, span), '')],
      },
    ],
);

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
