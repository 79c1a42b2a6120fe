import { mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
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
import { done, findLocation, getProblems, loadHook } from './support';

const [SCRIPT, TESTS] = ['.agents/hooks/steer.mjs', '.agents/hook-tests/steer.json'];
const SAVED = '.agents/hook-tests/saved.json';
const saved = (...lists: string[][]) => ({
  version: 1,
  tests: lists.map((succeeded) => ({
    name: succeeded.join('+'),
    event: 'PreToolUse',
    expect: { succeeded },
  })),
});

async function withSteer(files: Files = {}) {
  const box = sandbox(files);
  await add(box, 'steer');
  return box;
}

function readAll(box: Sandbox, folder = '.agents') {
  const names = readdirSync(box.path(folder), { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => statSync(box.path(`${folder}/${name}`)).isFile());
  return Object.fromEntries(files.map((name) => [name, box.read(`${folder}/${name}`)]));
}
const list = (box: Sandbox, folder?: string) => Object.keys(readAll(box, folder));

async function expectPassing(box: Sandbox, count: number) {
  const set = await box.load();
  const paths = getTestFolders(set).flatMap(listTestFiles);
  const files = await Promise.all(paths.map((path) => loadTestFile(path, set.context)));
  const failures = [];
  for await (const result of runTests(files, set.context)) failures.push(result.failures);
  expect(failures).toEqual(Array(count).fill([]));
  expect(getProblems(set)).toEqual([]);
}

async function remove(box: Sandbox, name = 'steer', file = WORKSPACE_HOOKS) {
  const { set, located } = await loadHook(box, file, name);
  const plan = await planDelete(located, set);
  return { undo: await done(plan), said: [...plan.notes!, ...plan.warnings!].join('\n') };
}

async function rename(box: Sandbox, to: string) {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'steer');
  return done(planRename(located, to, set));
}

async function transfer(box: Sandbox, kind: 'move' | 'copy', as = 'steer') {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'steer');
  return done(planTransfer(located, { kind, to: findLocation(set, 'global'), as }, set));
}

describe('a table of commands', () => {
  const commands = { deny: ['cat main.go'] };

  test("follows the hook whose file it is in, and leaves another hook's test", async () => {
    const box = await withSteer();
    box.write({ [TESTS]: { ...saved(['other']), commands } });
    await transfer(box, 'move');
    expect(JSON.parse(box.read(TESTS))).toEqual(saved(['other']));
    expect(JSON.parse(box.read('~/.gemini/config/hook-tests/steer.json'))).toEqual({
      ...saved(),
      commands,
    });
  });

  test("stays in another file when the hook's tests leave it", async () => {
    const box = await withSteer({ [SAVED]: { ...saved(['steer']), commands } });
    await remove(box);
    expect(JSON.parse(box.read(SAVED))).toEqual({ ...saved(), commands });
    expect(JSON.parse(box.read('.agents/hook-tests/removed/saved.json'))).toEqual(saved(['steer']));
  });
});

describe('rename', () => {
  test('takes the script and every test along, and the recipe is still known', async () => {
    const box = await withSteer({ [SAVED]: saved(['steer']) });
    await rename(box, 'No cat');
    expect(list(box)).toEqual([
      'hook-tests/no-cat.json',
      'hook-tests/saved.json',
      'hooks.json',
      'hooks/no-cat.mjs',
    ]);
    await expectPassing(box, 5);
    expect(findAddedRecipes(await box.load()).get('steer')).toMatchObject([{ name: 'No cat' }]);
    expect((await add(box, 'steer')).warnings).toEqual([expect.stringContaining('both will run')]);
    await remove(box);
    await remove(box, 'No cat');
    expect(list(box)).toEqual(['hook-tests/removed/saved.json', 'hooks.json']);
  });

  test('leaves alone the tests of a global hook that has the same name', async () => {
    const theirs = '~/.gemini/config/hook-tests/steer.json';
    const box = await withSteer({
      [GLOBAL_HOOKS]: { steer: on('PreToolUse', 'true') },
      [theirs]: saved(['steer']),
    });
    await rename(box, 'mine');
    expect(JSON.parse(box.read(theirs))).toEqual(saved(['steer']));
  });
});

