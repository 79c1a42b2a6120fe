import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { CLI, hookbench } from '../support/cli';
import { commitAll, git } from '../support/git';
import { on, prints, WORKSPACE_HOOKS as HOOKS } from '../support/hooks';
import { isRunning, waitForPid } from '../support/processes';
import { storeEvents } from '../support/recorder';
import { sandbox } from '../support/sandbox';

const onSearch = (command: string) => on('PreToolUse', command, { matcher: 'search_web' });
const DENY = prints({ decision: 'deny' });

function changed(before: object, after: object) {
  const box = sandbox({ [HOOKS]: before });
  commitAll(box.workspace);
  box.write({ [HOOKS]: after });
  return box;
}

test('lists weaker changes first, says that it runs the revision, and fails only with --strict', () => {
  const onList = (command: string) => on('PreToolUse', command, { matcher: 'list_permissions' });
  const box = changed(
    { a: onList('true'), guard: onSearch(DENY) },
    { a: onList(prints({ decision: 'ask' })), guard: onSearch('true') },
  );
  const { status, stdout, stderr } = hookbench(box, ['diff', 'main']);
  expect(stdout).toBe(`Weaker (1)
  deny → pass   search_web semantic versioning   guard
Stricter (1)
  pass → ask    list_permissions                 a
2 events compared with main.
`);
  expect(stderr).toMatch(/^Running the hooks of main .* trust\.\n$/);
  expect(status).toBe(0);
  expect(hookbench(box, ['diff', '--strict']).status).toBe(1);

  commitAll(box.workspace);
  box.write({ [HOOKS]: { a: onList(DENY), guard: onSearch(DENY) } });
  expect(hookbench(box, ['diff', '--strict']).status).toBe(0);
});

test('catches a commit that weakens the guard, though its tests still pass', () => {
  const box = sandbox();
  hookbench(box, ['add', 'guard']);
  commitAll(box.workspace);
  box.write({
    '.agents/hooks/guard.json': '\uFEFF{\r\n"version": 1, "off": ["git-branch-delete"]}\r\n',
  });
  commitAll(box.workspace);
  expect(hookbench(box, ['test']).status).toBe(0);
  const { status, stdout } = hookbench(box, ['diff', 'HEAD~1', '--strict']);
  expect(stdout).toMatch(
    /^Weaker \(\d\)\n {2}force_ask → pass {3}git branch -D no-such-branch +guard\n/,
  );
  expect(stdout).not.toContain('Not compared');
  expect(status).toBe(1);
});

test('--json has the fields of the contract', () => {
  const local = on('Stop', 'sh local.sh');
  const box = changed({ guard: onSearch(DENY), local }, { guard: onSearch('true'), local });
  expect(hookbench(box, ['diff', '--json']).json()).toMatchObject({
    version: 1,
    commit: git(box.workspace, 'rev-parse', 'HEAD'),
    compared: 1,
    changes: [
      {
        event: 'PreToolUse',
        summary: 'search_web semantic versioning',
        before: 'deny',
        after: 'pass',
        weaker: true,
      },
    ],
    unchecked: [
      { path: box.path(HOOKS), reason: expect.stringContaining('lacks .agents/local.sh') },
    ],
  });
});

test("--format github annotates and summarizes, and a hook's name stays text", () => {
  const name = '<b>|x\n::error::y';
  const box = changed({ [name]: onSearch(DENY) }, { [name]: onSearch('true') });
  const env = { GITHUB_STEP_SUMMARY: box.path('~/summary.md') };
  const { status, stdout } = hookbench(box, ['diff', 'main', '--format', 'github', '--strict'], {
    env,
  });
  expect(status).toBe(1);
  expect(stdout.split('\n').filter((line) => line.trim().startsWith('::'))).toEqual([
    expect.stringMatching(
      /^::error file=.agents\/hooks.json,line=2,title=Weaker than main::deny → pass/,
    ),
  ]);
  const summary = box.read('~/summary.md');
  expect(summary).toMatch(
    /### Weaker \(1\)\n\n.*\n.*\n\| deny → pass \| search\\_web .* \| \\<b\\>\\\|x.* \|\n/,
  );
  expect(hookbench(box, ['diff', '--format', 'github']).stdout).toContain('\n::warning file=');
});

test('--conversations adds the latest real calls of this workspace, with their secrets hidden', () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const box = changed(
    { guard: onSearch(`grep -q deploy && ${DENY}; true`) },
    { guard: onSearch('true') },
  );
  const search = (conversationId: string, query: string, root = box.workspace) =>
    [
      'PreToolUse',
      {
        conversationId,
        stepIdx: 2,
        workspacePaths: [root],
        toolCall: { name: 'search_web', args: { query } },
      },
    ] as [string, object];
  storeEvents(box.home, [
    search('oldest', 'deploy long ago'),
    search('a', `deploy with ${token}`),
    search('b', `deploy with ${token}`),
    search('elsewhere', 'deploy another project', '/srv/other'),
  ]);
  expect(hookbench(box, ['diff']).stdout).not.toContain('deploy');
  const { stdout } = hookbench(box, ['diff', '--conversations', '2']);
  expect(stdout).toMatch(
    /^Weaker \(1\)\n {2}deny → pass {3}search_web deploy with \[REDACTED\] {3}guard, seen in 2 conversations\n2 events/,
  );
  expect(hookbench(box, ['diff', '--conversations', '2', '--json']).stdout).not.toContain('ghp_');
});

test('says that --conversations found none', () => {
  const box = changed({ guard: onSearch(DENY) }, { guard: onSearch(DENY) });
  const { stdout } = hookbench(box, ['diff', '--conversations', '5']);
  expect(stdout).toMatch(/not everything was compared.*No conversation/s);
});

test.each([
  [['nope'], /no commit "nope"/],
  [['--conversations', '0'], /whole number/],
  [['--format', 'sarif'], /Allowed choices/],
])('diff %j is one error, and status 2', (args, message) => {
  const { status, stdout, stderr } = hookbench(changed({}, {}), ['diff', ...args]);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain('\n');
});

test('Ctrl+C ends the running hook, prints no result, and leaves no copy', async () => {
  const box = changed({}, { slow: on('Stop', 'sleep 60 & echo $! >"$HOME/pid"; wait') });
  box.write({ '~/tmp/kept': '' });
  const options = { cwd: box.workspace, env: { ...box.env, TMPDIR: box.path('~/tmp') } };
  const child = spawn(process.execPath, [CLI, 'diff'], options);
  const output = child.stdout.toArray();
  const pid = await waitForPid(box.path('~/pid'));
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false));
  expect(await output).toEqual([]);
  expect(readdirSync(box.path('~/tmp'))).toEqual(['kept']);
});

test('a kill leaves no copy, and so no ignored secret', async () => {
  const box = changed({}, { slow: on('Stop', 'echo $$ >"$HOME/pid"; exec sleep 60') });
  box.write({ '.gitignore': '.env', '.env': 'A=1', '~/tmp/kept': '' });
  const options = { cwd: box.workspace, env: { ...box.env, TMPDIR: box.path('~/tmp') } };
  const child = spawn(process.execPath, [CLI, 'diff'], options);
  const pid = await waitForPid(box.path('~/pid'));
  expect(readdirSync(box.path('~/.hookbench'))).toHaveLength(1);
  child.kill('SIGKILL');
  await once(child, 'exit');
  process.kill(pid);
  await vi.waitFor(() => expect(readdirSync(box.path('~/.hookbench'))).toEqual([]), 10_000);
});
