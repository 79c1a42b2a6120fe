import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixTargets, getHooks } from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { clickFix, findingsIn, SCRIPT, verdicts, withHooks } from './support';

const OURS = { a: on('Stop', 'true') };
const THEIRS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };
const MANIFEST = { '.agents/plugins/p/plugin.json': {} };
const CLI_SETTINGS = '~/.gemini/antigravity-cli/settings.json';

test.each([
  ['hooks.json', 'warning', {}],
  ['.gemini/hooks.json', 'error', {}],
  ['.agents/hooks/hooks.json', 'error', {}],
  ['.agents/plugins/p/hooks/hooks.json', 'error', MANIFEST],
  ['.agents/plugins/p/hooks.json', 'error', {}],
  ['~/.gemini/hooks.json', 'warning', {}],
  ['~/.gemini/antigravity-cli/hooks.json', 'warning', {}],
])('%s never runs, until it is fixed', async (path, severity, more) => {
  const box = sandbox({ [path]: OURS, ...more });
  expect(await verdicts(box)).toEqual([`${severity} misplaced-file`]);
  expect(getHooks((await box.load()).files)).toEqual([]);
  expect((await replaySample(box, 'Stop')).steps).toEqual([]);
  await clickFix(box, 'misplaced-file');
  expect(await verdicts(box)).toEqual([]);
  expect((await replaySample(box, 'Stop')).steps).toMatchObject([{ status: 'ok' }]);
});

test.each(['.gemini/settings.json', CLI_SETTINGS, '.agents/plugins/p/plugin.json'])(
  'the hooks in %s are misplaced, and its other keys are not our business',
  async (path) => {
    const box = sandbox({ [path]: { theme: 'dark', hooks: OURS } });
    expect(await verdicts(box)).toEqual(['error misplaced-file']);
  },
);

test("another agent's files draw nothing, also in a folder search", async () => {
  const names = [
    'hooks.json',
    'hooks/hooks.json',
    '.codex/hooks.json',
    '.gemini/settings.json',
    '.agents/plugins/p/hooks/hooks.json',
  ];
  const box = sandbox({
    ...MANIFEST,
    ...Object.fromEntries(names.map((name) => [name, THEIRS])),
    'other/plugin.json': {},
    'other/hooks.json': { version: 1, hooks: { preToolUse: [{ bash: 'true' }] } },
  });
  expect((await box.load()).files).toEqual([]);
  expect(await verdicts(box, {}, ['.'])).toEqual([]);
});

test.each([
  '.claude/settings.json',
  '.codex/hooks.json',
  '.gemini/settings.json',
  'hooks/hooks.json',
])("%s is another agent's even when it is named", async (path) => {
  const box = sandbox({ [path]: { version: 1, ...THEIRS }, '.claude-plugin/plugin.json': {} });
  expect(await verdicts(box, {}, [path])).toEqual([]);
});

test('--fix leaves alone a named file that is no hook file', async () => {
  const box = sandbox({
    'package.json': { name: 'app' },
    'settings.json': { version: 1, ...THEIRS },
  });
  const paths = ['package.json', 'settings.json'].map(box.path);
  expect(await fixTargets(paths, box.context())).toEqual([]);
});

test('a file that is a link to another one counts once', async () => {
  const box = withHooks(OURS, { '.agent/README.md': '' });
  symlinkSync('../.agents/hooks.json', box.path('.agent/hooks.json'));
  expect(getHooks((await box.load()).files)).toMatchObject([{ state: 'active' }]);
});

test('a link that leads nowhere is reported', async () => {
  const box = sandbox({ [GLOBAL_HOOKS]: OURS, '.agents/README.md': '' });
  symlinkSync('moved.json', box.path(WORKSPACE_HOOKS));
  expect(await verdicts(box)).toEqual(['warning unreadable']);
});

test('a legacy link to the global file draws nothing', async () => {
  const box = sandbox({ [GLOBAL_HOOKS]: OURS });
  symlinkSync(box.path(GLOBAL_HOOKS), box.path('~/.gemini/hooks.json'));
  expect(await verdicts(box)).toEqual([]);
});

test('a folder that Antigravity reads can itself be the workspace', async () => {
  const box = sandbox({ [GLOBAL_HOOKS]: OURS, [WORKSPACE_HOOKS]: { b: OURS.a } });
  for (const folder of ['~/', '~/.gemini/config', '.agents']) {
    expect(await verdicts(box, { workspaces: [box.path(folder)] })).toEqual([]);
  }
});

