import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkFile, type FileReport, type HookSet } from '../../../src/engine/index';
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

  it('groups by scope, file, hook, event and handler, with each state', async () => {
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
Workspace
  .agents/hooks.json
    [x] guard
      PreToolUse
        node guard.mjs (run_command, 5 s)
      Stop
        first
        second
    [ ] paused (disabled, no handlers)
Global
  ~/.gemini/config/hooks.json
    [x] guard (shadowed)
      Stop
        old
Plugins
  lint
    [x] tidy
      Stop
        make tidy`);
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
    expect(draw(getRows(set))).toBe('\nWorkspace\n  repo/.agents/hooks.json (no hooks)');
  });

  it('gives a broken file an error row, and still lists its hooks', async () => {
    const set = await load({ [WORKSPACE_HOOKS]: '{\n"a": {"Stop": [{"command": "true"}]},\n}' });
    const reports = set.files.map((file) => checkFile(file, set));
    expect(draw(getRows(set, reports))).toBe(`
Workspace
  .agents/hooks.json (dropped) <1 error>
    JSON doesn't allow a trailing comma. (line 2)
    [x] a (dropped)
      Stop
        true`);
  });

  it('says so of a file that could not be read', async () => {
    const set = await load({ [WORKSPACE_HOOKS]: ' '.repeat(2 * 1024 * 1024) });
    expect(draw(getRows(set))).toMatch(/The file is larger than 1 MB.* \(not read\)$/);
  });

  it('shows unsaved text, and marks its file', async () => {
    const box = sandbox(GUARD);
    const set = await box.load({ unsaved: new Map([[box.path(WORKSPACE_HOOKS), '{}']]) });
    expect(draw(getRows(set))).toBe('\nWorkspace\n  .agents/hooks.json (no hooks, unsaved)');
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
Workspace
  .agents/hooks.json <1 warning>
    [x] a <1 warning>
      Stop
        one
        two <1 warning>
    [x] b (no handlers)`);
  });

  it('shows a wrapped command by its label, and no checkbox where a hook has no "enabled"', async () => {
    const set = await load(GUARD);
    const hook = set.files[0]!.hooks[0]!;
    set.files[0]!.discovery = 'uninstalled';
    hook.enabled = null;
    hook.handlers[0]!.label = './original.sh';
    expect(draw(getRows(set))).toBe(`
Workspace
  .agents/hooks.json (not installed)
    guard
      PreToolUse
        ./original.sh (view_file)`);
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
      /refuser[^]*welcome[^]*no_force_push \(Registered in agent\.py\)[^]*Welcome.*shadowed/,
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
    expect(draw(getRows(await load(GUARD), [], [untested]))).toContain('[x] guard (no test)\n');
  });

  it('keeps keys unique when hooks share a name, and stable when one is added', async () => {
    const set = await load(GUARD);
    const keys = () => flatten(getRows(set)).map(({ key }) => key);
    const before = keys();
    set.files[0]!.hooks.push(set.files[0]!.hooks[0]!);
    expect(new Set(keys()).size).toBe(before.length + 3);
    expect(keys()).toEqual(expect.arrayContaining(before));
  });

  it("offers no edits on the recorder's rows, since each would be refused", async () => {
    const set = await load({ [GLOBAL_HOOKS]: { '!hookbench-recorder': on('Stop', 'true') } });
    const rows = flatten(getRows(set)).filter(({ hook }) => hook !== null);
    expect(rows.map(({ contextValue }) => contextValue.includes(';can:'))).toEqual([
      false,
      false,
      false,
    ]);
  });

  it("keeps a handler's key when it moves, so that a menu can't act on its neighbour", async () => {
    const keyAmong = async (...commands: string[]) => {
      const set = await load({
        [WORKSPACE_HOOKS]: { g: { Stop: commands.map((command) => ({ command })) } },
      });
      return flatten(getRows(set))
        .find(({ label }) => label === 'a')!
        .key.split('/')
        .at(-1);
    };
    expect(await keyAmong('a', 'b')).toBe(await keyAmong('b', 'a'));
  });

  it('tells commands and menus what a row is', async () => {
    const box = sandbox(PLUGIN);
    const row = flatten(getRows(await box.load())).at(-1)!;
    const file = box.path('.agents/plugins/lint/hooks.json');
    expect(row).toMatchObject({ file, hook: 'tidy', event: 'Stop' });
    expect(row.contextValue).toMatch(/^;handler;.*;can:set-enabled;.*;plugin;.*;replayable;$/);
  });
});
