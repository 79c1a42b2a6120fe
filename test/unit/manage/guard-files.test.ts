import { existsSync, readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  applyEdit,
  findHook,
  getUnchecked,
  planDelete,
  planDuplicate,
  planRename,
  planTransfer,
  replayEvent,
} from '../../../src/engine/index';
import {
  AGENT_IDS,
  createTryEvent,
  findImportCandidates,
  packPlugin,
  planImport,
} from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, WORKSPACE_HOOKS } from '../../support/hook-files';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';
import { add, addFor } from '../recipes/support';
import { done, findLocation, getProblems, listFiles, loadHook, readAll } from './support';

const [POLICY, RUNTIME] = ['.agents/hooks/guard.json', '.agents/hooks/hookbench-guard.cjs'];
const CLAUDE = '.claude/settings.json';
const THEIRS = '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n';
const MINE = { version: 1, commands: [{ match: 'make deploy', decision: 'deny' }] };

async function withGuard(files: Files = {}) {
  const box = sandbox({ [CLAUDE]: THEIRS, ...files });
  await addFor(box, 'guard', AGENT_IDS);
  return box;
}

async function remove(box: Sandbox, name = 'guard') {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, name);
  const plan = await planDelete(located, set);
  return { undo: await done(plan), said: plan.notes!.join('\n') };
}

async function rename(box: Sandbox) {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'guard');
  return done(planRename(located, 'Our rules', set));
}

async function transfer(box: Sandbox, kind: 'move' | 'copy') {
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'guard');
  return done(planTransfer(located, { kind, to: findLocation(set, 'global'), as: 'guard' }, set));
}

/** That the hooks in play are sound, and follow the user's own rule. */
async function expectMyPolicy(box: Sandbox) {
  const set = await box.load();
  expect(getProblems(set)).toEqual([]);
  const event = createTryEvent({ kind: 'command', text: 'make deploy' }, set.context);
  expect((await replayEvent(set, event)).reason).toContain('commands[0]');
}

describe('delete', () => {
  test('leaves the project as it was, but for an empty hooks file', async () => {
    const box = await withGuard();
    await remove(box);
    expect(readAll(box, '.')).toEqual({ [CLAUDE]: THEIRS, [WORKSPACE_HOOKS]: '{}\n' });
    expect(readdirSync(box.workspace).sort()).toEqual(['.agents', '.claude']);
  });

  test('keeps a changed policy, which adding again then uses', async () => {
    const box = await withGuard();
    box.write({ [POLICY]: MINE });
    expect((await remove(box)).said).toContain('guard.json is kept: you have changed it');
    expect((await add(box, 'guard')).notes.join()).toContain('is used as it is');
    await expectMyPolicy(box);
  });

  test('keeps the runtime until its last hook goes', async () => {
    const box = await withGuard();
    await addFor(box, 'secrets', ['claude']);
    expect((await remove(box)).said).toContain('.cjs is kept: "secrets" uses it');
    expect(listFiles(box, '.agents/hooks')).toEqual(['hookbench-guard.cjs', 'secrets.json']);
    expect(box.read(CLAUDE)).toMatch(/secrets\.json/);
    await remove(box, 'secrets');
    expect([listFiles(box), box.read(CLAUDE)]).toEqual([['hooks.json'], THEIRS]);
  });

  test("keeps both files for another agent whose settings can't be edited", async () => {
    const box = await withGuard();
    box.write({ [CLAUDE]: box.read(CLAUDE).slice(0, -4) });
    expect((await remove(box)).said).toContain(`is kept: ${CLAUDE} uses it`);
    expect([POLICY, RUNTIME].map((name) => existsSync(box.path(name)))).toEqual([true, true]);
  });

  test('works when the policy is gone already', async () => {
    const box = await withGuard();
    rmSync(box.path(POLICY));
    await remove(box);
    expect(listFiles(box, '.')).toEqual([WORKSPACE_HOOKS, CLAUDE]);
  });
});

