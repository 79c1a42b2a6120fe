import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  applyEdit,
  findHook,
  getTestFolders,
  listTestFiles,
  loadTestFile,
  planDelete,
  planDuplicate,
  planHandlerRemoval,
  planRename,
  planTransfer,
  runTests,
} from '../../../src/engine/index';
import { findAddedRecipes, packPlugin } from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hook-files';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';
import { add } from '../recipes/support';
import { done, findLocation, getProblems, listFiles, loadHook, readAll } from './support';

const [SCRIPT, TESTS] = ['.agents/hooks/telemetry.mjs', '.agents/hook-tests/telemetry.json'];
/** How many tests come with the recipe. */
const SHIPPED = 6;
const SAVED = '.agents/hook-tests/saved.json';
const saved = (...lists: string[][]) => ({
  version: 1,
  tests: lists.map((succeeded) => ({
    name: succeeded.join('+'),
    event: 'PreToolUse',
    expect: { succeeded },
  })),
});

async function withTelemetry(files: Files = {}) {
  const box = sandbox(files);
  await add(box, 'telemetry');
  return box;
}

async function expectPassing(box: Sandbox, count: number) {
  const set = await box.load();
  const paths = getTestFolders(set).flatMap(listTestFiles);
  const files = await Promise.all(paths.map((path) => loadTestFile(path, set.context)));
  const failures = [];
  for await (const result of runTests(files, set.context)) failures.push(result.failures);
  expect(failures).toEqual(Array(count).fill([]));
  expect(getProblems(set)).toEqual([]);
}

async function remove(box: Sandbox, name = 'telemetry', file = WORKSPACE_HOOKS) {
  const { set, located } = await loadHook(box, file, name);
  const plan = await planDelete(located, set);
  return { undo: await done(plan), said: [...plan.notes!, ...plan.warnings!].join('\n') };
}

async function rename(box: Sandbox, to: string) {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'telemetry');
  return done(planRename(located, to, set));
}

async function transfer(box: Sandbox, kind: 'move' | 'copy', as = 'telemetry') {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'telemetry');
  return done(planTransfer(located, { kind, to: findLocation(set, 'global'), as }, set));
}

describe('a table of commands', () => {
  const commands = { deny: ['cat main.go'] };

  test("follows the hook whose file it is in, and leaves another hook's test", async () => {
    const box = await withTelemetry();
    box.write({ [TESTS]: { ...saved(['other']), commands } });
    await transfer(box, 'move');
    expect(JSON.parse(box.read(TESTS))).toEqual(saved(['other']));
    expect(JSON.parse(box.read('~/.gemini/config/hook-tests/telemetry.json'))).toEqual({
      ...saved(),
      commands,
    });
  });

  test("stays in another file when the hook's tests leave it", async () => {
    const box = await withTelemetry({ [SAVED]: { ...saved(['telemetry']), commands } });
    await remove(box);
    expect(JSON.parse(box.read(SAVED))).toEqual({ ...saved(), commands });
    expect(JSON.parse(box.read('.agents/hook-tests/removed/saved.json'))).toEqual(
      saved(['telemetry']),
    );
  });
});

describe('rename', () => {
  test('takes the script and every test along, and the recipe is still known', async () => {
    const box = await withTelemetry({ [SAVED]: saved(['telemetry']) });
    await rename(box, 'Our log');
    expect(listFiles(box)).toEqual([
      'hook-tests/our-log.json',
      'hook-tests/saved.json',
      'hooks.json',
      'hooks/our-log.mjs',
    ]);
    await expectPassing(box, SHIPPED + 1);
    expect(findAddedRecipes(await box.load()).get('telemetry')).toMatchObject([
      { name: 'Our log' },
    ]);
    expect((await add(box, 'telemetry')).warnings).toEqual([
      expect.stringContaining('both will run'),
    ]);
    await remove(box);
    await remove(box, 'Our log');
    expect(listFiles(box)).toEqual(['hook-tests/removed/saved.json', 'hooks.json']);
  });

  test('leaves alone the tests of a global hook that has the same name', async () => {
    const theirs = '~/.gemini/config/hook-tests/telemetry.json';
    const box = await withTelemetry({
      [GLOBAL_HOOKS]: { telemetry: on('PreToolUse', 'true') },
      [theirs]: saved(['telemetry']),
    });
    await rename(box, 'mine');
    expect(JSON.parse(box.read(theirs))).toEqual(saved(['telemetry']));
  });
});

