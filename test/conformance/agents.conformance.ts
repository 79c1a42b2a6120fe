import { describe, expect, test } from 'vitest';
import { AGENT_IDS } from '../../src/engine/agents/agents';
import { replayReplyCase } from './agents/bridge-answers';
import {
  CONDITION_CALLS,
  CONDITION_CASES,
  listToolCalls,
  MATCHER_CASES,
  START_MATCHER_CASES,
} from './agents/call-cases';
import {
  compareConditions,
  compareInput,
  compareMatchers,
  getExpectedAnswer,
} from './agents/compare';
import {
  askAgentAboutInput,
  askAgentAboutSelectors,
  askAgentAboutStart,
} from './agents/real-calls';
import { askAgentAboutReplies } from './agents/real-replies';
import { listReplyCases } from './agents/reply-cases';
import { checkFixture } from './support/check-fixture';
import { readFixture } from './support/fixtures';
import { installProgram } from './support/programs';

describe.each(AGENT_IDS)('%s', (agent) => {
  test('input', async () => {
    const program = await installProgram(agent);
    const answers = await askAgentAboutInput(program);
    checkFixture(`${agent}-input`, program, "A script's stdin, for each event and tool", answers);
    await compareInput(agent, answers);
  });

  test('matchers', async () => {
    const program = await installProgram(agent);
    const answers = {
      ...(await askAgentAboutSelectors(program, MATCHER_CASES, listToolCalls(agent))),
      ...(await askAgentAboutStart(program, START_MATCHER_CASES)),
    };
    const compared = 'Which calls a matcher selects, and how often a repeated command runs';
    checkFixture(`${agent}-matchers`, program, compared, answers);
    await compareMatchers(agent, answers);
  });

  test('replies', async () => {
    const program = await installProgram(agent);
    const answers = await askAgentAboutReplies(program, listReplyCases(agent));
    const compared = 'What comes of each exit status and reply, and what the model is told';
    checkFixture(`${agent}-replies`, program, compared, answers);
  });

  // The test above has held the saved answers to the program.
  test('replies through the installed bridge', async () => {
    const { answers } = readFixture<string>(`${agent}-replies`);
    for (const one of listReplyCases(agent)) {
      const expected = getExpectedAnswer(one.name, answers[one.name]);
      expect.soft(await replayReplyCase(agent, one), one.name).toBe(expected);
    }
  });
});

test('claude conditions', async () => {
  const program = await installProgram('claude');
  const answers = await askAgentAboutSelectors(program, CONDITION_CASES, CONDITION_CALLS);
  checkFixture('claude-conditions', program, 'Which calls an `if` selects', answers);
  await compareConditions(answers);
});