describe('delete', () => {
  test('takes unchanged files, also with other line ends, and the recipe can be added again', async () => {
    const box = await withSteer();
    const before = readAll(box);
    for (const name of [SCRIPT, TESTS]) {
      box.write({ [name]: `\uFEFF${box.read(name).replaceAll('\n', '\r\n')}` });
    }
    await remove(box);
    expect(list(box)).toEqual(['hooks.json']);
    await add(box, 'steer');
    expect(readAll(box)).toEqual(before);
  });

  test('keeps what the user changed, says so, and leaves no failing test', async () => {
    const box = await withSteer();
    const [script, tests] = [
      `${box.read(SCRIPT)}// Mine\n`,
      box.read(TESTS).replace('main.go', 'a.go'),
    ];
    box.write({ [SCRIPT]: script, [TESTS]: tests });
    expect((await remove(box)).said).toMatch(
      /steer\.mjs is kept: you have changed it[^]*removed.steer\.json/,
    );
    await expectPassing(box, 0);
    await add(box, 'steer');
    expect([SCRIPT, '.agents/hook-tests/removed/steer.json'].map(box.read)).toEqual([
      script,
      tests,
    ]);
    await expectPassing(box, 4);
  });

  test('keeps a script from before scripts had a stamp', async () => {
    const box = await withSteer();
    box.write({ [SCRIPT]: box.read(SCRIPT).replace(/.*Hookbench stamp.*/, '') });
    expect((await remove(box)).said).toContain('you may have changed it');
    expect(list(box)).toContain('hooks/steer.mjs');
  });

  test('keeps a script that another hook or script uses', async () => {
    const box = await withSteer();
    const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'steer');
    await done(planDuplicate(located, 'twin', set));
    expect((await remove(box)).said).toContain('is kept: "twin" uses it');
    box.write({ '.agents/hooks/all.sh': 'node hooks/steer.mjs' });
    expect((await remove(box, 'twin')).said).toContain('all.sh uses it');
    expect(list(box)).toContain('hooks/steer.mjs');
  });

  test('keeps the script while the saved hooks file still names it', async () => {
    const box = await withSteer();
    const set = await box.load({
      unsaved: new Map([[box.path(WORKSPACE_HOOKS), box.read(WORKSPACE_HOOKS)]]),
    });
    const [file] = set.files;
    const { operations } = await planDelete({ file: file!, hook: file!.hooks[0]! }, set);
    expect(operations.map(({ path }) => path)).not.toContain(box.path(SCRIPT));
  });

  test('takes only its own tests out of a file that others share', async () => {
    const box = await withSteer({
      [WORKSPACE_HOOKS]: { other: on('PreToolUse', 'true') },
      [SAVED]: saved(['steer'], ['other'], ['other', 'steer']),
    });
    expect((await remove(box)).said).toContain('Check that they still pass');
    await expectPassing(box, 2);
    expect(JSON.parse(box.read('.agents/hook-tests/removed/saved.json'))).toEqual(saved(['steer']));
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
  const box = await withSteer();
  await transfer(box, 'move', 'mine');
  expect(list(box)).toEqual(['hooks.json']);
  expect(box.read(GLOBAL_HOOKS)).toContain('"node hooks/mine.mjs PreToolUse"');
  await expectPassing(box, 4);
});

test('a copy gets files of its own', async () => {
  const box = await withSteer();
  const before = readAll(box);
  await transfer(box, 'copy');
  expect([readAll(box), readAll(box, '~/.gemini/config')]).toEqual([before, before]);
});

test('a script that imports a neighbour stays where it is', async () => {
  const box = await withSteer({ '.agents/hooks/lib.mjs': '' });
  box.write({ [SCRIPT]: `import './lib.mjs';\n${box.read(SCRIPT)}` });
  await transfer(box, 'move');
  expect(list(box)).toContain('hooks/steer.mjs');
  await expectPassing(box, 4);
});

test.each<[string, (box: Sandbox) => Promise<Parameters<typeof applyEdit>[0]>]>([
  ['rename', (box) => rename(box, 'mine')],
  ['move', (box) => transfer(box, 'move')],
  ['delete', async (box) => (await remove(box)).undo],
])('one undo takes back a %s whole', async (_, edit) => {
  const box = await withSteer({ [SAVED]: saved(['steer'], ['other']) });
  const before = readAll(box);
  await applyEdit(await edit(box));
  expect([readAll(box), readdirSync(box.home)]).toEqual([before, []]);
});

test("a plugin gets the hook's tests, and no others", async () => {
  const box = await withSteer({ [SAVED]: saved(['other']) });
  const set = await box.load();
  mkdirSync(join(box.workspace, 'out'));
  await packPlugin([findHook(set, 'steer')], box.path('out'), set);
  expect(readAll(box, 'out/hook-tests')).toEqual({ 'steer.json': box.read(TESTS) });
});

test('files in a folder that is linked out of the project stay, since others may use them', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: {} });
  for (const name of ['hooks', 'hook-tests']) {
    mkdirSync(join(box.base, name));
    symlinkSync(join(box.base, name), box.path(`.agents/${name}`));
  }
  await add(box, 'steer');
  const before = [SCRIPT, TESTS].map((path) => box.read(path));
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'steer');
  const plan = await planDelete(located, set);
  await done(plan);
  expect([SCRIPT, TESTS].map((path) => box.read(path))).toEqual(before);
  expect(plan.notes?.join()).toContain('is a link, so other projects may use it');
});
