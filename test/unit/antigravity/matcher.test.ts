import fc from 'fast-check';
import { RE2JS } from 're2js';
import { expect, test } from 'vitest';
import { compileWholeMatch } from '../../../src/engine/systems/antigravity/matcher';

function compileWithEngine(pattern: string) {
  try {
    return RE2JS.compile(pattern);
  } catch {
    return null;
  }
}

test('a matcher that skips the regex engine selects what the engine would', () => {
  const piece = fc.constantFrom('a', 'a', 'b', '_', '-', '.*', '.*', '|', '^', '$', '(', ')', '*');
  const wrapper = fc.constantFrom(['', ''], ['(', ')'], ['^(', ')$'], ['^(?:', ')']);
  const patterns = fc
    .tuple(wrapper, fc.string({ unit: piece, maxLength: 6 }))
    .map(([[open, close], body]) => open + body + close);
  const tools = ['', 'a', 'b', 'aa', 'ab', 'ba', 'a_', 'aba', 'a-b', 'a\nb', 'a\n', 'a\rb', 'aé'];

  fc.assert(
    fc.property(patterns, (pattern) => {
      const [ours, engine] = [compileWholeMatch(pattern), compileWithEngine(pattern)];
      expect(ours.error === null).toBe(engine !== null);
      expect(tools.filter(ours.matches)).toEqual(tools.filter((tool) => engine?.matches(tool)));
    }),
    { numRuns: 3000 },
  );
});
