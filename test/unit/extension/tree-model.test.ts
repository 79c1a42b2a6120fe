import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import manifest from '../../../package.json';
import { checkFile, type Context, type FileReport, type HookSet } from '../../../src/engine/index';
import { buildRows, getBadge } from '../../../src/extension/views/hook-rows';
import type { Row, RowDecorator } from '../../../src/extension/views/row';
import { createScopeTree } from '../../../src/extension/views/tree-model';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';

function getRows(set: HookSet, reports: FileReport[] = [], decorators: RowDecorator[] = []) {
  return buildRows(set, reports, createScopeTree, decorators);
}

function draw(rows: Row[], indent = '\n'): string {
  return rows
    .map(({ checked, label, description, findings, children }) => {
      const box = checked === null ? '' : `[${checked ? 'x' : ' '}] `;
      const detail = description.length > 0 ? ` (${description.join(', ')})` : '';
      const badge = getBadge(findings);
      const mark = badge ? ` <${badge.count} ${badge.severity}>` : '';
      return indent + box + label + detail + mark + draw(children, `${indent}  `);
    })
    .join('');
}

const flatten = (rows: Row[]): Row[] => rows.flatMap((row) => [row, ...flatten(row.children)]);
const load = (files: Files) => sandbox(files).load();
const GUARD = { [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'true', { matcher: 'view_file' }) } };
const PLUGIN = {
  '.agents/plugins/lint/plugin.json': { name: 'lint' },
  '.agents/plugins/lint/hooks.json': { tidy: on('Stop', 'make tidy') },
};

