import { chmodSync, existsSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  getHandlers,
  getHooks,
  LANGUAGES,
  locateHook,
  planDelete,
  planAddHandler,
  planHandlerChange,
  planHandlerMove,
  planDisableInWorkspace,
  planEnableInWorkspace,
  planPluginToggle,
  planRename,
  planTransfer,
  applyEdit,
} from '../../../src/engine/index';
import { createEventTree } from '../../../src/extension/authoring/event-tree';
import type { Row } from '../../../src/extension/views/row';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { done, loadHook, findLocation, TEAM_HOOKS } from './support';

const STOP = on('Stop', 'true');
const states = async (box: Sandbox) =>
  getHooks((await box.load()).files).map(({ scope, name, state }) => `${scope} ${name} ${state}`);

describe('a rename', () => {
  const warnings = async (to: string, from = 'm') => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { m: STOP, z: STOP, start: on('SessionStart', 'true'), twin: STOP },
      [GLOBAL_HOOKS]: { b: STOP, twin: STOP },
    });
    const { set, located } = await loadHook(box, WORKSPACE_HOOKS, from);
    return (await planRename(located, to, set)).warnings;
  };

  test('says nothing when the order stays', async () => expect(await warnings('sun')).toEqual([]));

  test('names the hooks that it passes, across files', async () => {
    expect(await warnings('Z')).toEqual([
      'On Stop, "Z" will run before "b", no longer after.',
      expect.stringContaining('order of their names'),
    ]);
    expect((await warnings('zz'))?.[0]).toBe(
      'On Stop, "zz" will run after "twin" and "z", no longer before.',
    );
  });

  test('says that a hook which it brings to life will block the agent', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { g: { enabled: false } },
      [GLOBAL_HOOKS]: { g: on('PreToolUse', './gone.sh') },
    });
    const { set, located } = await loadHook(box, GLOBAL_HOOKS, 'g');
    expect((await planRename(located, 'h', set)).warnings?.join()).toContain(
      '"h" will fail and block the agent',
    );
  });

  test('says which hook it hides, and which it no longer hides', async () => {
    expect((await warnings('b'))?.join()).toContain(
      '"b" in ~/.gemini/config/hooks.json will stop running',
    );
    expect((await warnings('two', 'twin'))?.join()).toContain(
      '"twin" in ~/.gemini/config/hooks.json will start running',
    );
  });
});

test('deleting a hook keeps its script, and tells equal names apart', async () => {
  const entry = [{ name: 'g', command: 'sh a.sh' }];
  const box = sandbox({
    [TEAM_HOOKS]: { version: 1, hooks: { post_compaction: entry, pre_teammate_add: entry } },
    'a.sh': '',
  });
  const set = await box.load();
  const { file, span } = getHooks(set.files)[1]!;
  await done(planDelete(locateHook(set, { file, hook: 'g', span }), set));
  expect(JSON.parse(box.read(TEAM_HOOKS)).hooks).toEqual({ post_compaction: entry });
  expect(existsSync(box.path('a.sh'))).toBe(true);
});

test("a handler's edit is refused once its file has changed, and so is a move past the end", async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { g: { Stop: [{ command: 'true' }, { command: 'false' }] } },
  });
  const set = await box.load();
  const first = getHandlers(set.files)[0]!;
  expect(() => planHandlerMove(first, 'up', set)).toThrow('order of their names');
  const change = await planHandlerChange(first, { timeoutMs: 5000 }, set);
  await done(planHandlerMove(first, 'down', set));
  await expect(done(change)).rejects.toThrow('changed while it was being edited');
  expect(JSON.parse(box.read(WORKSPACE_HOOKS)).g.Stop).toEqual([
    { command: 'false' },
    { command: 'true' },
  ]);
});

describe('a global hook', () => {
  test('is turned off for one workspace, and on again without a trace', async () => {
    const own = '{\n\t"own": {}\n}';
    const box = sandbox({ [GLOBAL_HOOKS]: { g: STOP }, [WORKSPACE_HOOKS]: own });
    const off = await loadHook(box, GLOBAL_HOOKS, 'g');
    await done(planDisableInWorkspace(off.located, findLocation(off.set, 'workspace'), off.set));
    expect(await states(box)).toContain('global g shadowed');
    const on = await loadHook(box, GLOBAL_HOOKS, 'g');
    await done(planEnableInWorkspace(on.located, on.set));
    expect(box.read(WORKSPACE_HOOKS)).toBe(own);
  });

  test('is not turned on by deleting an entry that holds something', async () => {
    const box = sandbox({
      [GLOBAL_HOOKS]: { g: STOP },
      [WORKSPACE_HOOKS]: { g: { enabled: false, Stopp: [] } },
    });
    const { set, located } = await loadHook(box, GLOBAL_HOOKS, 'g');
    expect(() => planEnableInWorkspace(located, set)).toThrow('Rename or delete the other hook');
  });
});

