import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { AGENT_IDS, AGENTS, getToolEvent, type AgentId } from '../../../src/engine/agents/agents';
import { applyTextEdits, createContext } from '../../../src/engine/index';
import { isRegistered, register, unregister } from '../../../src/engine/manage/agent-settings';

const CONTEXT = createContext({ workspaces: ['/no-project'], home: '/no-home' });
const getGuard = (name = 'guard') => ({
  runtime: '/no-project/.agents/hooks/hookbench-guard.cjs',
  policy: `/no-project/.agents/hooks/${name}.json`,
});
const getSettings = (agent: AgentId) => ({
  agent,
  base: '/no-project',
  path: `/no-project/${AGENTS[agent].settingsFiles[0]}`,
});
const add = (text: string, agent: AgentId, name?: string) =>
  applyTextEdits(text, register(text, getSettings(agent), getGuard(name), CONTEXT));
const remove = (text: string, agent: AgentId, name?: string) =>
  unregister(text, getSettings(agent), getGuard(name).policy);

test('adding only inserts text, adding again does nothing, and removing gives every byte back', () => {
  const groups = fc.array(
    fc.record({ matcher: fc.string(), hooks: fc.constant([{ command: 'true' }]) }),
    { minLength: 1, maxLength: 2 },
  );
  const events = fc.dictionary(fc.constantFrom('PreToolUse', 'BeforeTool', 'Stop'), groups, {
    minKeys: 1,
  });
  const value = fc.record(
    { hooks: events, model: fc.jsonValue({ maxDepth: 2 }), env: fc.constant({}) },
    { requiredKeys: ['env'] },
  );
  const layout = fc.tuple(
    fc.constantFrom('', '  ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\n', '\n\n'),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...AGENT_IDS),
      value,
      layout,
      (agent, settings, [indent, eol, end]) => {
        const before = (JSON.stringify(settings, null, indent) + end).replaceAll('\n', eol);
        expect(register(before, getSettings(agent), getGuard(), CONTEXT)).toMatchObject([
          { length: 0 },
        ]);
        const after = add(before, agent);
        const [handler] = JSON.parse(after).hooks[getToolEvent(AGENTS[agent])].at(-1).hooks;
        expect(handler.command).toMatch(new RegExp(`guard.json" --agent ${agent}$`));
        expect(add(after, agent)).toBe(after);
        expect(remove(after, agent)).toBe(before);
      },
    ),
    { seed: 18, numRuns: 200 },
  );
});

test.each([
  '// Ours\n{\n  "theme": "dark" // For now\n}\n',
  '{\n  // Nothing yet\n}\n',
  '{\n  "hooks": {\n    /* None, yet */\n  }\n}\n',
])("Gemini CLI's comments stay: %j", (before) => {
  expect(remove(add(before, 'gemini'), 'gemini')).toBe(before);
});

test('what the user added beside the guard stays', () => {
  const text = add('{\n  "theme": "dark"\n}\n', 'gemini').replace(
    /\n\}\n$/,
    ', // Mine, too\n  "ui": {}\n}\n',
  );
  const left = remove(text, 'gemini')!;
  const errors: [] = [];
  expect([parse(left, errors), errors]).toEqual([{ theme: 'dark', ui: {} }, []]);
  expect(left).toContain('// Mine, too');
});

test.each(['{}\n', '', ' \r\n'])(
  'nothing is left of a file that holds only the guard: %j',
  (text) => {
    expect(remove(add(text, 'codex'), 'codex')).toBeNull();
  },
);

test("one guard's removal leaves another whose name ends the same", () => {
  const both = add(add('{}', 'claude', 'my-guard'), 'claude');
  const left = remove(both, 'claude')!;
  const has = (name: string) => isRegistered(left, getSettings('claude'), getGuard(name).policy);
  expect([has('guard'), has('my-guard')]).toEqual([false, true]);
});

test.each([
  ['{\n"a": 1,\n}', 'has a trailing comma on line 2'],
  ['{} // Mine', 'has a comment on line 1'],
  ['[]', 'is not a JSON object'],
  ['{"hooks": []}', 'has an array for "hooks"'],
  ['{"hooks": {"PreToolUse": {}}}', 'has an object for "PreToolUse"'],
])('refuses %j', (text, problem) => {
  expect(() => add(text, 'claude')).toThrow(`.claude/settings.json ${problem}`);
});
