import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listRecipes } from '../../src/engine/systems/antigravity/index';
import { CLI, hookbench } from '../support/cli';
import { GLOBAL_HOOKS, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox, type Files, type Sandbox } from '../support/sandbox';
import { readAll } from '../unit/manage/support';

const RECIPES = listRecipes();
const everything = (box: Sandbox) => readdirSync(box.base, { recursive: true }).sort();

function add(box: Sandbox, { name, runs }: (typeof RECIPES)[number], command: string) {
  const added = hookbench(box, ['add', name, ...(runs ? ['--command', command] : [])]);
  expect(added).toMatchObject({ status: 0, stderr: '' });
  return added.stdout;
}

function expectSound(
  box: Sandbox,
  recipes: number,
  { probes = true, testOptions = [] as string[] } = {},
) {
  const before = everything(box);
  for (const command of probes ? ['check', 'probe'] : ['check']) {
    const { files } = hookbench(box, [command, '--strict', '--json']).json();
    expect(files[0]).toMatchObject({ loads: true });
    const findings = files.flatMap((file: { findings: object[] }) => file.findings);
    // How long a start of Node takes depends on the machine's load.
    expect(findings.filter(({ rule }: { rule: string }) => rule !== 'slow')).toEqual([]);
  }
  const { tests, passed } = hookbench(box, ['test', '--json', ...testOptions]).json();
  expect(tests.filter((result: { passed: boolean }) => !result.passed)).toEqual([]);
  expect(passed).toBeGreaterThanOrEqual(3 * recipes);
  expect(everything(box)).toEqual(before);
}