describe('the tree', () => {
  it('is empty without hook files, which brings up the welcome view', async () => {
    expect(getRows(await load({}))).toEqual([]);
  });

  it('gives one row to a scope with one file, and to a hook with one handler', async () => {
    const set = await load({
      [WORKSPACE_HOOKS]: {
        guard: {
          ...on('PreToolUse', 'node guard.mjs', { matcher: 'run_command', timeout: 5 }),
          Stop: [{ command: 'first' }, { command: 'second' }],
        },
        paused: { enabled: false },
      },
      [GLOBAL_HOOKS]: { guard: on('Stop', 'old') },
      ...PLUGIN,
    });
    expect(draw(getRows(set))).toBe(`
Workspace (.agents/hooks.json)
  [x] guard (3 handlers)
    before run_command (node guard.mjs)
    at stop (first)
    at stop (second)
  [ ] paused (disabled, no handlers)
Global (~/.gemini/config/hooks.json)
  [x] guard (shadowed, at stop)
[x] lint (workspace plugin)
  [x] tidy (at stop)`);
  });

  it('takes eleven rows for ten simple hooks', async () => {
    const hooks = Array.from({ length: 10 }, (_, at) => [`hook-${at}`, on('PreToolUse', 'true')]);
    const set = await load({ [WORKSPACE_HOOKS]: Object.fromEntries(hooks) });
    expect(flatten(getRows(set))).toHaveLength(11);
  });

  it.each([
    ['PreToolUse', 'run_command', 'before run_command'],
    ['PostToolUse', '*', 'after every tool'],
    ['PostToolUse', 'write_to_file|write_file', 'after write_to_file'],
    ['PreToolUse', 'run_command|read_file|view_file|mcp_a_b', 'before run_command +2'],
    ['PreToolUse', 'browser_.*', 'before browser_.*'],
    ['SessionStart', undefined, 'at session start'],
  ])('says when %s with the matcher %s runs', async (event, matcher, words) => {
    const set = await load({ [WORKSPACE_HOOKS]: { a: on(event, 'true', { matcher }) } });
    expect(draw(getRows(set))).toContain(`[x] a (${words})`);
  });

  it("shows a plugin's box and scope, and no box on the hooks of one that is off", async () => {
    const set = await load({
      ...PLUGIN,
      '~/.gemini/config/plugins/kit/plugin.json': { name: 'kit' },
      '~/.gemini/config/plugins/kit/hooks.json': { gate: on('Stop', 'true') },
      '~/.gemini/config/config.json': { plugins: { kit: { enabled: false } } },
    });
    expect(draw(getRows(set))).toBe(`
Plugins
  [x] lint (workspace plugin)
    [x] tidy (at stop)
  [ ] kit (off, global plugin)
    gate (plugin is off, at stop)`);
  });

  it('shows a hook that the workspace turns off as one unticked row', async () => {
    const off = { enabled: false };
    const set = await load({
      [WORKSPACE_HOOKS]: { notify: off, tidy: off, own: { ...off, ...on('Stop', 'true') } },
      [GLOBAL_HOOKS]: { notify: on('Stop', 'true'), own: on('Stop', 'true') },
      ...PLUGIN,
    });
    expect(draw(getRows(set))).toBe(`
Workspace (.agents/hooks.json)
  [ ] own (disabled, at stop)
Global (~/.gemini/config/hooks.json)
  [ ] notify (off in this workspace)
  [x] own (shadowed, at stop)
[x] lint (workspace plugin)
  [ ] tidy (off in this workspace)`);
  });

  it('names the root of each file when there are several', async () => {
    const box = sandbox({ 'app/.agents/hooks.json': {}, 'lib/.agents/hooks.json': {} });
    const set = await box.load({ workspaces: [box.path('app'), box.path('lib')] });
    expect(draw(getRows(set))).toBe(`
Workspace
  app/.agents/hooks.json (no hooks)
  lib/.agents/hooks.json (no hooks)`);
  });

  it("names a parent folder's file after that folder", async () => {
    const box = sandbox({ 'repo/.git/HEAD': '', 'repo/.agents/hooks.json': {}, 'repo/app/x': '' });
    const set = await box.load({ workspaces: [box.path('repo/app')] });
    expect(draw(getRows(set))).toBe('\nWorkspace (no hooks, repo/.agents/hooks.json)');
  });

  it('gives a broken file an error row, and still lists its hooks', async () => {
    const set = await load({ [WORKSPACE_HOOKS]: '{\n"a": {"Stop": [{"command": "true"}]},\n}' });
    const reports = set.files.map((file) => checkFile(file, set));
    expect(draw(getRows(set, reports))).toBe(`
Workspace (dropped, .agents/hooks.json) <1 error>
  JSON doesn't allow a trailing comma. (line 2)
  a (dropped, at stop)`);
  });

  it('says so of a file that could not be read', async () => {
    const set = await load({ [WORKSPACE_HOOKS]: ' '.repeat(2 * 1024 * 1024) });
    expect(draw(getRows(set))).toMatch(/The file is larger than 1 MB.* \(not read\)$/);
  });

  it('shows unsaved text, and marks its file', async () => {
    const box = sandbox(GUARD);
    const set = await box.load({ unsaved: new Map([[box.path(WORKSPACE_HOOKS), '{}']]) });
    expect(draw(getRows(set))).toBe('\nWorkspace (unsaved, no hooks, .agents/hooks.json)');
  });

  it("badges a finding's file, hook and handler, and no other row", async () => {
    const hooks = { a: { Stop: [{ command: 'one' }, { command: 'two' }] }, b: {} };
    const set = await load({ [WORKSPACE_HOOKS]: hooks });
    const { path, system, text } = set.files[0]!;
    const finding = (severity: 'warning' | 'hint', word: string) => ({
      ...{ rule: 'slow', severity, effect: 'risk' as const, message: 'Slow.', hook: 'a' },
      ...{ span: { offset: text.indexOf(word), length: 3 }, line: 1, column: 1, fixes: [] },
    });
    const reports = [finding('warning', 'two'), finding('hint', 'one')].map((one) => ({
      ...{ path, system, loads: true, findings: [one] },
    }));
    expect(draw(getRows(set, reports))).toBe(`
Workspace (.agents/hooks.json) <1 warning>
  [x] a (2 handlers) <1 warning>
    at stop (one)
    at stop (two) <1 warning>
  [x] b (no handlers)`);
  });

  it('shows a wrapped command by its label, and no checkbox where a hook has no "enabled"', async () => {
    const set = await load(GUARD);
    const hook = set.files[0]!.hooks[0]!;
    set.files[0]!.discovery = 'uninstalled';
    hook.enabled = null;
    hook.handlers[0]!.label = './original.sh';
    expect(flatten(getRows(set))[1]!.tooltip).toContain('./original.sh');
    expect(draw(getRows(set))).toBe(`
Workspace (not installed, .agents/hooks.json)
  guard (before view_file)`);
  });

  it('holds three hook systems, with a checkbox only where a hook can be disabled', async () => {
    const team = '.agents/gg/team-hooks.json';
    const onAdd = (name: string) => ({
      version: 1,
      hooks: { pre_teammate_add: [{ name, command: 'true' }] },
    });
    const set = await load({
      [WORKSPACE_HOOKS]: { refuser: on('PreToolUse', 'true') },
      [team]: onAdd('welcome'),
      [`~/${team}`]: onAdd('Welcome'),
      'agent.py': readFileSync('examples/python-sdk/agent.py'),
      'guards.py': readFileSync('examples/python-sdk/guards.py'),
    });
    const tree = draw(getRows(set));
    expect(tree).toMatch(
      /refuser[^]*welcome[^]*no_force_push \(before each tool call, Registered in agent\.py\)[^]*Welcome.*shadowed/,
    );
    expect(tree).toMatch(/^ +\[x\] refuser/m);
    expect(tree).toMatch(/^ +welcome/m);
  });

  it("shows a plugin's own repository with its findings, marked as not installed", async () => {
    const set = await load({
      'plugin.json': { name: 'kit' },
      'hooks.json': { gate: on('Stop', 'true'), typo: on('SessionStart', './gone.sh') },
    });
    const reports = set.files.map((file) => checkFile(file, set));
    const rows = getRows(set, reports);
    expect(draw(rows)).toMatch(/not installed[^]*gate/);
    expect(JSON.stringify(reports.flatMap(({ findings }) => findings))).toMatch(/gone\.sh/);
  });

  it('lets a decorator add to rows', async () => {
    const untested: RowDecorator = ({ kind }) =>
      kind === 'hook' ? { description: 'no test' } : null;
    expect(draw(getRows(await load(GUARD), [], [untested]))).toContain(
      '[x] guard (before view_file, no test)',
    );
  });

  it('keeps keys unique when hooks share a name, and stable when one is added', async () => {
    const set = await load(GUARD);
    const keys = () => flatten(getRows(set)).map(({ key }) => key);
    const before = keys();
    set.files[0]!.hooks.push(set.files[0]!.hooks[0]!);
    expect(new Set(keys()).size).toBe(before.length + 1);
    expect(keys()).toEqual(expect.arrayContaining(before));
  });

  it("keeps a handler's key when it moves, so that a menu can't act on its neighbour", async () => {
    const keyAmong = async (...commands: string[]) => {
      const set = await load({
        [WORKSPACE_HOOKS]: { g: { Stop: commands.map((command) => ({ command })) } },
      });
      return flatten(getRows(set))
        .find(({ description }) => description[0] === 'a')!
        .key.split('/')
        .at(-1);
    };
    expect(await keyAmong('a', 'b')).toBe(await keyAmong('b', 'a'));
  });
});

