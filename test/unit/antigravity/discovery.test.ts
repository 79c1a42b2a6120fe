import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { getHooks, type Context } from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';

const named = (name: string) => ({ [name]: on('Stop', `echo ${name} >&2`) });
const plugin = (folder: string, hook: string, manifest: object | string = {}) => ({
  [`${folder}/plugin.json`]: manifest,
  [`${folder}/hooks.json`]: named(hook),
});

async function listed(box: Sandbox, given?: Partial<Context>) {
  const { files } = await box.load(given);
  return getHooks(files).map(({ name, scope, state }) => `${name} ${scope} ${state}`);
}

async function running(box: Sandbox, given?: Partial<Context>) {
  const { steps } = await replaySample(box, 'Stop', given);
  return steps.filter(({ status }) => status === 'ok').map(({ hook }) => hook);
}

describe('locations', () => {
  test('the global file follows the home folder, not GEMINI_HOME', async () => {
    const box = sandbox({
      [GLOBAL_HOOKS]: named('mine'),
      'other/config/hooks.json': named('moved'),
    });
    const env = { ...box.env, GEMINI_HOME: box.path('other') };
    expect(await listed(box, { env })).toEqual(['mine global active']);
  });

  test.each(['.agents', '.agent', '_agents', '_agent'])(
    'a workspace file in %s',
    async (folder) => {
      const box = sandbox({ [`${folder}/hooks.json`]: named('a') });
      expect(await listed(box)).toEqual(['a workspace active']);
    },
  );

  const nested = {
    '.agents/hooks.json': named('above'),
    'repo/.agents/hooks.json': named('top'),
    'repo/a/_agent/hooks.json': named('middle'),
    'repo/a/b/.agents/hooks.json': named('opened'),
    'repo/a/b/c/.agents/hooks.json': named('child'),
  };

  test.each(['repo/.git/HEAD', 'repo/.git'])(
    'parents count up to the git root (%s)',
    async (git) => {
      const box = sandbox({ ...nested, [git]: '' });
      const workspaces = [box.path('repo/a/b')];
      expect(await running(box, { workspaces })).toEqual(['middle', 'opened', 'top']);
    },
  );

  test('with no git root, only the opened folder counts', async () => {
    const box = sandbox(nested);
    expect(await running(box, { workspaces: [box.path('repo/a/b')] })).toEqual(['opened']);
  });

  test('each root contributes, and a parent that they share counts once', async () => {
    const box = sandbox({
      '.git/HEAD': '',
      [WORKSPACE_HOOKS]: named('shared'),
      'one/.agents/hooks.json': named('one'),
      'two/.agents/hooks.json': named('two'),
    });
    expect(await listed(box, { workspaces: [box.path('one'), box.path('two')] })).toEqual([
      'one workspace active',
      'two workspace active',
      'shared workspace active',
    ]);
  });

  test('a folder that links to another counts once, and a loop of links is passed over', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: named('a') });
    symlinkSync('.agents', box.path('.agent'));
    symlinkSync('_agents', box.path('_agents'));
    expect(await listed(box)).toEqual(['a workspace active']);
  });

  test('nothing runs from the locations that Antigravity does not read', async () => {
    const box = sandbox({
      'hooks.json': named('root'),
      '.gemini/hooks.json': named('dot-gemini'),
      '.gemini/config/hooks.json': named('project-config'),
      '.agents/settings.json': { hooks: named('settings') },
      '.agents/plugins/p/plugin.json': { hooks: named('manifest') },
      '.agents/plugins/p/hooks/hooks.json': named('subfolder'),
      '.agents/agents/helper.md': '---\nname: helper\n---\n',
      '.agents/agents/hooks.json': named('unlisted'),
      '~/.gemini/hooks.json': named('legacy'),
      '~/.gemini/antigravity-cli/hooks.json': named('legacy-cli'),
      [WORKSPACE_HOOKS]: named('real'),
    });
    expect(await running(box)).toEqual(['real']);
    expect((await listed(box)).filter((row) => row.endsWith('active'))).toEqual([
      'real workspace active',
    ]);
  });

  test('a legacy path that links to the global file adds nothing', async () => {
    const box = sandbox({ [GLOBAL_HOOKS]: named('a'), '~/.gemini/antigravity-cli/x': '' });
    symlinkSync(box.path(GLOBAL_HOOKS), box.path('~/.gemini/antigravity-cli/hooks.json'));
    expect(await listed(box)).toEqual(['a global active']);
  });

  test('files are read anew for each replay, and a half-written one loses its hooks', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: named('a') });
    expect(await running(box)).toEqual(['a']);
    box.write({ [WORKSPACE_HOOKS]: box.read(WORKSPACE_HOOKS).slice(0, -4) });
    expect(await running(box)).toEqual([]);
  });
});

