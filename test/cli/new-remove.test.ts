import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

test.each(['node', 'python', 'sh'])(
  'a new %s hook has a test that can fail, and goes whole',
  (lang) => {
    const box = sandbox();
    const args = ['--event', 'pretooluse', '--tool', 'read_file', '--lang', lang, '--json'];
    const { script } = hookbench(box, ['new', 'My guard', ...args]).json();
    expect(hookbench(box, ['test', '--json']).json()).toMatchObject({ passed: 1, failed: 0 });

    const name = script.slice(box.workspace.length + 1);
    const text = box.read(name);
    for (const broken of [')(', '']) {
      box.write({ [name]: broken });
      expect(hookbench(box, ['test']).status).toBe(1);
    }

    box.write({ [name]: text });
    expect(hookbench(box, ['remove', 'My guard']).status).toBe(0);
    expect(readdirSync(box.path('.agents'))).toEqual(['hooks.json']);
  },
);

test.each([
  ['already used', ['new', 'a', '--event', 'Stop']],
  ['Did you mean "Stop"?', ['new', 'b', '--event', 'Stap']],
  ['Leave out --tool', ['new', 'b', '--event', 'Stop', '--tool', 'run_command']],
  ['No hook is named "b"', ['remove', 'b']],
  ['No hook is named "a"', ['remove', 'a', '--global']],
])('refuses, and changes nothing: %s', (message, args) => {
  const box = sandbox({ [WORKSPACE_HOOKS]: '{"a": {}}' });
  expect(hookbench(box, args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect([readdirSync(box.path('.agents')), box.read(WORKSPACE_HOOKS)]).toEqual([
    ['hooks.json'],
    '{"a": {}}',
  ]);
});

test('remove takes the hook that wins, and says that the hidden one starts', () => {
  const box = sandbox();
  hookbench(box, ['add', 'steer', '--global']);
  hookbench(box, ['add', 'steer']);
  expect(hookbench(box, ['remove', 'steer']).stdout).toContain('will start running here');
  expect(box.read(GLOBAL_HOOKS)).toContain('steer');
  expect(readdirSync(box.path('~/.gemini/config/hook-tests'))).toEqual(['steer.json']);
});

test('a hook for a tool that the agent never calls gets a warning, and no test that passes', () => {
  const args = ['new', 'a', '--event', 'PreToolUse', '--tool', 'Bash', '--json'];
  expect(hookbench(sandbox(), args).json()).toMatchObject({
    tests: null,
    warnings: [expect.stringContaining('never runs')],
  });
});