test.each(RECIPES)('$name, freshly added, passes its checks, and its example works', (recipe) => {
  const box = sandbox({ 'src/a b.py': '' });
  const line = /^ {2}hookbench (replay .*)/m.exec(add(box, recipe, 'true'))![1];
  // A probe runs each handler alone, so the next test's covers a script that has no command in it.
  expectSound(box, 1, { probes: Boolean(recipe.runs) });
  const options = { cwd: box.workspace, env: box.env, encoding: 'utf8' } as const;
  const { stdout } = spawnSync('sh', ['-c', `node "$0" ${line}`, CLI], options);
  expect(stdout).toMatch(/"deny"|"terminate"|Logged: |Saved for the next|linter passed|` passes/);
});

test(
  'together they pass check, probe and their tests, in a project whose lint and tests fail',
  { timeout: 240_000 },
  () => {
    const box = sandbox({ 'README.md': '# A project\n' });
    for (const recipe of RECIPES) add(box, recipe, 'echo broken; exit 1');
    expectSound(box, RECIPES.length);
    expect(
      hookbench(box, ['check', '--strict', '--platform', 'win32', '--agy', '1.4.11']).status,
    ).toBe(0);
  },
);

test('--global writes only to the home folder', () => {
  const box = sandbox();
  expect(hookbench(box, ['add', 'steer', '--global', '--json']).json()).toEqual({
    version: 1,
    name: 'steer',
    scope: 'global',
    file: box.path(GLOBAL_HOOKS),
    script: box.path('~/.gemini/config/hooks/hookbench-guard.cjs'),
    policy: box.path('~/.gemini/config/hooks/steer.json'),
    agents: [],
    tests: box.path('~/.gemini/config/hook-tests/steer.json'),
    command: null,
    state: 'active',
    warnings: [],
  });
  expect(readdirSync(box.workspace)).toEqual([]);
  expectSound(box, 1, { testOptions: ['--global'] });
});

test('says so when the workspace hides the new global hook', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { steer: { enabled: false } } });
  expect(hookbench(box, ['add', 'steer', '--global']).stdout).toContain(
    "It doesn't run in this workspace.",
  );
});

test('says so when the new hook hides a global one, and marks both in the list', () => {
  const box = sandbox();
  hookbench(box, ['add', 'steer', '--global']);
  expect(hookbench(box, ['add', 'steer']).stdout).toContain(
    '"steer" in ~/.gemini/config/hooks.json will stop running here.',
  );
  expect(hookbench(box, ['add']).stdout.match(/^.*\(added.*/gm)).toEqual([
    expect.stringMatching(/^steer .*\(added here and globally\)$/),
  ]);
});

test("leaves the user's files of the same name alone, and takes the next name", () => {
  const mine = { '.agents/hooks/memory.mjs': 'mine', '.agents/hook-tests/memory.json': 'mine' };
  const box = sandbox(mine);
  expect(hookbench(box, ['add', 'memory', '--json']).json()).toMatchObject({
    script: box.path('.agents/hooks/memory-2.mjs'),
    tests: box.path('.agents/hook-tests/memory-2.json'),
  });
  expect(Object.keys(mine).map(box.read)).toEqual(['mine', 'mine']);
  expect(hookbench(box, ['test', '.agents/hook-tests/memory-2.json']).status).toBe(0);
});

test('adding the guard again changes nothing, restores what is missing, and takes more agents', () => {
  const box = sandbox();
  hookbench(box, ['add', 'guard']);
  box.write({ '.agents/hooks/guard.json': { version: 1, off: ['git-clean'] } });
  const before = readAll(box);
  expect(hookbench(box, ['add', 'guard']).stdout).toContain(
    'guard is in .agents/hooks.json already.',
  );
  rmSync(box.path('.agents/hooks/hookbench-guard.cjs'));
  const { stdout } = hookbench(box, ['add', 'guard', '--for', 'Claude, codex']);
  expect(stdout).toMatch(/Claude Code +added to \.claude.settings\.json[^]*until you trust it/);
  expect(hookbench(box, ['add', 'guard', '--for', 'claude']).stdout).toContain('already in');
  expect(readAll(box)).toEqual(before);
  expectSound(box, 1);
});

test('with no name, lists the recipes and writes nothing', () => {
  const box = sandbox();
  expect(hookbench(box, ['add']).stdout).toMatch(/^guard +Stops/);
  expect(hookbench(box, ['add', '--json']).json().recipes).toHaveLength(10);
  expect(readdirSync(box.workspace)).toEqual([]);
});

test('joins the hooks file in use, in its layout', () => {
  const mine = '{\r\n\t"mine": {"Stop": [{"command": "true"}]}';
  const box = sandbox({ '_agent/hooks.json': `${mine}\r\n}\r\n`, 'go.mod': 'module a' });
  expect(hookbench(box, ['add', 'verify-before-stop']).stdout).toMatch(/Runs +go test \.\/\.\.\./);
  expect(box.read('_agent/hooks.json')).toContain(
    `${mine},\r\n\t"verify-before-stop": {\r\n\t\t"Stop"`,
  );
  expect(box.read('_agent/hooks/verify-before-stop.mjs')).toContain(
    'const PROJECT_FILE = "go.mod";',
  );
});

test.each<[string, Files, string[], NodeJS.ProcessEnv?]>([
  ['Did you mean "secrets"?', {}, ['secret']],
  ['"node" is not on PATH', {}, ['steer'], { PATH: '/nowhere' }],
  ["doesn't load", { [WORKSPACE_HOOKS]: '{"a": {},}' }, ['steer']],
  ["doesn't load", { [WORKSPACE_HOOKS]: { version: 1 } }, ['steer']],
  ['already has a hook named "steer"', { [WORKSPACE_HOOKS]: { steer: {} } }, ['steer']],
  ["can't be created", { '.agents/hook-tests': 'a file' }, ['steer']],
  ['Give one with --command', {}, ['lint-after-edit']],
  ['command is empty', {}, ['verify-before-stop', '--command', ' ']],
  ['Leave out --command', {}, ['steer', '--command', 'x']],
  ['Did you mean "claude"?', {}, ['guard', '--for', 'cluade']],
  ['works only in Antigravity', {}, ['memory', '--for', 'claude']],
  [
    'has a trailing comma on line 1',
    { '.codex/hooks.json': '{"a":1,}' },
    ['guard', '--for', 'claude,codex'],
  ],
  ['would refuse every call', { '.agents/hooks/guard.json': { name: 'mine' } }, ['guard']],
  ["is not Hookbench's guard", { '.agents/hooks/hookbench-guard.cjs': '' }, ['guard']],
  ['already has a hook named "guard"', { [WORKSPACE_HOOKS]: { guard: {} } }, ['guard']],
  ['1.4.11 or later', {}, ['prompt-guard', '--agy', '1.3']],
])('refuses, and leaves no trace: %s', (message, files, args, env) => {
  const box = sandbox(files);
  const before = everything(box);
  const { status, stderr } = hookbench(box, ['add', ...args], { env });
  expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringContaining(message)]]);
  expect(everything(box)).toEqual(before);
});

test("takes its files back when the entry can't be written", () => {
  const box = sandbox({ '.agents/notes.md': '' });
  symlinkSync('gone/hooks.json', box.path(WORKSPACE_HOOKS));
  expect(hookbench(box, ['add', 'steer']).status).toBe(2);
  expect(readdirSync(box.path('.agents'))).toEqual(['hooks.json', 'notes.md']);
});

describe('when it is cut short or raced', () => {
  const SCRIPT = '.agents/hooks/hookbench-guard.cjs';
  const LOCK = '.agents/hook-tests/steer.json.lock';
  const start = (box: Sandbox) =>
    spawn(process.execPath, [CLI, 'add', 'steer'], { cwd: box.workspace, env: box.env });

  test('Ctrl-C leaves no trace, and the retry goes through', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: {} });
    const before = readdirSync(box.workspace, { recursive: true });
    // A lock dated in the future never goes stale, so the command waits for as long as it is there.
    const lock = box.path(`${WORKSPACE_HOOKS}.lock`);
    mkdirSync(lock);
    utimesSync(lock, new Date(), new Date(Date.now() + 3_600_000));
    const child = start(box);
    await expect.poll(() => existsSync(box.path('.agents/hooks')), { timeout: 30_000 }).toBe(true);
    child.kill('SIGINT');
    expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
    rmSync(lock, { recursive: true });
    expect(readdirSync(box.workspace, { recursive: true })).toEqual(before);
    expect(hookbench(box, ['add', 'steer']).status).toBe(0);
  });

  test('the script, tests and lock that a killed run left do not block the retry', () => {
    const box = sandbox();
    hookbench(box, ['add', 'steer']);
    const finished = [everything(box), box.read(WORKSPACE_HOOKS), box.read(SCRIPT)];
    rmSync(box.path(WORKSPACE_HOOKS));
    mkdirSync(box.path(LOCK));
    utimesSync(box.path(LOCK), 0, 0);
    expect(hookbench(box, ['add', 'steer']).status).toBe(0);
    expect([everything(box), box.read(WORKSPACE_HOOKS), box.read(SCRIPT)]).toEqual(finished);
  });

  test('of several runs at once, one adds the hook and the others leave it whole', async () => {
    const [box, alone] = [sandbox(), sandbox()];
    hookbench(alone, ['add', 'steer']);
    const ends = await Promise.all([1, 2, 3].map(() => once(start(box), 'close')));
    expect(ends.map(([status]) => status).sort()).toEqual([0, 2, 2]);
    expect([WORKSPACE_HOOKS, SCRIPT].map(box.read)).toEqual(
      [WORKSPACE_HOOKS, SCRIPT].map(alone.read),
    );
  });
});

test("the manual's rule, exception and tests work as written", () => {
  const page = readFileSync(join(__dirname, '../../docs/guard.md'), 'utf8');
  const [policy, tests] = Array.from(page.matchAll(/```json\n([^`]+)/g), ([, text]) => text!);
  const box = sandbox();
  hookbench(box, ['add', 'guard']);
  box.write({ '.agents/hooks/guard.json': policy!, '.agents/hook-tests/team.json': tests! });
  expectSound(box, 1, { probes: false });
});
