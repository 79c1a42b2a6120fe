import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { getHandlers, getScripts, replayEvent, createSampleEvent } from '../../../src/engine/index';
import {
  antigravity,
  createRecipeExample,
  getRecipe,
  getRecipeDestinations,
  listRecipes,
  planAddRecipe,
} from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS } from '../../support/hook-files';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { add, addFor } from './support';

async function planGlobal(box: Sandbox, PATH = box.env.PATH) {
  const set = await box.load({ env: { ...box.env, PATH } });
  const location = getRecipeDestinations(set.context)[1]!;
  return planAddRecipe({ recipe: getRecipe('steer'), location }, set);
}

test.each(listRecipes())('$name visibly acts on its example', async (recipe) => {
  const box = sandbox({ 'src/a.py': '' });
  const { command } = await add(box, recipe.name, recipe.runs && 'true');
  const set = await box.load();
  const location = getRecipeDestinations(set.context)[0]!;
  const { event } = createRecipeExample({ recipe, location }, command, set.context)!;
  const { steps } = await replayEvent(set, event);
  expect(steps).toMatchObject([{ status: 'ok' }]);
  expect(steps[0]!.stdout + steps[0]!.stderr).not.toBe('');
});

test.each([
  ['telemetry', 'pass'],
  ['steer', 'blocked'],
])('with no node on PATH, %s gives %s', async (name, outcome) => {
  const box = sandbox();
  await add(box, name);
  mkdirSync(box.path('bin'));
  symlinkSync('/bin/sh', box.path('bin/sh'));
  const set = await box.load({ env: { ...box.env, PATH: box.path('bin') } });
  const trace = await replayEvent(
    set,
    createSampleEvent(antigravity, 'PreToolUse', null, set.context),
  );
  expect(trace).toMatchObject({
    outcome,
    steps: [{ stderr: expect.stringContaining('not found') }],
  });
});

test("telemetry's script is found in each of its commands under cmd", async () => {
  const box = sandbox();
  const { script } = await add(box, 'telemetry');
  const { files, context } = await box.load({ platform: 'win32' });
  const found = getHandlers(files).map((ref) => getScripts(ref, context)[0]?.path);
  expect(found).toEqual(Array(6).fill(script));
});

test.each([
  ['nvm', '~/.nvm/versions/node/v20.1.0/bin/node'],
  ['fnm', '~/.local/state/fnm_multishells/1_2/bin/node'],
  ['volta', '~/.volta/bin/node'],
  ['asdf', '~/.asdf/shims/node'],
  ['mise', '~/.local/share/mise/shims/node'],
])('says that node comes from %s, unless there is another', async (manager, node) => {
  const box = sandbox({ [node]: '#!/bin/sh\n', 'bin/node': '#!/bin/sh\n' });
  const folder = dirname(box.path(node));
  expect((await planGlobal(box, folder)).notes).toEqual([
    expect.stringContaining(`only through ${manager}.`),
  ]);
  expect((await planGlobal(box, folder + delimiter + box.path('bin'))).notes).toEqual([]);
});

test('says which files stay behind a linked hooks.json, until their folders are linked too', async () => {
  const box = sandbox({ '~/dotfiles/hooks.json': {}, '~/.gemini/config/.keep': '' });
  symlinkSync(box.path('~/dotfiles/hooks.json'), box.path(GLOBAL_HOOKS));
  for (const name of ['hooks', 'hook-tests']) {
    expect((await planGlobal(box)).warnings).toEqual([
      expect.stringMatching(`stay behind.*Move ~/.gemini/config/${name} .*to ~/dotfiles,`),
    ]);
    mkdirSync(box.path(`~/dotfiles/${name}`));
    symlinkSync(box.path(`~/dotfiles/${name}`), box.path(`~/.gemini/config/${name}`));
  }
  expect((await planGlobal(box)).warnings).toEqual([]);
});

test.each([
  ['secrets.json', [], 1],
  ['.agents', [], 0],
  ['.agents', ['claude'], 1],
] as const)(
  'with %s ignored by git and agents %j, there are %i warnings',
  async (ignored, agents, count) => {
    const { warnings } = await addFor(sandbox({ '.gitignore': ignored }), 'secrets', agents);
    expect(warnings).toEqual(
      Array(count).fill(expect.stringMatching(/^Git ignores .*secrets\.json/)),
    );
  },
);
