import { expect, test } from 'vitest';
import { resolveTypedChoice } from '../../../src/extension/typed-choice';

const TOOLS = [['run_command'], ['run_command_later'], ['write_file', 'write_to_file']];

test.each([
  ['run_command', { kind: 'item', item: TOOLS[0] }],
  [' Write_To_File ', { kind: 'item', item: TOOLS[2] }],
  ['later', { kind: 'item', item: TOOLS[1] }],
  ['run', { kind: 'ambiguous', message: 'Tick "run_command" or "run_command_later".' }],
  ['run_.*', { kind: 'text' }],
])('typing %j', (text, expected) => {
  expect(resolveTypedChoice(text, TOOLS, (names) => names)).toEqual(expected);
});
