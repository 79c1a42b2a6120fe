import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  checkFile,
  HookCache,
  needsScan,
  type CheckedSet,
  type Context,
} from '../../../src/engine/index';
import { applyImport, planImport } from '../../../src/engine/systems/antigravity/index';
import { recordFolderReads } from '../../support/folder-reads';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { py } from '../../support/python';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

const TEAM_HOOKS = '.agents/gg/team-hooks.json';
const pythonHook = (name: string) => py(`@hooks.stop\ndef ${name}(args): ...`);
const plugin = (folder: string) => ({
  [`${folder}/plugin.json`]: { name: 'plugin' },
  [`${folder}/hooks.json`]: { [folder]: on('Stop', 'true') },
});
const PROJECT = {
  [WORKSPACE_HOOKS]: {
    a: on('Stop', './here.sh'),
    b: on('Stop', 'sh ../bin/gone.sh'),
    c: on('Stop', 'sh ../tools/lint.sh'),
  },
  'tools/lint.sh': '',
  '.agents/here.sh': '#!/bin/sh\n',
  '.agents/plugins.json': { inherits: [{ path: 'shared/more.json' }] },
  ...plugin('.agents/plugins/lint'),
  ...plugin('vendor/extra'),
  'shared/more.json': {},
  [TEAM_HOOKS]: {},
  '.gitignore': 'build/\n',
  'README.md': '',
  'app/main.py': 'print()\n',
  'app/deep/guard.py': pythonHook('guard'),
  'build/built.py': pythonHook('built'),
  'web/index.ts': '',
};

const summarize = ({ set, reports }: CheckedSet) => ({
  files: set.files.map(({ path, hooks }) => [path, hooks.map(({ name, state }) => name + state)]),
  reports,
});

/** An editor that has loaded the project once. */
async function openProject({ scan = true } = {}) {
  const box = sandbox(PROJECT);
  const settings: Partial<Context> = {};
  const editor = { changes: 0, unsaved: new Map<string, string>() };
  const cache = new HookCache(
    () => box.context(settings),
    () => editor.changes++,
  );
  onTestFinished(() => cache.dispose());
  const load = async () => {
    const loaded = await cache.load(new Map(editor.unsaved), { scan });
    cache.watch([loaded.set]);
    return loaded;
  };
  const firstReads = await recordFolderReads(load);
  return {
    box,
    cache,
    editor,
    settings,
    load,
    firstReads,
    save: (files: Files) => {
      box.write(files);
      Object.keys(files).forEach((name) => cache.invalidate(box.path(name)));
    },
    /** Compares the cached result with one that is read afresh, and returns it. */
    expectFresh: async () => {
      const cached = summarize(await load());
      const set = await box.load({ ...settings, unsaved: editor.unsaved });
      const reports = set.files.map((file) => checkFile(file, set));
      expect(cached).toEqual(summarize({ set, reports }));
      return cached;
    },
  };
}

describe('needless work', () => {
  it.each(['README.md', 'web/index.ts', 'web/new.ts', 'package.json', 'node_modules/a/index.js'])(
    'saving %s reads no folder, and announces nothing',
    async (name) => {
      const { box, editor, load, save, firstReads } = await openProject();
      expect(firstReads).toContain(box.path('app/deep'));
      const reads = await recordFolderReads(() => {
        save({ [name]: 'changed' });
        return load();
      });
      expect([reads, editor.changes]).toEqual([[], 0]);
    },
  );

  it('reads no folder for a saved Python file, and only its own for a new one', async () => {
    const { box, load, save } = await openProject();
    const readsFor = (files: Files) =>
      recordFolderReads(() => {
        save(files);
        return load();
      });
    expect(await readsFor({ 'app/main.py': 'print(1)\n' })).toEqual([]);
    expect(await readsFor({ 'app/new.py': '' })).toEqual([box.path('app')]);
  });

  it('loads only the system whose file is typed in, and reads no folder', async () => {
    const { box, editor, load } = await openProject();
    const before = (await load()).set.files;
    editor.unsaved.set(box.path(WORKSPACE_HOOKS), JSON.stringify({ c: on('Stop', './here.sh') }));
    expect(await recordFolderReads(load)).toEqual([]);
    const kept = (await load()).set.files.filter((file) => before.includes(file));
    expect(kept.map(({ system }) => system)).toEqual(['goldengoose', 'sdk']);
  });

  it('does not scan until asked, and only a Python file that may have hooks asks', async () => {
    const { box, editor, save, firstReads } = await openProject({ scan: false });
    expect(firstReads).not.toContain(box.workspace);
    save({ 'app/new.py': pythonHook('added') });
    expect(editor.changes).toBe(0);
    const asks = (name: string) => needsScan(box.path(name), box.context());
    expect(['app/main.py', WORKSPACE_HOOKS, 'app/new.py'].map(asks)).toEqual([false, false, true]);
  });
});

