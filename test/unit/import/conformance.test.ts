// Holds imported hooks to the saved answers of the real Claude Code, Gemini CLI and Codex.

import { describe, expect, test } from 'vitest';
import { AGENT_IDS, AGENTS } from '../../../src/engine/agents/agents';
import { askBridgeAboutReplies, replayReplyCase } from '../../conformance/agents/bridge-answers';
import {
  compareConditions,
  compareInput,
  compareMatchers,
  getExpectedAnswer,
} from '../../conformance/agents/compare';
import { listReplyCases } from '../../conformance/agents/reply-cases';
import { readFixture } from '../../conformance/support/fixtures';

const read = <Answer>(name: string) => readFixture<Answer>(name).answers;

describe.each(AGENT_IDS)('as in %s', (agent) => {
  const real = read<string>(`${agent}-replies`);
  const cases = listReplyCases(agent);

  test('each reply has the same outcome, and the model is told the same', async () => {
    const ours = await askBridgeAboutReplies(agent, cases);
    expect(ours.map(({ name, answer }) => `${name} -> ${answer}`)).toEqual(
      Object.entries(real).map(([name, answer]) => `${name} -> ${getExpectedAnswer(name, answer)}`),
    );
  });

  test('a replay warns of each denial that the agent ignores, and of no other reply', async () => {
    const ours = await askBridgeAboutReplies(
      agent,
      cases.filter(
        ({ canonicalEvent, onFailure }) => canonicalEvent === 'before-tool' && !onFailure,
      ),
    );
    const ignored = ours.filter(
      ({ name }) => /block|deny|exit 2|halt/i.test(name) && real[name]!.startsWith('runs'),
    );
    const warns = ({ warnings }: (typeof ours)[number]) =>
      warnings.join().includes(AGENTS[agent].title);
    expect(ignored.length).toBeGreaterThan(10);
    expect(ignored.filter((one) => !warns(one)).map(({ name }) => name)).toEqual([]);
    const working = ours.filter(({ name }) =>
      /: (silence|text|\{\}|block|exit 2 with stderr)$/.test(name),
    );
    expect(working.flatMap(({ warnings }) => warnings)).toEqual([]);
  });

  test.each([
    /^(PreToolUse|BeforeTool): exit 3 with stderr$/,
    /^(PreToolUse|BeforeTool): halt with no reason$/,
    /^SessionStart: halt$/,
  ])('the installed bridge agrees on %s', async (pattern) => {
    const one = cases.find(({ name }) => pattern.test(name))!;
    expect(await replayReplyCase(agent, one)).toBe(real[one.name]);
  });

  test('a script gets the same input', () => compareInput(agent, read(`${agent}-input`)));

  test('a matcher selects the same calls', () => compareMatchers(agent, read(`${agent}-matchers`)));
});

test('an "if" selects the same calls as in claude', () =>
  compareConditions(read('claude-conditions')));