describe("a plugin's switch", () => {
  const SETTINGS = '~/.gemini/config/config.json';
  const turnOff = async (settings: string | null) => {
    const box = sandbox({
      '.agents/plugins/p/plugin.json': { name: 'other' },
      '.agents/plugins/p/hooks.json': { g: STOP },
      ...(settings !== null && { [SETTINGS]: settings }),
    });
    const set = await box.load();
    await done(planPluginToggle(set.files[0]!, false, set));
    expect(await states(box)).toEqual(['plugin g disabled']);
    return box.read(SETTINGS);
  };

  test.each([
    [null, '{\n  "plugins": {\n    "p": {\n      "enabled": false\n    }\n  }\n}\n'],
    [
      '{"a":1.0,"plugins":{"p":{"enabled":true,"x":1}}}',
      '{"a":1.0,"plugins":{"p":{"enabled":false,"x":1}}}',
    ],
    ['{"plugins":null}', '{"plugins":{"p":{"enabled":false}}}'],
    [
      '{\r\n\t// mine\r\n\t"plugins": {\r\n\t\t"q": {},\r\n\t},\r\n}',
      '{\r\n\t// mine\r\n\t"plugins": {\r\n\t\t"q": {},\r\n\t\t"p": {\r\n\t\t\t"enabled": false\r\n\t\t},\r\n\t},\r\n}',
    ],
  ])('changes nothing else in %j', async (before, after) =>
    expect(await turnOff(before)).toBe(after),
  );

  test.each(['{"plugins": [1]}', '{"a": '])('refuses %j', (text) =>
    expect(turnOff(text)).rejects.toThrow('Fix it first'),
  );
});

describe('undo', () => {
  const moved = async () => {
    const box = sandbox({
      'real.json': `\uFEFF${JSON.stringify({ g: STOP })}`,
      '.agents/keep': '',
    });
    symlinkSync(box.path('real.json'), box.path(WORKSPACE_HOOKS));
    chmodSync(box.path('real.json'), 0o600);
    const before = box.read(WORKSPACE_HOOKS);
    const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'g');
    const undo = await done(
      planTransfer(located, { kind: 'move', to: findLocation(set, 'global'), as: 'g' }, set),
    );
    return { box, before, undo };
  };

  test('takes back both files of a move, keeping the link and the mode', async () => {
    const { box, before, undo } = await moved();
    await applyEdit(undo);
    expect(box.read(WORKSPACE_HOOKS)).toBe(before);
    expect(lstatSync(box.path(WORKSPACE_HOOKS)).isSymbolicLink()).toBe(true);
    expect(statSync(box.path('real.json')).mode & 0o777).toBe(0o600);
    expect(existsSync(box.path(GLOBAL_HOOKS))).toBe(false);
  });

  test('touches neither if one has changed since', async () => {
    const { box, undo } = await moved();
    box.write({ [GLOBAL_HOOKS]: { g: STOP, more: STOP } });
    await expect(applyEdit(undo)).rejects.toThrow('has changed since');
    expect(await states(box)).toEqual(['global g active', 'global more active']);
  });

  test('removes a new script, unless it has been worked on', async () => {
    const box = sandbox();
    const set = await box.load();
    const action = { kind: 'new-script', language: LANGUAGES[0]! } as const;
    const undo = await done(
      planAddHandler(
        {
          location: findLocation(set, 'workspace'),
          hook: 'g',
          event: 'Stop',
          matcher: null,
          action,
        },
        set,
      ),
    );
    const script = '.agents/hooks/g.mjs';
    const fresh = box.read(script);
    box.write({ [script]: `${fresh}// mine` });
    await expect(applyEdit(undo)).rejects.toThrow('g.mjs has changed since');
    box.write({ [script]: fresh });
    await applyEdit(undo);
    expect([script, WORKSPACE_HOOKS].map(box.path).filter(existsSync)).toEqual([]);
  });
});

test("the view by event has the host's order across files, and loses no hook", async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: {
      b: { ...STOP, ...on('PreToolUse', 'true', { matcher: 'run_command' }) },
      off: { enabled: false, ...STOP },
    },
    [GLOBAL_HOOKS]: { c: STOP, Z: STOP, b: STOP },
    '.agent/hooks.json': '[',
  });
  const draw = (rows: Row[], margin = ''): string[] =>
    rows.flatMap((row) => [
      margin + row.label,
      ...(row.kind === 'group' ? draw(row.children, `${margin}  `) : []),
    ]);
  expect(draw(createEventTree({ set: await box.load(), findings: new Map() }))).toEqual([
    '.agent/hooks.json',
    'PreToolUse',
    '  1. b',
    'Stop',
    '  1. Z',
    '  2. b',
    '  3. c',
    'Other hooks',
    '  off',
    '  b',
  ]);
});