test("a plugin's own repository is checked and replayed as a plugin", async () => {
  const box = sandbox({
    '.antigravity-plugin/plugin.json': { name: 'p' },
    'hooks.json': { a: on('Stop', '"$PLUGIN_ROOT/a.sh"') },
    'a.sh': SCRIPT,
    'more/q/plugin.json': {},
    'more/q/hooks.json': { b: on('Stop', './gone.sh') },
  });
  expect((await box.load()).files).toMatchObject([
    { discovery: 'uninstalled', plugin: { installed: false } },
  ]);
  expect((await replaySample(box, 'Stop')).steps).toMatchObject([{ status: 'ok' }]);
  expect(await verdicts(box)).toEqual([]);
  expect(await verdicts(box, {}, ['.'])).toEqual(['error script-missing']);
});

test('a named file outside the known locations is judged by its content alone', async () => {
  const box = sandbox({ 'hooks.json': { a: on('PreToolUse', './gone.sh', { matcher: 'Bash' }) } });
  expect(await verdicts(box, {}, ['hooks.json'])).toEqual(['error foreign-tool']);
});

test("a namesake is reported on both sides, and the loser's faults are no errors", async () => {
  const box = withHooks(OURS, { [GLOBAL_HOOKS]: { a: on('Stop', './gone.sh') } });
  expect(await verdicts(box)).toEqual([
    'hint shadowed-hook',
    'warning shadowed-hook',
    'hint script-missing',
  ]);
  await clickFix(box, 'shadowed-hook');
  expect(await verdicts(box)).toEqual(['error script-missing']);
});

test('turning a global hook off from the workspace draws nothing', async () => {
  expect(await verdicts(withHooks({ a: { enabled: false } }, { [GLOBAL_HOOKS]: OURS }))).toEqual(
    [],
  );
});

test('only this exact folder counts as trusted', async () => {
  const box = withHooks(OURS);
  box.write({ [CLI_SETTINGS]: { trustedWorkspaces: [box.base] } });
  expect(await verdicts(box)).toEqual(['hint untrusted-workspace']);
  box.write({ [CLI_SETTINGS]: { trustedWorkspaces: [`${box.workspace}/`] } });
  expect(await verdicts(box)).toEqual([]);
});

test('the recorder draws nothing', async () => {
  const box = sandbox({ [GLOBAL_HOOKS]: { '!hookbench-recorder': on('Stop', 'nosuchtool') } });
  expect(await verdicts(box)).toEqual([]);
});

test('a misplaced file is found whatever the case of its events', async () => {
  const box = sandbox({ '.gemini/hooks.json': { a: { stop: [{ command: 'true' }] } } });
  expect(await verdicts(box)).toEqual(['error misplaced-file']);
});

const REGISTRY = '.agents/plugins.json';
const REGISTERED = {
  [REGISTRY]: { entries: [{ path: 'p' }] },
  'p/plugin.json': {},
  'p/hooks.json': OURS,
};

test.each([
  [
    { [REGISTRY]: '{"entries":[{"path":"p"}]' },
    'plugins.json is not valid JSON at line 1. It registers this plugin',
  ],
  [{ 'p/plugin.json': '{\n name: 1 }' }, 'Fix plugin.json, which is not valid JSON at line 2'],
  [{ 'p/plugin.json': Buffer.from('\uFEFF{}', 'utf16le') }, 'which is saved as UTF-16'],
  [
    { [REGISTRY]: { entries: [{ path: '~/q' }] }, '~/q/plugin.json': {}, '~/q/hooks.json': OURS },
    'only plugins inside the workspace',
  ],
])(
  'a registered plugin that Antigravity skips is reported with the cause (%#)',
  async (change, cause) => {
    const box = sandbox(REGISTERED);
    expect(await verdicts(box)).toEqual([]);
    box.write(change);
    expect(await findingsIn(box)).toMatchObject([
      { rule: 'misplaced-file', message: expect.stringContaining(cause) },
    ]);
    expect((await replaySample(box, 'Stop')).steps).toEqual([]);
  },
);

test("an enabled setting in a config.json that doesn't parse is reported only where it matters", async () => {
  const withSwitch = (enabled: boolean) =>
    sandbox({
      ...REGISTERED,
      '~/.gemini/config/config.json': `{"plugins":{"p":{"enabled":${enabled}}}`,
    });
  expect(await verdicts(withSwitch(false))).toEqual(['warning unread-switch']);
  expect(await verdicts(withSwitch(true))).toEqual([]);
});

test('a registered folder of plugins is not told to become one', async () => {
  const box = sandbox({
    [REGISTRY]: { entries: [{ path: 'all' }] },
    'all/hooks.json': OURS,
    'all/p/plugin.json': {},
    'all/p/hooks.json': OURS,
  });
  expect(await verdicts(box)).toEqual([]);
});
