import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';
import { checkFixture } from './support/check-fixture';
import { getMatcherCases, getReplyCases, TOOL_NAMES } from './support/go-cases';
import { runOffline } from './support/offline';
import { answerEach, decodeReply, matchToolNames } from './support/our-answers';
import { installProgram, runGo, type InstalledProgram } from './support/programs';

async function askGo({ folder }: InstalledProgram, source: string, input: object) {
  const { home, path } = sandbox();
  runGo(folder, 'build', '-o', path('driver'), join(__dirname, 'support/go', source));
  const output = await runOffline([path('driver')], { home, input: JSON.stringify(input) });
  return JSON.parse(output) as unknown[];
}

test("a matcher selects what Go's regexp does", async () => {
  const program = await installProgram('go');
  const patterns = getMatcherCases();
  const results = await askGo(program, 'regexp.go', { patterns, names: TOOL_NAMES });
  const answers = answerEach(patterns, (_, index) => results[index]);
  const compared = 'Whether a matcher is valid for `regexp`, and which names it selects';
  checkFixture('go-regexp', program, compared, answers);
  expect(answerEach(patterns, matchToolNames)).toEqual(answers);
});

test('a reply is decoded as protojson does', async () => {
  const program = await installProgram('protobuf');
  const replies = getReplyCases();
  const results = await askGo(program, 'protojson.go', replies);
  const answers = answerEach(replies, (_, index) => results[index]);
  checkFixture('go-protojson', program, 'What `protojson` makes of a `PreToolUse` reply', answers);
  expect(answerEach(replies, decodeReply)).toEqual(answers);
});
