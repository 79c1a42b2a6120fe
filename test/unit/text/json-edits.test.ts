import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyTextEdits, parseJsonDocument, type JsonValue } from '../../../src/engine/index';
import { insertItem, insertProperty, removeMember } from '../../../src/engine/text/json-edits';

const rootOf = (text: string) => parseJsonDocument(text).root!;
const values = fc
  .jsonValue({ maxDepth: 2 })
  .map((value) => JSON.parse(JSON.stringify(value)) as JsonValue);
const saved = (value: fc.Arbitrary<unknown>) =>
  fc
    .tuple(
      value,
      fc.constantFrom('', '  ', '\t', '    '),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\n'),
    )
    .map(([content, indent, eol, end]) =>
      (JSON.stringify(content, null, indent) + end).replaceAll('\n', eol),
    );

test('a property that is inserted and removed leaves every byte as it was', () => {
  const objects = saved(fc.dictionary(fc.string({ maxLength: 4 }), values));
  fc.assert(
    fc.property(objects, values, fc.nat(5), (text, value, index) => {
      const key = 'a "new" key';
      const edited = applyTextEdits(text, [insertProperty(text, rootOf(text), key, value, index)]);
      expect(JSON.parse(edited)).toEqual({ ...JSON.parse(text), [key]: value });
      const added = rootOf(edited).children!.find((child) => child.children![0]!.value === key)!;
      expect(applyTextEdits(edited, [removeMember(added)])).toBe(text);
    }),
  );
});

test("an inserted item lands at its index, in the file's own line ends", () => {
  fc.assert(
    fc.property(saved(fc.array(values)), values, fc.nat(5), (text, value, index) => {
      const edited = applyTextEdits(text, [insertItem(text, rootOf(text), value, index)]);
      expect(JSON.parse(edited)).toEqual(JSON.parse(text).toSpliced(index, 0, value));
      if (text.includes('\r\n')) expect(edited).not.toMatch(/(?<!\r)\n/);
    }),
  );
});
