import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Range } from 'vscode-languageserver';
import { getCodeActions } from '../../../src/server/features/code-actions';
import { getCodeLenses } from '../../../src/server/features/code-lens';
import { getCompletions } from '../../../src/server/features/completion';
import { getDefinitions } from '../../../src/server/features/definition';
import { getDiagnostics } from '../../../src/server/features/diagnostics';
import { getHover } from '../../../src/server/features/hover';
import { on } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox, type Sandbox } from '../../support/sandbox';

const SOUND = JSON.stringify({
  a: on('PreToolUse', 'cd .. && sh "g.sh"', { matcher: 'a|b', timeout: 1 }),
  b: on('Stop', './g.sh'),
});
const piece = fc.oneof(
  fc.constantFrom(...'{}[]",:\\\'|/$ \n\r\0\uFEFF😀', '//', '/*', 'null', '\\u0000', '"$schema":'),
  fc.string({ maxLength: 3 }),
);
const damaged = fc
  .array(fc.tuple(fc.nat(SOUND.length), fc.nat(12), piece), { maxLength: 4 })
  .map((cuts) =>
    cuts.reduce((text, [at, gone, put]) => text.slice(0, at) + put + text.slice(at + gone), SOUND),
  );

async function useEveryFeature(box: Sandbox, text: string, offsets: Iterable<number>) {
  const { document, buffer, settings, apply } = await edit(box, text);
  getCodeLenses(document, settings);
  for (const offset of offsets) {
    const position = buffer.positionAt(offset);
    getHover(document, position);
    getDefinitions(document, position, {});
    for (const { textEdit } of getCompletions(document, position, settings).slice(0, 1)) {
      // An editor discards a completion whose range leaves out the cursor.
      const { start, end } = (textEdit as { range: Range }).range;
      expect(buffer.offsetAt(start)).toBeLessThanOrEqual(offset);
      expect(buffer.offsetAt(end)).toBeGreaterThanOrEqual(buffer.offsetAt(position));
    }
  }
  const whole = Range.create(buffer.positionAt(0), buffer.positionAt(text.length));
  const context = { diagnostics: getDiagnostics(document, settings), only: ['quickfix', 'source'] };
  for (const action of await getCodeActions(document, whole, context, settings)) {
    apply(action.edit?.changes?.[buffer.uri] ?? []);
  }
  return context.diagnostics;
}

it('no feature throws at any offset of any text', async () => {
  const box = sandbox({ '.agents/g.sh': '', 'g.sh': '' });
  const texts = fc.oneof({ arbitrary: damaged, weight: 4 }, fc.string({ unit: piece }));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      await useEveryFeature(box, text, Array(text.length + 1).keys());
    }),
    { numRuns: 60 },
  );
});

it.each([
  ['nested too deep', '['.repeat(100_000)],
  ['too large', `{"a": "${'x'.repeat(2 ** 20)}"}`],
])('a buffer that is %s gets one finding, which names the limit', async (_, text) => {
  const found = await useEveryFeature(sandbox(), text, [50_000]);
  expect(found).toMatchObject([{ message: expect.stringContaining("Hookbench's own limit") }]);
});