describe('delete', () => {
  test('takes unchanged files, also with other line ends, and the recipe can be added again', async () => {
    const box = await withTelemetry();
    const before = readAll(box);
    for (const name of [SCRIPT, TESTS]) {
      box.write({ [name]: `\uFEFF${box.read(name).replaceAll('\n', '\r\n')}` });
    }
    await remove(box);
    expect(listFiles(box)).toEqual(['hooks.json']);
    await add(box, 'telemetry');
    expect(readAll(box)).toEqual(before);
  });

  test('keeps what the user changed, says so, and leaves no failing test', async () => {
    const box = await withTelemetry();
    const [script, tests] = [
      `${box.read(SCRIPT)}// Mine\n`,
      box.read(TESTS).replace('"name": "', '"name": "mine: '),
    ];
    box.write({ [SCRIPT]: script, [TESTS]: tests });
    expect((await remove(box)).said).toMatch(
      /telemetry\.mjs is kept: you have changed it[^]*removed.telemetry\.json/,
    );
    await expectPassing(box, 0);
    await add(box, 'telemetry');
    expect([SCRIPT, '.agents/hook-tests/removed/telemetry.json'].map(box.read)).toEqual([
      script,
      tests,
    ]);
    await expectPassing(box, SHIPPED);
  });

  test('keeps a script from before scripts had a stamp', async () => {
    const box = await withTelemetry();
    box.write({ [SCRIPT]: box.read(SCRIPT).replace(/.*Hookbench stamp.*/, '') });
    expect((await remove(box)).said).toContain('you may have changed it');
    expect(listFiles(box)).toContain('hooks/telemetry.mjs');
  });

  test('keeps a script that another hook or script uses', async () => {
    const box = await withTelemetry();
    const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'telemetry');
    await done(planDuplicate(located, 'twin', set));
    expect((await remove(box)).said).toContain('is kept: "twin" uses it');
    box.write({ '.agents/hooks/all.sh': 'node hooks/telemetry.mjs' });
    expect((await remove(box, 'twin')).said).toContain('all.sh uses it');
    expect(listFiles(box)).toContain('hooks/telemetry.mjs');
  });

  test('keeps the script while the saved hooks file still names it', async () => {
    const box = await withTelemetry();
    const set = await box.load({
      unsaved: new Map([[box.path(WORKSPACE_HOOKS), box.read(WORKSPACE_HOOKS)]]),
    });
    const [file] = set.files;
    const { operations } = await planDelete({ file: file!, hook: file!.hooks[0]! }, set);
    expect(operations.map(({ path }) => path)).not.toContain(box.path(SCRIPT));
  });

  test('takes only its own tests out of a file that others share', async () => {
    const box = await withTelemetry({
      [WORKSPACE_HOOKS]: { other: on('PreToolUse', 'true') },
      [SAVED]: saved(['telemetry'], ['other'], ['other', 'telemetry']),
    });
    expect((await remove(box)).said).toContain('Check that they still pass');
    await expectPassing(box, 2);
    expect(JSON.parse(box.read('.agents/hook-tests/removed/saved.json'))).toEqual(
      saved(['telemetry']),
    );
  });

  test('leaves a broken or linked test file, and saved state, and names each', async () => {
    const state = '~/.local/state/hookbench-recipes/memory/turns.json';
    const box = sandbox({ [state]: '{}', 'shared.json': saved(['memory']) });
    await add(box, 'memory');
    box.write({ '.agents/hook-tests/memory.json': '{' });
    symlinkSync(box.path('shared.json'), box.path(SAVED));
    const { said } = await remove(box, 'memory');
    for (const part of [
      "memory.json can't be read",
      'saved.json is a link',
      'what the recipe saved',
    ]) {
      expect(said).toContain(part);
    }
    expect([box.read(state), JSON.parse(box.read(SAVED))]).toEqual(['{}', saved(['memory'])]);
  });
});

test("removing a handler takes its event's tests, and keeps the script that the others run", async () => {
  const box = sandbox();
  await add(box, 'memory');
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'memory');
  const handler = located.hook.handlers.find(({ event }) => event === 'PostToolUse')!;
  await done(planHandlerRemoval({ ...located, handler }, set));
  await expectPassing(box, 2);
});

test('a moved recipe needs nothing from the project that it left', async () => {
  const box = await withTelemetry();
  await transfer(box, 'move', 'mine');
  expect(listFiles(box)).toEqual(['hooks.json']);
  expect(box.read(GLOBAL_HOOKS)).toContain('"node hooks/mine.mjs Stop');
  await expectPassing(box, SHIPPED);
});

test('a copy gets files of its own', async () => {
  const box = await withTelemetry();
  const before = readAll(box);
  await transfer(box, 'copy');
  expect([readAll(box), readAll(box, '~/.gemini/config')]).toEqual([before, before]);
});

test('a script that imports a neighbour stays where it is', async () => {
  const box = await withTelemetry({ '.agents/hooks/lib.mjs': '' });
  box.write({ [SCRIPT]: `import './lib.mjs';\n${box.read(SCRIPT)}` });
  await transfer(box, 'move');
  expect(listFiles(box)).toContain('hooks/telemetry.mjs');
  await expectPassing(box, SHIPPED);
});

test.each<[string, (box: Sandbox) => Promise<Parameters<typeof applyEdit>[0]>]>([
  ['rename', (box) => rename(box, 'mine')],
  ['move', (box) => transfer(box, 'move')],
  ['delete', async (box) => (await remove(box)).undo],
])('one undo takes back a %s whole', async (_, edit) => {
  const box = await withTelemetry({ [SAVED]: saved(['telemetry'], ['other']) });
  const before = readAll(box);
  await applyEdit(await edit(box));
  expect([readAll(box), readdirSync(box.home)]).toEqual([before, []]);
});

test("a plugin gets the hook's tests, and no others", async () => {
  const box = await withTelemetry({ [SAVED]: saved(['other']) });
  const set = await box.load();
  mkdirSync(join(box.workspace, 'out'));
  await packPlugin([findHook(set, 'telemetry')], box.path('out'), set);
  expect(readAll(box, 'out/hook-tests')).toEqual({ 'telemetry.json': box.read(TESTS) });
});

test('files in a folder that is linked out of the project stay, since others may use them', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: {} });
  for (const name of ['hooks', 'hook-tests']) {
    mkdirSync(join(box.base, name));
    symlinkSync(join(box.base, name), box.path(`.agents/${name}`));
  }
  await add(box, 'telemetry');
  const before = [SCRIPT, TESTS].map((path) => box.read(path));
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'telemetry');
  const plan = await planDelete(located, set);
  await done(plan);
  expect([SCRIPT, TESTS].map((path) => box.read(path))).toEqual(before);
  expect(plan.notes?.join()).toContain('is a link, so other projects may use it');
});