describe('plugins', () => {
  test.each(['.antigravity-plugin/plugin.json', '.gemini-plugin/plugin.json', 'plugin.json'])(
    'a manifest at %s, with comments',
    async (manifest) => {
      const box = sandbox({
        [`_agents/plugins/p/${manifest}`]: '// ours\n{"name": "p"}',
        '_agents/plugins/p/hooks.json': named('a'),
      });
      expect(await listed(box)).toEqual(['a plugin active']);
    },
  );

  test('only direct children with a manifest that parses', async () => {
    const box = sandbox({
      ...plugin('~/.gemini/config/plugins/sound', 'sound'),
      ...plugin('.agents/plugins/broken', 'broken', '{"name":'),
      ...plugin('.agents/plugins/group/deep', 'deep'),
      '.agents/plugins/bare/hooks.json': named('bare'),
    });
    expect(await running(box)).toEqual(['sound']);
  });

  test.each([
    [undefined, undefined, 'active'],
    [true, undefined, 'disabled'],
    [true, true, 'active'],
    [false, false, 'disabled'],
  ])(
    'disabled: %s in the manifest and enabled: %s in config.json is %s',
    async (disabled, enabled, state) => {
      const box = sandbox({
        ...plugin('.agents/plugins/p', 'a', { disabled }),
        '~/.gemini/config/config.json': { plugins: { p: { enabled } } },
      });
      expect(await listed(box)).toEqual([`a plugin ${state}`]);
    },
  );

  test.each([
    [false, ['local plugin active', 'installed plugin shadowed']],
    [true, ['local plugin disabled', 'installed plugin active']],
  ])("a workspace's plugin replaces a global one, unless disabled (%s)", async (disabled, rows) => {
    const box = sandbox({
      ...plugin('.agents/plugins/p', 'local', { disabled }),
      ...plugin('~/.gemini/config/plugins/p', 'installed'),
    });
    expect(await listed(box)).toEqual(rows);
  });

  test('plugins.json registers a plugin, or a folder of them with filters', async () => {
    const box = sandbox({
      '.agents/plugins.json': {
        entries: [
          { path: 'tools/single' },
          { path: 'many', include_only: ['a', 'b-.*'], exclude: ['b-old'] },
        ],
      },
      ...plugin('tools/single', 'single'),
      ...['a', 'b-new', 'b-old', 'c'].reduce(
        (all, name) => ({ ...all, ...plugin(`many/${name}`, name) }),
        {},
      ),
    });
    expect(await running(box)).toEqual(['a', 'b-new', 'single']);
  });

  test('inherits takes a folder or another registry, and survives a cycle', async () => {
    const box = sandbox({
      '.agents/plugins.json': {
        inherits: [{ path: 'team.json', exclude: ['y'] }, { path: 'more' }],
      },
      'team.json': { entries: [{ path: 'team' }], inherits: [{ path: '.agents/plugins.json' }] },
      ...plugin('team/x', 'x'),
      ...plugin('team/y', 'y'),
      ...plugin('more/z', 'z'),
    });
    expect(await running(box)).toEqual(['x', 'z']);
  });

  test("from 1.5.2 a workspace's entries must lie inside it; the global ones need not", async () => {
    const box = sandbox({
      '.agents/plugins.json': { entries: [{ path: '../outside' }] },
      '~/.gemini/config/plugins.json': { entries: [{ path: '~/mine' }] },
      ...plugin('../outside', 'outside'),
      ...plugin('~/mine', 'mine'),
    });
    expect(await running(box, { agyVersion: '1.5.1' })).toEqual(['mine', 'outside']);
    expect(await running(box, { agyVersion: '1.5.2' })).toEqual(['mine']);
  });

  test('workspaceOnly leaves out the global file, global plugins and their settings', async () => {
    const box = sandbox({
      [GLOBAL_HOOKS]: named('global'),
      ...plugin('~/.gemini/config/plugins/g', 'installed'),
      ...plugin('.agents/plugins/p', 'local'),
      '~/.gemini/config/config.json': { plugins: { p: { enabled: false } } },
    });
    expect(await listed(box, { workspaceOnly: true })).toEqual(['local plugin active']);
  });
});

describe('one name in several files', () => {
  test("the workspace's hook replaces the global one, with all its events", async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { a: on('SessionStart', 'true') },
      [GLOBAL_HOOKS]: named('a'),
    });
    expect(await listed(box)).toEqual(['a workspace active', 'a global shadowed']);
    expect(await running(box)).toEqual([]);
  });

  test('a disabled workspace hook turns the global one off', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { a: { enabled: false } },
      [GLOBAL_HOOKS]: named('a'),
    });
    expect(await listed(box)).toEqual(['a workspace disabled', 'a global shadowed']);
  });

  test('the nearest folder wins, then the global file, then plugins, and that is marked as inferred', async () => {
    const box = sandbox({
      '.git/HEAD': '',
      'app/.agents/hooks.json': named('a'),
      [WORKSPACE_HOOKS]: named('a'),
      [GLOBAL_HOOKS]: named('b'),
      ...plugin('.agents/plugins/p', 'b'),
    });
    const hooks = getHooks((await box.load({ workspaces: [box.path('app')] })).files);
    const shadowed = hooks.filter(({ state }) => state === 'shadowed');
    expect(shadowed.map(({ file }) => relative(box.workspace, file))).toEqual([
      '.agents/hooks.json',
      '.agents/plugins/p/hooks.json',
    ]);
    shadowed.forEach(({ stateReason }) => expect(stateReason).toContain('inferred'));
  });

  test('a dropped file, a disabled plugin and a null hook shadow nothing', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { version: 1, ...named('a') },
      '_agents/hooks.json': { a: null },
      ...plugin('.agents/plugins/off', 'a', { disabled: true }),
      ...plugin('.agents/plugins/on', 'a'),
    });
    expect(await listed(box)).toEqual([
      'a workspace dropped',
      'a plugin disabled',
      'a plugin active',
    ]);
  });

  test('shadowed beats disabled, and names are case-sensitive', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: named('a'),
      [GLOBAL_HOOKS]: { a: { enabled: false }, A: {} },
    });
    expect(await listed(box)).toEqual([
      'a workspace active',
      'a global shadowed',
      'A global active',
    ]);
  });
});
