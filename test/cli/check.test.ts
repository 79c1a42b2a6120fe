import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const DROPPED = '{"version":1,"a":{"Stop":[{"command":"true"}]}}';
const FROM_ROOT = {
  [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'sh guard.sh', { matcher: 'run_command' }) },
  'guard.sh': '',
};

test('prints the problem, the consequence and the fix, and exits 1', () => {
  const { status, stdout } = hookbench(sandbox(FROM_ROOT), ['check']);
  expect(status).toBe(1);
  expect(stdout).toBe(`.agents/hooks.json:8:28 error script-path
  "guard.sh" doesn't exist in .agents/, where hooks run. Every run_command call will be blocked.
  Use "../guard.sh".

1 error in 1 file.
"hookbench check --fix" fixes 1 of them in .agents/hooks.json.
The rules are explained in ${resolve('docs/reference/rules.md')}
`);
});

test('--json has the fields of the contract', () => {
  const box = sandbox(FROM_ROOT);
  const finding = { rule: 'script-path', severity: 'error', effect: 'fails', line: 8, column: 28 };
  expect(hookbench(box, ['check', '--json']).json()).toMatchObject({
    version: 1,
    files: [
      { path: box.path(WORKSPACE_HOOKS), system: 'antigravity', loads: true, findings: [finding] },
    ],
  });
});

test('a warning fails only under --strict, and not once it is ignored', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('Stop', 'true', { timeout: 5000 }) } });
  expect(hookbench(box, ['check']).status).toBe(0);
  expect(hookbench(box, ['check', '--strict']).status).toBe(1);
  expect(hookbench(box, ['check', '--strict', '--ignore', 'timeout-in-milliseconds']).status).toBe(
    0,
  );
});

test.each([
  [['--ignore', 'script-pth'], 'Did you mean "script-path"?'],
  [['--platform', 'dos'], 'linux, darwin, win32'],
  [['gone.json'], 'There is no file or folder gone.json.'],
  [['big.json'], "Hookbench's own limit"],
])('%j is wrong usage', (args, message) => {
  const box = sandbox({ 'big.json': ' '.repeat(2 ** 20 + 1) });
  const { status, stdout, stderr } = hookbench(box, ['check', ...args]);
  expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toContain(message);
});

test('a folder is searched, but not its node_modules', () => {
  const box = sandbox({
    'a/.agents/hooks.json': DROPPED,
    'node_modules/b/.agents/hooks.json': DROPPED,
  });
  const { files } = hookbench(box, ['check', '.', 'a', '--json']).json();
  expect(files).toMatchObject([{ path: box.path('a/.agents/hooks.json'), loads: false }]);
});

test("--fix writes only the workspace's own file, unless another is named", () => {
  const plugin = '.agents/plugins/p/hooks.json';
  const box = sandbox({
    [WORKSPACE_HOOKS]: DROPPED,
    [GLOBAL_HOOKS]: DROPPED,
    [plugin]: DROPPED,
    '.agents/plugins/p/plugin.json': {},
  });
  const first = hookbench(box, ['check', '--fix']);
  expect(first.stdout).toContain(
    'Fixed .agents/hooks.json\n  Remove "version":1\n  Will now run: "a".\n',
  );
  expect([first.status, box.read(GLOBAL_HOOKS), box.read(plugin)]).toEqual([1, DROPPED, DROPPED]);
  expect(hookbench(box, ['check', '--fix', '--json']).json().fixed).toEqual([]);
  expect(hookbench(box, ['check', '--fix', box.path(GLOBAL_HOOKS), plugin]).status).toBe(0);
});

test("a file's text can't drive the terminal", () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: '{ /* \u001b[2J */ "\\u009b": { "Stop": [{ "command": "./\\u001b.sh" }] } }',
  });
  const { stdout } = hookbench(box, ['check', '--fix']);
  expect(stdout).toContain('\\u001b[2J');
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test('check and probe know the same names for --ignore', () => {
  const box = sandbox();
  for (const command of ['check', 'probe']) {
    expect(hookbench(box, [command, '--ignore', 'slow,script-path']).status).toBe(0);
    const refused = hookbench(box, [command, '--ignore', 'bad-repy']);
    expect(refused.status).toBe(2);
    expect(refused.stderr).toContain('Did you mean "bad-reply"?');
  }
});

test("gives no verdict on another agent's file, and says why", () => {
  const name = '.claude/settings.json';
  const box = sandbox({ [name]: { hooks: { Stop: [{ hooks: [{ command: 'true' }] }] } } });
  expect(hookbench(box, ['check', '--json', name]).json().files).toMatchObject([
    { loads: null, findings: [] },
  ]);
  expect(hookbench(box, ['check', name]).stdout).toContain("It is Claude Code's");
});

test('says that a file is dropped even when the reason is ignored', () => {
  const box = sandbox({ '.agents/hooks.json': '{"a": {},}' });
  expect(hookbench(box, ['check', '--ignore', 'trailing-comma']).stdout).toContain("doesn't load");
});

test('--fix goes on past a file that it must not write, and still reports', () => {
  const text = '{"version":1,"a":{"description":"caf\xE9","Stop":[{"command":"true"}]}}';
  const box = sandbox({
    '.agents/hooks.json': Buffer.from(text, 'latin1'),
    '_agents/hooks.json': { version: 1, b: { Stop: [{ command: 'true' }] } },
  });
  const { status, stderr, json } = hookbench(box, ['check', '--fix', '--json']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('not saved as UTF-8')]);
  expect(json().fixed).toMatchObject([{ path: box.path('_agents/hooks.json') }]);
});

test('--fix lists any number of changes', () => {
  const box = sandbox({ '.agents/hooks.json': `{${'//\n'.repeat(150_000)}}` });
  expect(hookbench(box, ['check', '--fix'])).toMatchObject({ status: 0, stderr: '' });
});

test('--fix says which fix it held back, and why', () => {
  const text = '{"a":{"PreToolUse":[{"hooks":[{"command":"./gone.sh"}]}]},}';
  const box = sandbox({ [WORKSPACE_HOOKS]: text });
  expect(hookbench(box, ['check']).stdout).not.toContain('--fix');
  expect(hookbench(box, ['check', '--fix']).stdout).toMatch(
    /Held back .*:1:58\n {2}Remove the trailing comma\n {2}Once the file loads, .* will be blocked/,
  );
  expect(hookbench(box, ['check', '--fix', '--json']).json()).toMatchObject({
    fixed: [],
    heldBack: [{ rule: 'trailing-comma', consequence: expect.stringContaining('blocked') }],
  });
  expect(box.read(WORKSPACE_HOOKS)).toBe(text);
});
