import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { CLI, hookbench } from '../support/cli';
import { on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';
import { testFile, TESTS } from '../unit/testing/support';

const HOOKS = { guard: on('PreToolUse', prints({ decision: 'deny', reason: 'No' })) };
const DENIES = { name: 'denies', expect: { outcome: 'deny' } };
const PASSES = { name: 'passes', expect: { outcome: 'pass' } };

describe('hookbench test', () => {
  it('runs the lines that --filter selects, and names the hooks that no test ran', () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { ...HOOKS, idle: on('Stop', 'true') },
      [TESTS]: { version: 1, commands: { deny: ['echo a', 'echo b'], pass: ['ls'] } },
    });
    const run = (...args: string[]) => hookbench(box, ['test', ...args]);
    expect(run('--filter', 'echo', '--jobs', '2', '--json').json()).toMatchObject({
      tests: [{ name: 'echo a' }, { name: 'echo b' }],
      failed: 0,
      untested: ['idle'],
    });
    expect(run().stdout).toMatch(/✓ echo a → deny.*✗ ls → pass.*Untested: no test ran "idle"/s);
    expect(run('--filter', 'b').stdout).toMatch(/1 passed, 0 failed, 2 left out by --filter\n$/);
    expect([run('--filter', 'zz').status, run('--jobs', '0').status]).toEqual([2, 2]);
  });

  it('shows expected and actual, the payload and the trace of a failure', () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: HOOKS, [TESTS]: testFile(DENIES, PASSES) });
    const { status, stdout } = hookbench(box, ['test']);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /✓ denies.*✗ passes .agents\/hook-tests\/guard.json:11:5.*but it was "deny".*"CommandLine": "echo hello".*1\. guard {2}ok.*1 passed, 1 failed/s,
    );
    expect(hookbench(box, ['test', '--json']).json()).toMatchObject({
      version: 1,
      passed: 1,
      failed: 1,
      tests: [
        { name: 'denies', file: box.path(TESTS), passed: true, message: null },
        { name: 'passes', passed: false, message: expect.stringContaining('"deny"') },
      ],
    });
  });

  it('runs to its end when the reader leaves, so that a failure still counts', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: HOOKS, [TESTS]: testFile(DENIES, PASSES) });
    const args = [CLI, 'test', '--junit', 'out.xml'];
    const child = spawn(process.execPath, args, { cwd: box.workspace, env: box.env });
    child.stdout.destroy();
    expect((await once(child, 'exit'))[0]).toBe(1);
    expect(box.read('out.xml')).toContain('failures="1"');
  });

  it.each([{}, { [TESTS]: testFile() }])('fails when it finds no tests', (files) => {
    const { status, stdout, stderr } = hookbench(sandbox(files), ['test']);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^hookbench: No tests were found in .agents\/hook-tests\..*\n$/);
  });

  it('runs the valid files beside a broken one, and exits 2', () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: HOOKS,
      [TESTS]: testFile(DENIES),
      '.agents/hook-tests/empty.json': testFile({ expect: {} }),
    });
    const { status, stderr, json } = hookbench(box, ['test', '--json']);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^hookbench: .agents\/hook-tests\/empty.json:7:17: .*\n$/);
    expect(json()).toMatchObject({ passed: 1, failed: 1 });
  });

  it("runs a named project's tests against its own hooks, or a named workspace's", () => {
    const box = sandbox({ [`app/${WORKSPACE_HOOKS}`]: HOOKS, [`app/${TESTS}`]: testFile(DENIES) });
    for (const path of ['app', 'app/.agents', 'app/.agents/hook-tests', `app/${TESTS}`]) {
      expect(hookbench(box, ['test', path]).status).toBe(0);
    }
    expect(hookbench(box, ['test', 'app', '--workspace', '.']).status).toBe(1);
    expect(hookbench(box, ['test', 'nowhere']).status).toBe(2);
  });

  it("adds the user's tests with --global", () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: HOOKS,
      [TESTS]: testFile(DENIES),
      '~/.gemini/config/hook-tests/mine.json': testFile(DENIES),
    });
    expect(hookbench(box, ['test', '--json']).json().passed).toBe(1);
    expect(hookbench(box, ['test', '--json', '--global']).json().passed).toBe(2);
  });

  it('writes valid XML and a safe terminal, whatever a hook printed', () => {
    const noise = String.raw`printf '\000\033[31m]]><a b="&c;&nbsp;\357\277\276\377'`;
    const box = sandbox({
      [WORKSPACE_HOOKS]: { '<&>': on('PreToolUse', `${noise}; ${noise} >&2; exit 1`) },
      [TESTS]: testFile({
        name: '"\u0001\ud800\uffff&amp;',
        expect: { reasonContains: 'x\uffffy' },
      }),
      '.agents/hook-tests/broken.json': '{',
    });
    expect(hookbench(box, ['test', '--junit', 'out/hooks.xml']).stdout).not.toContain('\u001b');
    const tags: string[] = [];
    const parser = new SaxesParser();
    parser.on('opentag', ({ name, attributes }) => tags.push(`${name} ${attributes.name ?? ''}`));
    parser.write(box.read('out/hooks.xml')).close();
    expect(tags).toEqual(
      expect.arrayContaining(['error ', 'failure ', expect.stringMatching(/^testcase ".*&amp;$/)]),
    );
  });
});

describe('hookbench probe', () => {
  const hooks = {
    observer: on('PreToolUse', prints({}), { matcher: 'run_command' }),
    gate: on('Stop', prints({ decision: 'continue', reason: 'More' })),
    off: { enabled: false, ...on('Stop', 'true') },
  };

  it('reports in the shape that check uses', () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: hooks });
    const { status, json } = hookbench(box, ['probe', '--json', '--ignore', 'slow']);
    expect(status).toBe(1);
    expect(json().files).toMatchObject([
      {
        path: box.path(WORKSPACE_HOOKS),
        system: 'antigravity',
        loads: true,
        findings: [
          { rule: 'denies-by-default', severity: 'error', effect: 'fails', line: 8, column: 24 },
          { rule: 'always-continues', severity: 'warning', effect: 'risk' },
        ],
      },
    ]);
  });

  it.each([
    [['--hook', 'gate'], 0],
    [['--hook', 'gate', '--strict'], 1],
    [['--ignore', 'slwo'], 2],
    [['--hook', 'off'], 2],
    [['--hook', 'nobody'], 2],
  ])('with %j exits %i', (args, status) => {
    expect(hookbench(sandbox({ [WORKSPACE_HOOKS]: hooks }), ['probe', ...args]).status).toBe(
      status,
    );
  });
});

it('goes on to the other systems when there is no Python', () => {
  const sdkTest = { event: 'pre_tool_call_decide', ...PASSES };
  const box = sandbox({
    [WORKSPACE_HOOKS]: HOOKS,
    'agent.py': `from google.antigravity.hooks import hooks

@hooks.pre_tool_call_decide
async def guard(call):
    pass
`,
    [TESTS]: testFile(sdkTest, DENIES),
  });
  const options = ['--json', '--python', box.path('no-python')];
  const cause = expect.stringContaining('no-python');
  expect(hookbench(box, ['test', ...options]).json().tests).toMatchObject([
    { passed: false, message: cause },
    { passed: true },
  ]);
  expect(hookbench(box, ['probe', '--ignore', 'slow', ...options]).json().files).toMatchObject([
    { findings: [] },
    { findings: [{ rule: 'not-probed', severity: 'warning', message: cause }] },
  ]);
});