test('a rename takes the policy along, for every agent', async () => {
  const box = await withGuard();
  box.write({ [POLICY]: MINE });
  const before = box.read(CLAUDE);
  await rename(box);
  expect(listFiles(box, '.agents/hooks')).toEqual(['hookbench-guard.cjs', 'our-rules.json']);
  expect(box.read(CLAUDE)).toBe(before.replace('/guard.json', '/our-rules.json'));
  await expectMyPolicy(box);
});

test("a rename takes the project file's entries along, and warns of no unmet requirement", async () => {
  const settings = (name: string) =>
    `\uFEFF{"version": 1,\r\n"require": ["${name}", "lint"], "ignore": [{"rule": "absolute-path", "hook": "${name}", "reason": "guard"}]}`;
  const box = await withGuard({ '.agents/hookbench.json': settings('guard') });
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'guard');
  const plan = await planRename(located, 'Our rules', set);
  expect(plan.warnings?.join()).not.toContain('requires');
  await done(plan);
  expect(box.read('.agents/hookbench.json')).toBe(settings('Our rules'));
});

test('a duplicate gets a policy of its own', async () => {
  const box = await withGuard();
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, 'guard');
  await done(planDuplicate(located, 'twin', set));
  expect(box.read(WORKSPACE_HOOKS).match(/\w+\.json/g)).toEqual(['guard.json', 'twin.json']);
  expect(box.read('.agents/hooks/twin.json')).toBe(box.read(POLICY));
});

test('a move leaves nothing behind, and the other agents follow', async () => {
  const box = await withGuard();
  box.write({ [POLICY]: MINE });
  await transfer(box, 'move');
  expect(readAll(box, '.')).toEqual({ [CLAUDE]: THEIRS, [WORKSPACE_HOOKS]: '{}\n' });
  expect(box.read(GLOBAL_HOOKS)).toContain('"node hooks/hookbench-guard.cjs hooks/guard.json"');
  expect(box.read(`~/${CLAUDE}`)).toContain('$HOME/.gemini/config/hooks/guard.json');
  await expectMyPolicy(box);
});

test('a copy shares the runtime that is at its destination', async () => {
  const box = await withGuard();
  await addFor(box, 'steer', [], 'global');
  const before = readAll(box, '.');
  await transfer(box, 'copy');
  expect(readAll(box, '.')).toEqual(before);
  const hooks = listFiles(box, '~/.gemini/config/hooks');
  expect(hooks).toEqual(['guard.json', 'hookbench-guard.cjs', 'steer.json']);
});

test.each<[string, (box: Sandbox) => Promise<Parameters<typeof applyEdit>[0]>]>([
  ['rename', rename],
  ['move', (box) => transfer(box, 'move')],
  ['delete', async (box) => (await remove(box)).undo],
])('one undo takes back a %s whole', async (_, edit) => {
  const box = await withGuard();
  const before = readAll(box, '.');
  await applyEdit(await edit(box));
  expect([readAll(box, '.'), readdirSync(box.home)]).toEqual([before, []]);
});

test.each(['guard', 'secrets'])('a plugin gets the policy and the runtime of %s', async (name) => {
  const box = sandbox({ '.agents/hooks/package.json': {}, '.agents/hooks/.env': '' });
  await add(box, name);
  box.write({ [`.agents/hooks/${name}.json`]: MINE });
  const set = await box.load();
  await packPlugin([findHook(set, name)], box.path('.agents/plugins/safety'), set);
  const packed = listFiles(box, '.agents/plugins/safety/hooks');
  expect(packed).toEqual([`${name}.json`, 'hookbench-guard.cjs'].sort());
  [WORKSPACE_HOOKS, '.agents/hooks'].forEach((path) => rmSync(box.path(path), { recursive: true }));
  await expectMyPolicy(box);
});

test("the guard in another agent's settings is nothing to import or to report", async () => {
  const box = await withGuard();
  expect([getUnchecked(await box.load()), findImportCandidates(box.context())]).toEqual([[], []]);
  const settings = JSON.parse(box.read(CLAUDE).trim());
  settings.hooks.Stop = [{ hooks: [{ type: 'command', command: 'true' }] }];
  box.write({ [CLAUDE]: settings });
  expect((await planImport({ path: box.path(CLAUDE) }, box.context())).hooks).toHaveLength(1);
});
