import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CompletionItemKind } from 'vscode-languageserver';
import { adaptCompletion, adaptHover, expandSnippet } from '../../../src/server/client-support';
import {
  escapeMarkdown,
  formatCode,
  formatFileLink,
  toPlainText,
} from '../../../src/server/markdown';

test.each([
  ['"command": "$1"$0', '"command": ""'],
  ['{"timeout": ${1:30}, "a": {${2}}}', '{"timeout": 30, "a": {}}'],
  ['${1:a ${2:b} \\} c}}', 'a b } c}'],
  ['${1|true,false|}', 'true'],
  ['\\$1 \\\\n', '$1 \\n'],
])('the snippet %s as plain text', (snippet, text) => {
  expect(expandSnippet(snippet)).toBe(text);
});

test("a user's text survives the removal of Markdown", () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a`*_[]()\\'), minLength: 1 });
  fc.assert(
    fc.property(texts, (text) => {
      const link = formatFileLink(formatCode(text), `/${text}`);
      const markdown = `**Runs** ${link} *with* ${formatCode(text)}: ${escapeMarkdown(text)}`;
      expect(toPlainText(markdown)).toBe(`Runs ${text} with ${text}: ${text}`);
    }),
  );
});

test("the JSON service's hover, a list of Markdown strings, becomes plain text", () => {
  expect(adaptHover({ contents: ['In **seconds**\\.'] }, {}).contents).toEqual({
    kind: 'plaintext',
    value: 'In seconds.',
  });
});

test('a newer kind of completion goes only to an editor that lists its kinds', () => {
  const item = { label: 'hooks/', kind: CompletionItemKind.Folder };
  const completion = { completionItemKind: { valueSet: [item.kind] } };
  expect(adaptCompletion(item, { textDocument: { completion } })).toEqual(item);
  expect(adaptCompletion(item, {})).toEqual({ label: 'hooks/' });
});
