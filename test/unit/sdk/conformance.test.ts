import { describe, expect, it } from 'vitest';
import { applyTextEdits } from '../../../src/engine/index';
import { readFixture } from '../../conformance/support/fixtures';
import { replayAgent, SDK_AGENTS, type SdkAnswer } from '../../conformance/support/sdk-cases';
import { checkSource, SDK_SOURCES } from '../../conformance/support/sdk-sources';
import { py, PYTHON, SKIPS_SDK } from '../../support/python';

describe.skipIf(SKIPS_SDK)("a replay gives the real harness's saved answers", () => {
  it.each(Object.keys(SDK_AGENTS))('for the agent with %s', async (agent) => {
    const saved = Object.entries(readFixture<SdkAnswer>('sdk-replay').answers);
    expect(await replayAgent(agent, PYTHON)).toEqual(
      Object.fromEntries(saved.filter(([name]) => name.startsWith(`${agent}: `))),
    );
  });
});

it('reports an error for exactly the files that failed on the real package', async () => {
  const { answers } = readFixture<string | null>('sdk-check');
  expect(Object.keys(answers)).toEqual(SDK_SOURCES);
  for (const source of SDK_SOURCES) {
    expect.soft((await checkSource(source)).length > 0, source).toBe(answers[source] !== null);
  }
});

it('corrects pre_tool_call to the decorator that can deny, not to the nearest spelling', async () => {
  const code = (name: string) => `@hooks.${name}\ndef guard(call): ...`;
  const findings = await checkSource(code('pre_tool_call'));
  expect(findings).toMatchObject([{ rule: 'sdk-unknown-name', line: 2 }]);
  expect(applyTextEdits(py(code('pre_tool_call')), findings[0]!.fixes[0]!.edits)).toBe(
    py(code('pre_tool_call_decide')),
  );
});
