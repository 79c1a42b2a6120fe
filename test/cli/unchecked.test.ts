import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SCAN_LIMITS } from '../../src/engine/systems/sdk/scan';
import { CLI, hookbench } from '../support/cli';
import { on, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const OURS = { a: on('Stop', 'true') };
const theirs = (event: string) => ({
  hooks: { [event]: [{ hooks: [{ type: 'command', command: './gone.sh' }] }] },
});

test("another agent's file is named with the way out, until it is imported", () => {
  const source = '~/.gemini/settings.json';
  const box = sandbox({ [WORKSPACE_HOOKS]: OURS, [source]: theirs('BeforeTool') });
  expect(hookbench(box, ['check', '--strict'])).toMatchObject({
    status: 0,
    stdout: `No problems in 1 file.
Not checked: ~/.gemini/settings.json. It is Gemini CLI's, and Antigravity doesn't run its hooks. Import them with "hookbench import ~/.gemini/settings.json".
`,
  });
  for (const command of ['list', 'check', 'probe']) {
    expect(hookbench(box, [command, '--json']).json().unchecked).toMatchObject([
      { path: box.path(source), reason: expect.stringContaining("Gemini CLI's") },
    ]);
  }
  expect(hookbench(box, ['import', box.path(source)]).status).toBe(0);
  expect(hookbench(box, ['list', '--json']).json().unchecked).toEqual([]);
});

test("naming another agent's file gives no verdict, even if it would load as Antigravity's", () => {
  const name = '.claude/settings.json';
  const box = sandbox({ [name]: theirs('PreToolUse') });
  expect(hookbench(box, ['check', name]).stdout).toMatch(
    /^No hook file was checked\.\nNot checked: \.claude\/settings\.json\. It is Claude Code's/,
  );
  expect(hookbench(box, ['check', name, '--json']).json()).toMatchObject({
    files: [{ loads: null, findings: [] }],
    unchecked: [{ path: box.path(name) }],
  });
});

test('a search that was cut short is said with no SDK file in sight, and fails --strict', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: OURS });
  for (let at = 0; at < SCAN_LIMITS.folders; at++) mkdirSync(box.path(`folder-${at}`));
  const { status, stdout } = hookbench(box, ['check', '--strict']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/but not every hook was covered\.\nNot checked: .* 10000 folders/);
  const accepted = hookbench(box, ['check', '--strict', '--ignore', 'sdk-scan-ended']);
  expect([accepted.status, accepted.stdout]).toEqual([0, expect.stringContaining('10000 folders')]);
  expect(hookbench(box, ['list']).stdout).toContain('10000 folders');
}, 120_000);

test('a probe names a dropped file even when it is asked for a hook in another', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: OURS, '_agents/hooks.json': '{"b": {},}' });
  expect(hookbench(box, ['probe', '--hook', 'a']).stdout).toMatch(
    /^Probed 1 handler, but not every hook was covered\.\nNot probed: _agents\/hooks\.json\. Antigravity drops it/,
  );
});

test('check says what an ignored rule hides, and which scripts it could not locate', () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { a: on('Stop', './gone.sh'), b: on('Stop', 'sh "$TOOLS/x.sh"') },
  });
  const { stdout } = hookbench(box, ['check', '--ignore', 'script-missing']);
  expect(stdout).toContain('Ignoring script-missing hides 1 finding');
  expect(stdout).toContain('which script is run by "b"');
});

test('a folder search checks settings files, and names what it passed over', () => {
  const box = sandbox({
    'app/.gemini/settings.json': { hooks: OURS },
    'app/.claude/settings.json': theirs('Stop'),
    'app/deep/hooks.json': '{ "a": ',
    'elsewhere/.agents/hooks.json': OURS,
  });
  symlinkSync(box.path('elsewhere'), box.path('app/link'));
  const { files, unchecked } = hookbench(box, ['check', 'app', '--json']).json();
  expect(files).toMatchObject([{ findings: [{ rule: 'misplaced-file' }] }]);
  expect(unchecked).toMatchObject(
    ['link', 'deep/hooks.json', '.claude/settings.json'].map((name) => ({
      path: box.path(`app/${name}`),
    })),
  );
});