describe('a row offers', () => {
  const getCheckedRows = (set: HookSet) =>
    getRows(
      set,
      set.files.map((file) => checkFile(file, set)),
    );
  const offersOf = async (files: Files, label: string, given: Partial<Context> = {}) =>
    flatten(getCheckedRows(await sandbox(files).load(given)))
      .filter((row) => row.label === label)
      .map(({ contextValue }) => contextValue.split(';').slice(2, -1).sort().join(' '));
  const STOP = on('Stop', 'true');

  it("the hook's commands and its only handler's, each of which has a menu item", async () => {
    const files = { [GLOBAL_HOOKS]: { a: on('Stop', 'sh a.sh') }, '~/.gemini/config/a.sh': '' };
    const [offers] = await offersOf(files, 'a');
    expect(offers).toBe(
      'addHandler copyHook deleteHook disableHook duplicateHook editHandler moveHook openScript packPlugin probeHook removeHandler renameHook replayEvent turnOffInWorkspace',
    );
    const menu = manifest.contributes.menus['view/item/context'];
    for (const id of offers!.split(' ')) {
      const when = `view == hookbench.hooks && viewItem =~ /;${id};/`;
      expect(menu).toContainEqual(expect.objectContaining({ command: `hookbench.${id}`, when }));
    }
  });

  it("the scope's commands and its only file's", async () => {
    expect(await offersOf(GUARD, 'Workspace')).toEqual(['addHook addRecipe replayEvent']);
    expect(await offersOf(PLUGIN, 'lint')).toEqual(['disablePlugin replayEvent']);
  });

  it('a move only towards another handler of the event', async () => {
    const moves = (offers: string[]) => offers.map((it) => it.match(/(?<=moveHandler)\w+/g));
    const Stop = ['a', 'b', 'c'].map((command) => ({ command }));
    const files = { [WORKSPACE_HOOKS]: { a: { ...on('SessionStart', 'true'), Stop }, b: STOP } };
    expect(moves(await offersOf(files, 'at stop'))).toEqual([['Down'], ['Down', 'Up'], ['Up']]);
    expect(moves(await offersOf(files, 'at session start'))).toEqual([null]);
    const post_compaction = ['a', 'b'].map((name) => ({ name, command: 'true' }));
    const team = { '.agents/gg/team-hooks.json': { version: 1, hooks: { post_compaction } } };
    expect(moves(await offersOf(team, 'b'))).toEqual([['Up']]);
  });

  it('no edit in a file that is not JSON, nor of the recorder', async () => {
    const broken = { [WORKSPACE_HOOKS]: `{"a": ${JSON.stringify(STOP)},}` };
    expect([await offersOf(broken, 'a'), await offersOf(broken, 'Workspace')]).toEqual([
      [''],
      [''],
    ]);
    const recorder = '!hookbench-recorder';
    expect(await offersOf({ [GLOBAL_HOOKS]: { [recorder]: STOP } }, recorder)).toEqual([
      'disableHook',
    ]);
  });

  it.each<[string, Files, Partial<Context>, RegExp]>([
    [
      'is disabled',
      { [GLOBAL_HOOKS]: { a: { ...STOP, enabled: false } } },
      {},
      /replay|probe|turnO/,
    ],
    ['has no folder open', {}, { workspaces: [] }, /moveHook|copyHook|turnO/],
    ["can't be hidden by a broken file", { [WORKSPACE_HOOKS]: '{' }, {}, /turnO/],
    ['another one shadows', { [WORKSPACE_HOOKS]: { a: on('Stop', 'x') } }, {}, /turnO|replay/],
    ['drops its file', { [GLOBAL_HOOKS]: { a: on('Stop', '') } }, {}, /duplicate|copy|moveHook/],
  ])('nothing in vain on a global hook that %s', async (_, files, given, refused) => {
    const offers = (await offersOf({ [GLOBAL_HOOKS]: { a: STOP }, ...files }, 'a', given)).at(-1);
    expect(offers).toContain('deleteHook');
    expect(offers).not.toMatch(refused);
  });
});
