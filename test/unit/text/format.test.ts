import { expect, test } from 'vitest';
import { findClosest } from '../../../src/engine/text/format';

test.each([
  ['Sotp', 'Stop'],
  ['tpye', 'type'],
  ['STOP', 'Stop'],
  ['PreTolUse', 'PreToolUse'],
  ['Spot', null],
  ['Sits', null],
  ['', null],
])('%j is taken for %j', (word, meant) => {
  expect(findClosest(word, ['PreToolUse', 'Stop', 'type'])).toBe(meant);
});
