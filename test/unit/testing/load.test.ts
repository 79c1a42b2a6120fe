import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadTestFile } from '../../../src/engine/index';
import { parseTests } from '../../../src/engine/testing/parse';
import { sandbox, type Files } from '../../support/sandbox';
import { testFile, TESTS } from './support';

const V1 = readFileSync(join(__dirname, '../../fixtures/hook-tests-v1.json'), 'utf8');
const PASS = { expect: { outcome: 'pass' } };

function load(content: Files[string]) {
  const box = sandbox({ [TESTS]: content });
  return loadTestFile(box.path(TESTS), box.context());
}

it.each<[string, string | Buffer]>([
  ['plain', V1],
  ['with a BOM and CRLF', `\uFEFF${V1.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\uFEFF${V1}`, 'utf16le')],
  ['with the event in lower case', V1.replace('PreToolUse', 'pretooluse')],
])('opens a file of version 1, %s', async (_, content) => {
  expect(await load(content)).toMatchObject({
    error: null,
    tests: [{ name: 'refuses a force push', event: 'PreToolUse', line: 4, column: 5 }],
  });
});

it.each([
  [{ event: 'Stop' }, 'antigravity', 'Stop'],
  [{ event: 'STOP' }, 'antigravity', 'Stop'],
  [{ event: 'stop' }, 'sdk', 'stop'],
  [{ event: 'pre_teammate_add' }, 'goldengoose', 'pre_teammate_add'],
  [{ event: 'Stop', system: 'sdk' }, 'sdk', 'stop'],
  [{ event: 'stop', system: 'antigravity' }, 'antigravity', 'Stop'],
])('takes %j for an event of %s', async (given, system, event) => {
  expect((await load(testFile({ ...given, ...PASS }))).tests).toMatchObject([{ system, event }]);
});

it.each<[Files[string], string, number]>([
  ['', 'A test file must be an object', 1],
  ['{"version": 1,\n"tests": [],}', 'a trailing comma', 2],
  ['{"version": 1, "tests": [],\n"tests": []}', '"tests" appears twice', 2],
  [{ version: 2, suites: [] }, 'format version 2', 2],
  [{ version: '1', tests: [] }, 'must be 1. Remove the quotes.', 2],
  [{ tests: [] }, '"version" is missing', 1],
  [{ version: 1, tests: [3] }, 'Each of "tests" must be an object, not a number', 4],
  [testFile({ expect: {} }), 'expects nothing', 7],
  [testFile({ expect: { ran: [], args: {}, reasonContains: '' } }), 'expects nothing', 7],
  [testFile({}), '"expect" is missing', 4],
  [testFile({ expects: {} }), '"expects" is not a known key. Did you mean "expect"?', 7],
  [testFile({ expect: { decision: 'deny' } }), 'The keys here are outcome,', 8],
  [testFile({ expect: { outcome: 'denny' } }), 'Did you mean "deny"?', 8],
  [testFile({ expect: { ran: 'guard' } }), '"ran" must be an array, not a string', 8],
  [testFile({ name: '', ...PASS }), '"name" must not be empty', 5],
  [testFile({ event: 'PreToolUs', ...PASS }), 'Did you mean "PreToolUse"?', 6],
  [testFile({ system: 'antigravty', ...PASS }), 'Did you mean "antigravity"?', 7],
  [{ version: 1 }, '"tests" is missing', 1],
  [{ version: 1, commands: { denny: [] } }, 'Did you mean "deny"?', 4],
  [{ version: 1, commands: { deny: 'ls' } }, '"deny" must be an array', 4],
  [{ version: 1, commands: { deny: [' '] } }, 'Each of "deny" must not be empty', 5],
  [testFile({ expect: { outcome: [] } }), '"outcome" must not be empty', 8],
  [testFile({ expect: { outcome: ['ask', 'denny'] } }), 'Did you mean "deny"?', 10],
  [testFile({ before: [{ event: 'Stopp' }], ...PASS }), 'Did you mean "Stop"?', 9],
  [testFile({ before: [{ event: 'Stop', paylod: {} }], ...PASS }), 'Did you mean "payload"?', 10],
  ['['.repeat(300), "Hookbench's own limit", 1],
])('refuses %j', async (content, words, line) => {
  const { error, tests } = await load(content);
  expect(error?.message).toContain(words);
  expect([error?.line, tests]).toEqual([line, []]);
});

it('returns a test or an error with a position, for any value of any key', () => {
  const key = fc.constantFrom(
    'name',
    'event',
    'system',
    'payload',
    'expect',
    'before',
    '__proto__',
  );
  fc.assert(
    fc.property(key, fc.jsonValue(), (name, value) => {
      const { tests, error } = parseTests(JSON.stringify(testFile({ ...PASS, [name]: value })));
      expect(tests.length).toBe(error ? 0 : 1);
      expect(error?.message ?? '').not.toMatch(/undefined|\n/);
    }),
  );
});
