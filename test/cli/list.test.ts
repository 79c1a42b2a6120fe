import { describe, expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const FILES = {
  [WORKSPACE_HOOKS]: {
    guard: on('PreToolUse', 'node g.js', { matcher: 'run_command', timeout: 5 }),
  },
  '_agents/hooks.json': { $schema: 'x', lost: on('Stop', 'true') },
  [GLOBAL_HOOKS]: { guard: {}, 'odd\u001B[2J': { enabled: false, ...on('Stop', 'a\nb') } },
};

test('as text', () => {
  expect(hookbench(sandbox(FILES), ['list']).stdout).toBe(`.agents/hooks.json  workspace
  guard  active
    PreToolUse [run_command]  node g.js  (timeout 5 s)

_agents/hooks.json  workspace
  Dropped (line 2, column 3): "$schema" holds a string, but every top-level key must hold a hook.
  lost  dropped
    Stop  true

~/.gemini/config/hooks.json  global
  guard  shadowed  Shadowed by the hook of the same name in .agents/hooks.json.
  odd\\u001b[2J  disabled  Disabled by "enabled": false.
    Stop  a\\nb
`);
});

test('in colour when asked', () => {
  const { stdout } = hookbench(sandbox(FILES), ['list'], { env: { FORCE_COLOR: '1' } });
  expect(stdout).toContain('\u001B[32mactive');
});

test('as JSON, with options before or after the command', () => {
  const box = sandbox(FILES);
  const { version, hooks } = hookbench(box, ['--json', 'list', '--workspace', '.']).json();
  expect(version).toBe(1);
  expect(hooks).toMatchObject([
    {
      name: 'guard',
      system: 'antigravity',
      scope: 'workspace',
      file: box.path(WORKSPACE_HOOKS),
      state: 'active',
      handlers: [
        { event: 'PreToolUse', matcher: 'run_command', command: 'node g.js', timeoutMs: 5000 },
      ],
    },
    { state: 'dropped', handlers: [{ matcher: null, timeoutMs: 30_000 }] },
    { scope: 'global', state: 'shadowed' },
    { state: 'disabled' },
  ]);
});

test('a file past the limit is refused, and other files are still listed', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: '{}'.padEnd(2_000_000) });
  expect(hookbench(box, ['list'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^hookbench: .*Hookbench's own limit.*\n$/),
  });
  box.write({ [GLOBAL_HOOKS]: { a: {} } });
  const result = hookbench(box, ['list', '--json']);
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('is not listed') });
  expect(result.json().hooks).toHaveLength(1);
});

describe('wrong usage exits 2 with one line', () => {
  test.each([
    ['lst'],
    ['list', '--nope'],
    ['list', 'extra'],
    ['list', '--agy', 'new'],
    ['list', '--workspace', 'gone'],
    ['enable'],
  ])('%s %s', (...args) => {
    expect(hookbench(sandbox(), args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^hookbench: .+\n$/),
    });
  });
});

test('--help exits 0 and names the exit statuses', () => {
  expect(hookbench(sandbox(), ['--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Exit status'),
  });
});

test('a handler without a command shows as such', () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { a: { Stop: [{ type: 'prompt', prompt: 'Done?' }] } },
  });
  expect(hookbench(box, ['list']).stdout).toContain('Stop  (no command)');
  expect(hookbench(box, ['list', '--json']).json()).toMatchObject({
    hooks: [{ handlers: [{ command: null }] }],
  });
});
