import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { CLI, hookbench } from '../support/cli';
import { isRunning, waitForPid } from '../support/processes';
import { py, PYTHON, SKIPS_SDK } from '../support/python';
import { sandbox } from '../support/sandbox';

function copyOf(...examples: string[]) {
  const box = sandbox();
  for (const example of examples) {
    cpSync(join(__dirname, '../../examples', example), box.workspace, { recursive: true });
  }
  return box;
}

it('lists and checks all three systems, with no Python to run', () => {
  const box = copyOf('guarded-project', 'team-hooks', 'python-sdk');
  box.write({ '.venv/bin/python': '#!/bin/sh\ntouch started' });
  const { hooks } = hookbench(box, ['list', '--json']).json();
  expect(new Set(hooks.map(({ system }: { system: string }) => system))).toEqual(
    new Set(['antigravity', 'goldengoose', 'sdk']),
  );
  expect(hookbench(box, ['list']).stdout).toContain('Registers 4 hooks');
  expect(hookbench(box, ['check', '--strict'])).toMatchObject({ status: 0, stderr: '' });
  expect(() => box.read('started')).toThrow('ENOENT');
});

it('fixes a result that allows by mistake', () => {
  const code = (args: string) =>
    py(`@hooks.pre_turn\ndef guard(prompt):\n    return types.HookResult(${args})`);
  const box = sandbox({ 'guard.py': code('decision="deny"') });
  expect(hookbench(box, ['check', 'guard.py']).status).toBe(1);
  expect(hookbench(box, ['check', '--fix', 'guard.py']).status).toBe(0);
  expect(box.read('guard.py')).toBe(code('allow=False'));
});

it('replays a team event, and says who is told what', () => {
  const { stdout } = hookbench(copyOf('team-hooks'), ['replay', '--event', 'pre_teammate_add']);
  expect(stdout).toContain('pre_teammate_add → pass');
  expect(stdout).toContain('To the new member: Work in your own worktree');
});

it('refuses a missing interpreter in one line', () => {
  const args = ['replay', '--sdk', 'agent.py', '--event', 'stop', '--python', 'nowhere/python'];
  const { status, stderr } = hookbench(copyOf('python-sdk'), args);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^[^\n]*"nowhere\/python" was not found[^\n]*\n$/);
});

describe.skipIf(SKIPS_SDK)('with the real SDK', () => {
  it("passes the example's hook tests, and fails them when its guard falls into the trap", () => {
    const box = copyOf('python-sdk');
    const env = { PATH: dirname(PYTHON) + delimiter + box.env.PATH };
    expect(hookbench(box, ['test', '--json'], { env }).json()).toMatchObject({
      passed: 6,
      failed: 0,
    });
    box.write({ 'guards.py': box.read('guards.py').replace('allow=False', 'decision="deny"') });
    expect(hookbench(box, ['test', '--json'], { env }).json()).toMatchObject({
      passed: 5,
      failed: 1,
    });
    box.write({ 'guards.py': '' });
    expect(hookbench(box, ['test'], { env }).status).toBe(1);
  });

  it.each(['agent.py', 'guards.py'])("replays Antigravity's events against %s", (file) => {
    const input = [
      { toolCall: { name: 'run_command', args: { CommandLine: 'git push -f' } }, stepIdx: 1 },
      { toolCall: { name: 'list_dir', args: {} }, stepIdx: 2, error: '' },
    ]
      .map((payload) => JSON.stringify(payload))
      .join('\n');
    const args = ['replay', '-', '--sdk', file, '--python', PYTHON, '--json'];
    expect(hookbench(copyOf('python-sdk'), args, { input }).json().replays).toMatchObject([
      {
        event: 'pre_tool_call_decide',
        outcome: 'deny',
        reason: 'A force push rewrites shared history.',
      },
      { event: 'post_tool_call', steps: [{ hook: 'log_tool', stdout: 'list_directory: ok\n' }] },
    ]);
  });

  it('skips a record that is no payload of its event, and goes on', () => {
    const input = [{ name: 'list_directory', args: {} }, null, { name: 'find_file', args: {} }]
      .map((toolCall) => JSON.stringify({ hookEventName: 'pre_tool_call_decide', toolCall }))
      .join('\n');
    const args = ['replay', '-', '--sdk', 'agent.py', '--python', PYTHON, '--json'];
    expect(hookbench(copyOf('python-sdk'), args, { input }).json()).toMatchObject({
      replays: [{ tool: 'list_directory' }, { tool: 'find_file' }],
      notes: [expect.stringContaining('is not a valid pre_tool_call_decide payload')],
    });
  });

  it('applies the policies of a config that has no hooks', () => {
    const config = 'config = LocalAgentConfig(hooks=[], policies=[policy.deny("run_command")])';
    const args = ['--sdk', 'a.py', '--event', 'pre_tool_call_decide', '--python', PYTHON, '--json'];
    expect(hookbench(sandbox({ 'a.py': py(config) }), ['replay', ...args]).json()).toMatchObject({
      replays: [{ outcome: 'deny' }],
    });
  });

  it.each(['SIGINT', 'SIGKILL'] as const)('leaves no Python behind on %s', async (signal) => {
    const box = sandbox({
      'a.py': py(
        'import os, pathlib\n@hooks.stop\ndef spin(args):\n    pathlib.Path("pid").write_text(str(os.getpid()))\n    while True: pass',
      ),
    });
    const args = [CLI, 'replay', '--sdk', 'a.py', '--event', 'stop', '--python', PYTHON];
    const env = { ...box.env, TMPDIR: box.base };
    const child = spawn(process.execPath, args, { cwd: box.workspace, env, stdio: 'ignore' });
    const python = await waitForPid(box.path('pid'));
    child.kill(signal);
    await once(child, 'exit');
    await vi.waitFor(() => expect(isRunning(python)).toBe(false), 30_000);
  });
});

it('runs many team hooks at once without a word from Node', () => {
  const hooks = Array.from({ length: 20 }, (_, at) => ({ name: `h${at}`, command: 'echo {}' }));
  const box = sandbox({
    '.agents/gg/team-hooks.json': { version: 1, hooks: { pre_teammate_add: hooks } },
  });
  const { stderr, json } = hookbench(box, ['replay', '--event', 'pre_teammate_add', '--json']);
  expect([stderr, json().replays[0].outcome]).toEqual(['', 'pass']);
});

it('names UTF-16 without a byte order mark as the fault of a team file', () => {
  const box = sandbox({ '.agents/gg/team-hooks.json': Buffer.from('{"version":1}', 'utf16le') });
  expect(hookbench(box, ['check']).stdout).toContain('UTF-16');
});
