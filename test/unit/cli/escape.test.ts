import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  escapeCommandMessage,
  escapeCommandProperty,
  escapeLogText,
  escapeMarkdown,
  escapeSarifMessage,
} from '../../../src/cli/formats/escape';

const TEXT = fc.string({ unit: fc.constantFrom(...':#[%0A, \t\r\né', '::', '##[') });

test('a workflow command gives back the text that went in, and a log line is never one', () => {
  fc.assert(
    fc.property(TEXT, (text) => {
      expect(escapeCommandMessage(text)).not.toMatch(/[\r\n]/);
      expect(escapeCommandProperty(text)).not.toMatch(/[\r\n:,]/);
      expect(decodeURIComponent(escapeCommandMessage(text))).toBe(text);
      expect(decodeURIComponent(escapeCommandProperty(text))).toBe(text);
      expect(escapeLogText(text)).not.toMatch(/^\s*::|##\[/m);
      expect(escapeLogText(text).replaceAll('\u200B', '')).toBe(text);
    }),
    { seed: 19 },
  );
});

test.each([
  ['a | `b`\n<img>', 'a \\| \\`b\\`\\\\n\\<img\\>'],
  ['[a](b)', '\\[a\\]\\(b\\)'],
  ['@team #1 https://a', '\\@\u200Bteam \\#\u200B1 https\\:\u200B\\/\\/a'],
])('%j is text in Markdown', (text, escaped) => {
  expect(escapeMarkdown(text)).toBe(escaped);
});

test.each([
  ['Print {"a": [1]}.', 'Print {"a": [1]}.'],
  ['[a](b) {0}', '\\[a\\](b) {{0}}'],
])('%j is text in SARIF', (text, escaped) => {
  expect(escapeSarifMessage(text)).toBe(escaped);
});