test.skipIf(process.platform === 'win32')("a folder that can't be read fails --strict", () => {
  const box = sandbox({ 'locked/.agents/hooks.json': OURS });
  chmodSync(box.path('locked'), 0);
  // Root reads any folder, unless it gives up that right.
  const asUser = ['setpriv', '--bounding-set=-dac_override,-dac_read_search'];
  const [program, ...args] = [...(process.getuid?.() === 0 ? asUser : []), process.execPath, CLI];
  const { status, stdout } = spawnSync(program!, [...args, 'check', '.', '--strict'], {
    cwd: box.workspace,
    env: box.env,
    encoding: 'utf8',
  });
  chmodSync(box.path('locked'), 0o755);
  expect([status, stdout]).toEqual([1, expect.stringContaining("folder can't be read")]);
});

test("check gives one note on the selected version's own faults", () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: OURS });
  const { status, json } = hookbench(box, ['check', '--strict', '--agy', '1.1.9', '--json']);
  expect([status, json().notes]).toEqual([0, [expect.stringContaining('Stop hooks never run')]]);
  expect(hookbench(box, ['check', '--agy', '1.1.9']).stdout).toContain('Stop hooks never run');
  expect(hookbench(box, ['check']).stdout).toBe('No problems in 1 file.\n');
});

test('tests that pass beside a dropped file say what was not in play', () => {
  const tests = [{ name: 'denies', event: 'PreToolUse', expect: { outcome: 'deny' } }];
  const box = sandbox({
    [WORKSPACE_HOOKS]: { a: on('PreToolUse', `echo '{"decision":"deny"}'`) },
    '_agents/hooks.json': '{"b": {},}',
    '.agents/hook-tests/a.json': { version: 1, tests },
  });
  const env = { FORCE_COLOR: '1' };
  const { status, stdout } = hookbench(box, ['test', '--junit', 'out.xml'], { env });
  expect(status).toBe(0);
  expect(stdout).toContain('1 passed, 0 failed, but not every hook was in play');
  expect(stdout).not.toContain('\u001b[32m');
  for (const text of [stdout, box.read('out.xml')])
    expect(text).toContain('Not in play: _agents/hooks.json. Antigravity drops it');
  expect(hookbench(box, ['test', '--json']).json().unchecked).toHaveLength(1);
});

test("list says that agy doesn't trust the folder, until it does", () => {
  const settings = '~/.gemini/antigravity-cli/settings.json';
  const box = sandbox({ [WORKSPACE_HOOKS]: OURS, [settings]: { trustedWorkspaces: [] } });
  expect(hookbench(box, ['list']).stdout).toContain('Not trusted: .agents/hooks.json.');
  expect(hookbench(box, ['list', '--json']).json().unchecked).toHaveLength(1);
  box.write({ [settings]: { trustedWorkspaces: [box.workspace] } });
  expect(hookbench(box, ['list']).stdout).not.toContain('trust');
});

test('test names the global hooks that it left out, if they are on a tested event', () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: OURS,
    '~/.gemini/config/hooks.json': { mine: on('Stop', 'true'), early: on('SessionStart', 'true') },
    '.agents/hook-tests/a.json': {
      version: 1,
      tests: [{ name: 'stops', event: 'Stop', expect: { outcome: 'stop' } }],
    },
  });
  expect(hookbench(box, ['test']).stdout).toMatch(/0 failed\nNot in play: ~.*so "mine" didn't run/);
  expect(hookbench(box, ['test', '--global']).stdout).not.toContain('Not in play');
});

test('a script that is too long to search is named, if sh runs it', () => {
  const filler = 'true\n'.repeat(30_000);
  const box = sandbox({
    [WORKSPACE_HOOKS]: { a: on('Stop', 'sh a.sh'), b: on('Stop', 'bash b.sh') },
    '.agents/a.sh': filler,
    '.agents/b.sh': filler,
  });
  expect(hookbench(box, ['check', '--json']).json().unchecked).toMatchObject([
    { path: box.path('.agents/a.sh'), reason: expect.stringContaining('too long') },
  ]);
});
