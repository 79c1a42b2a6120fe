import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const HOOKS = { guard: { Stop: [{ command: 'true' }] } };
const CLAUDE_SETTINGS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };

// A stale lock is removed only by a command that takes that file's lock.
test.each([
  ['disable guard', WORKSPACE_HOOKS, { [WORKSPACE_HOOKS]: HOOKS }],
  ['add steer', WORKSPACE_HOOKS, {}],
  ['add steer', '.agents/hooks/steer.json', {}],
  ['add guard --for codex', '.codex/hooks.json', {}],
  ['check --fix', WORKSPACE_HOOKS, { [WORKSPACE_HOOKS]: '{"guard": {},}' }],
  [
    'check --fix --agy 1.5.7',
    WORKSPACE_HOOKS,
    { [WORKSPACE_HOOKS]: `\uFEFF${JSON.stringify(HOOKS)}` },
  ],
  ['import .claude/settings.json', WORKSPACE_HOOKS, { '.claude/settings.json': CLAUDE_SETTINGS }],
  ['record start', GLOBAL_HOOKS, {}],
])('%s locks %s while it writes', (command, file, files) => {
  const box = sandbox(files);
  const lock = box.path(`${file}.lock`);
  mkdirSync(lock, { recursive: true });
  utimesSync(lock, 0, 0);
  expect(hookbench(box, command.split(' ')).status).toBe(0);
  expect([existsSync(box.path(file)), existsSync(lock)]).toEqual([true, false]);
});