describe('nothing goes stale', () => {
  it('notices a new project file in another letter case', async () => {
    const { load, save } = await openProject();
    save({ '.agents/Hookbench.json': { version: 1, require: ['absent'] } });
    const findings = (await load()).dataFiles.flatMap(({ report }) => report.findings);
    expect(findings).toMatchObject([{ message: expect.stringContaining('"absent"') }]);
  });

  it('notices a change to the source of an import', async () => {
    const { box, cache, load, save, expectFresh } = await openProject();
    const source = '.claude/settings.json';
    const running = (command: string) => ({
      [source]: { hooks: { Stop: [{ hooks: [{ command }] }] } },
    });
    box.write(running('true'));
    await applyImport(await planImport({ path: box.path(source) }, box.context()));
    cache.invalidateAll();
    await load();
    save(running('date'));
    expect(JSON.stringify(await expectFresh())).toContain('stale-import');
  });

  /** Each makes a change, and returns the paths that an editor would report for it. */
  type Change = (box: Sandbox) => string[];
  const write =
    (files: Files, reported = Object.keys(files)): Change =>
    (box) => (box.write(files), reported);
  const remove =
    (name: string): Change =>
    (box) => (rmSync(box.path(name), { recursive: true }), [name]);
  const rename =
    (from: string, to: string): Change =>
    (box) => (renameSync(box.path(from), box.path(to)), [from, to]);

  it.each<[string, Change]>([
    ['a changed hook file', write({ [WORKSPACE_HOOKS]: {} })],
    ['a new hook file', write({ [GLOBAL_HOOKS]: { a: on('Stop', 'true') } })],
    ['a new misplaced file', write({ 'hooks.json': { a: on('Stop', 'true') } })],
    ['a deleted hook file', remove(TEAM_HOOKS)],
    ['a renamed hook folder', rename('.agents', '_agents')],
    ['a new plugin', write(plugin('.agents/plugins/new'), ['.agents/plugins/new'])],
    ['a deleted plugin', remove('.agents/plugins/lint')],
    ['a renamed plugin', rename('.agents/plugins/lint', '.agents/plugins/style')],
    ['a renamed plugins folder', rename('.agents/plugins', '.agents/old')],
    ['a deleted manifest', remove('.agents/plugins/lint/plugin.json')],
    ['an inherited registry', write({ 'shared/more.json': { entries: [{ path: 'vendor' }] } })],
    ['a new script', write({ 'bin/gone.sh': '' })],
    ['a new folder with a script', write({ 'bin/gone.sh': '' }, ['bin'])],
    ['a changed script', write({ '.agents/here.sh': '#!/bin/sh\r\n' })],
    [
      "a script's mode",
      (box) => (chmodSync(box.path('.agents/here.sh'), 0o644), ['.agents/here.sh']),
    ],
    ['a deleted script', remove('.agents/here.sh')],
    ['a renamed script', rename('.agents/here.sh', '.agents/there.sh')],
    ['a renamed script folder', rename('tools', 'utilities')],
    ['a Python file that gains a hook', write({ 'app/main.py': pythonHook('added') })],
    ['a Python file that loses its hook', write({ 'app/deep/guard.py': '' })],
    ['a new Python file', write({ 'web/new.py': pythonHook('added') })],
    ['a new Python file in new folders', write({ 'a/b/new.py': pythonHook('added') })],
    ['a new Python folder', write({ 'a/b/new.py': pythonHook('added') }, ['a'])],
    ['a deleted Python file', remove('app/deep/guard.py')],
    ['a deleted Python folder', remove('app')],
    ['a renamed Python file', rename('app/deep/guard.py', 'guard.py')],
    ['a renamed Python folder', rename('app', 'lib')],
    ['a changed ignore file', write({ '.gitignore': '' })],
    ['a new virtual environment', write({ 'app/pyvenv.cfg': '' })],
    [
      'a replaced Python folder',
      (box) => {
        rmSync(box.path('app'), { recursive: true });
        box.write({ 'app/deep/guard.py': '', 'app/deep/other.py': pythonHook('other') });
        return ['app/main.py', 'app'];
      },
    ],
  ])('after %s', async (_, change) => {
    const { box, cache, editor, load, expectFresh } = await openProject();
    const before = summarize(await load());
    change(box).forEach((name) => cache.invalidate(box.path(name)));
    expect(editor.changes).toBeGreaterThan(0);
    expect(await expectFresh()).not.toEqual(before);
  });

  it('after the target of a linked Python file gains a hook', async () => {
    const { box, cache, save, expectFresh } = await openProject();
    save({ 'build/target.py': '' });
    symlinkSync(box.path('build/target.py'), box.path('app/link.py'));
    cache.invalidate(box.path('app/link.py'));
    const before = await expectFresh();
    save({ 'build/target.py': pythonHook('linked') });
    expect(await expectFresh()).not.toEqual(before);
  });

  it('after a change outside the workspace, which no editor reports', async () => {
    const { box, editor, expectFresh } = await openProject();
    const before = await expectFresh();
    // The watcher takes its first look in the background, so the file is written until it notices.
    await vi.waitFor(() => {
      box.write({ [GLOBAL_HOOKS]: { global: on('Stop', 'true') } });
      expect(editor.changes).toBeGreaterThan(0);
    }, 30_000);
    expect(await expectFresh()).not.toEqual(before);
  });

  it('after a change during the scan', async () => {
    const { box, cache, load, save, expectFresh } = await openProject();
    for (let at = 0; at < 300; at++) mkdirSync(box.path(`web/${at}`));
    cache.clear();
    const scanning = load();
    save({ 'early.py': pythonHook('early'), 'web/99/late.py': pythonHook('late') });
    await scanning;
    expect(JSON.stringify((await expectFresh()).files)).toMatch(/early.*late/);
  });

  it('after a change of settings or of folders', async () => {
    const { box, cache, settings, expectFresh } = await openProject();
    const before = await expectFresh();
    settings.ignoredRules = ['script-missing'];
    cache.invalidateAll();
    expect(await expectFresh()).not.toEqual(before);
    settings.workspaces = [box.path('build')];
    cache.clear();
    expect((await expectFresh()).files).toEqual([[box.path('build/built.py'), ['builtactive']]]);
  });

  it.each([
    [WORKSPACE_HOOKS, JSON.stringify({ typed: on('Stop', 'true') })],
    [GLOBAL_HOOKS, JSON.stringify({ a: on('Stop', 'true') })],
    ['hooks.json', JSON.stringify({ typed: on('Stop', 'true') })],
    [TEAM_HOOKS, '{'],
    ['app/main.py', pythonHook('typed')],
  ])('after typing in %s, and after closing it unsaved', async (name, text) => {
    const { box, editor, save, expectFresh } = await openProject();
    save({ [GLOBAL_HOOKS]: {} });
    const before = await expectFresh();
    for (const typed of ['', text]) {
      editor.unsaved.set(box.path(name), typed);
      await expectFresh();
    }
    expect(await expectFresh()).not.toEqual(before);
    editor.unsaved.clear();
    expect(await expectFresh()).toEqual(before);
  });

  it('at any keystroke', async () => {
    const { box, editor, save, expectFresh } = await openProject();
    save({ [GLOBAL_HOOKS]: { shared: on('Stop', 'sh here.sh') }, 'top.sh': '' });
    const text = JSON.stringify({ a: on('Stop', 'sh top.sh'), shared: on('Stop', 'sh here.sh') });
    const typed = Array.from(text, (_, at) => text.slice(0, at + 1));
    for (const state of [...typed, ` ${text}`, text.replace('shared', 'own'), text]) {
      editor.unsaved.set(box.path(WORKSPACE_HOOKS), state);
      await expectFresh();
    }
    const { reports } = await expectFresh();
    expect(reports.slice(0, 2).flatMap(({ findings }) => findings.map(({ rule }) => rule))).toEqual(
      ['script-path', 'shadowed-hook', 'shadowed-hook', 'script-missing'],
    );
  });
});
