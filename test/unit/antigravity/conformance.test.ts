// Holds Hookbench to the answers that "npm run test:conformance" saved.
import { expect, test } from 'vitest';
import { listFixtures, readFixture } from '../../conformance/support/fixtures';
import { getMatcherCases, getReplyCases } from '../../conformance/support/go-cases';
import { getHookFileCases } from '../../conformance/support/hook-file-cases';
import {
  answerEach,
  decodeReply,
  findLoadDifferences,
  matchToolNames,
} from '../../conformance/support/our-answers';
import { PROGRAMS } from '../../conformance/support/programs';

test.each(listFixtures())('the answers in %s are from the pinned version', (name) => {
  const { program, programVersion } = readFixture(name);
  expect(programVersion).toBe(PROGRAMS[program].version);
});

test("a hooks file loads exactly when Google's parser loaded it", async () => {
  const [cases, { answers }] = [getHookFileCases(), readFixture<boolean>('parser')];
  expect(new Set(cases.keys())).toEqual(new Set(Object.keys(answers)));
  expect(await findLoadDifferences(cases, answers)).toEqual([]);
});

test("a matcher selects what Go's regexp did", () => {
  expect(answerEach(getMatcherCases(), matchToolNames)).toEqual(readFixture('go-regexp').answers);
});

test('a reply is decoded as protojson did', () => {
  expect(answerEach(getReplyCases(), decodeReply)).toEqual(readFixture('go-protojson').answers);
});
