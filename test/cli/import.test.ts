import { expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';
import { CLAUDE, group, snapshotFolder } from '../unit/import/support';

const HOOKS = {
  hooks: {
    PreToolUse: [group('Bash', 'echo \u001b[31m >&2; exit 2')],
    SessionEnd: [group(undefined, 'true')],
  },
};

test('a dry run reports, and writes nothing', () => {
  const box = sandbox({ [CLAUDE]: HOOKS });
  const before = snapshotFolder(box.base);
  const { status, stdout } = hookbench(box, ['import', CLAUDE, '--dry-run']);
  expect([status, snapshotFolder(box.base)]).toEqual([0, before]);
  expect(stdout).toMatch(
    /exact +claude-01-echo[^]*left out +SessionEnd[^]*nothing has been written/,
  );
  expect(stdout).not.toContain('\u001b');
});

test('an import shows in list and replay by its original command', () => {
  const box = sandbox({ [CLAUDE]: HOOKS });
  expect(hookbench(box, ['import', CLAUDE, '--global', '--json']).json()).toMatchObject({
    version: 1,
    file: box.path(GLOBAL_HOOKS),
    hooks: [{ fidelity: 'exact' }, { fidelity: 'left-out' }],
  });
  expect(hookbench(box, ['list']).stdout).toContain('>&2; exit 2');
  expect(hookbench(box, ['replay', '--event', 'PreToolUse']).stdout).toMatch(
    /sent .*"tool_name":"Bash"[^]*answered exit 2/,
  );
});

test("Cursor's file is refused by name", () => {
  const box = sandbox({
    '.cursor/hooks.json': { version: 1, hooks: { stop: [{ command: 'true' }] } },
  });
  expect(hookbench(box, ['import', '.cursor/hooks.json'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('written for Cursor'),
  });
});

test.each([[['import', 'nothing.json']], [['import', '.']], [['pack', 'nothing', '--out', 'kit']]])(
  '%j is one line, and exit 2',
  (args) => {
    expect(hookbench(sandbox(), args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^hookbench: .*\n$/),
    });
  },
);

test("a plugin's own repository is listed, checked, replayed and tested, as not installed", () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { guard: on('PreToolUse', './guard.sh') },
    '.agents/guard.sh': `#!/bin/sh\n${prints({ decision: 'deny', reason: 'no' })}\n`,
    [CLAUDE]: HOOKS,
  });
  expect(hookbench(box, ['pack', 'guard', '--out', 'kit']).stdout).toContain('guard.sh');
  box.write({
    'kit/.agents/hook-tests/guard.json': {
      version: 1,
      tests: [{ name: 'refuses', event: 'PreToolUse', expect: { outcome: 'deny' } }],
    },
  });
  const inKit = (...args: string[]) => hookbench(box, [...args, '--workspace', 'kit']);
  expect(inKit('list').stdout).toMatch(/not installed[^]*guard/);
  expect(inKit('check', '--strict').status).toBe(0);
  expect(inKit('replay', '--event', 'PreToolUse', '--json').json().replays).toMatchObject([
    { outcome: 'deny' },
  ]);
  expect(inKit('test', '--json').json()).toMatchObject({ passed: 1, failed: 0 });
  box.write({ 'kit/hooks.json': { guard: on('PreToolUse', './gaurd.sh') } });
  expect(inKit('check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('script-missing'),
  });
});
