import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  applyEdit,
  applyTextEdits,
  getSystem,
  planTransfer,
  getTransferTargets,
  type Transfer,
} from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { group, imported } from '../import/support';
import { loadHook, getProblems, TEAM_HOOKS, USER_TEAM_HOOKS } from './support';

const SAYS_HI = '#!/bin/sh\necho hi >&2\n';

async function plan(box: Sandbox, file: string, given: Partial<Transfer> = {}) {
  const { set, located } = await loadHook(box, file, 'g');
  const to = getTransferTargets(located, set)[0]!;
  return planTransfer(located, { kind: 'move', to, as: 'g', ...given }, set);
}

const readCommand = (box: Sandbox, file: string) => JSON.parse(box.read(file)).g.Stop[0].command;
const heard = async (box: Sandbox, event = 'Stop') =>
  (await replaySample(box, event)).steps.map(({ status, stderr }) => `${status} ${stderr}`);

test.each([
  './a.sh',
  'sh ../scripts/b.sh',
  'cd ../scripts && ./b.sh',
  'test -f a.sh && sh a.sh',
  'sh ../scripts/run.sh ./a.sh',
  "sh '../scripts/b.sh'",
])('%s still runs after a move to global, and after the move back', async (command) => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { g: on('Stop', command) },
    '.agents/a.sh': SAYS_HI,
    'scripts/b.sh': SAYS_HI,
    'scripts/run.sh': '"$1"',
  });
  const there = await plan(box, WORKSPACE_HOOKS);
  expect(there.warnings?.at(-1)).toContain('If this project is moved or deleted');
  await applyEdit(there);
  expect(JSON.parse(box.read(WORKSPACE_HOOKS))).toEqual({});
  expect(await heard(box)).toEqual(['ok hi\n']);

  await applyEdit(await plan(box, GLOBAL_HOOKS));
  expect(await heard(box)).toEqual(['ok hi\n']);
  expect(readCommand(box, WORKSPACE_HOOKS)).not.toContain(box.workspace);
  expect(getProblems(await box.load())).toEqual([]);
});

test('a copy of a global hook starts from ~, and says what teammates lack and what it hides', async () => {
  const box = sandbox({
    [GLOBAL_HOOKS]: { g: on('Stop', 'sh a.sh') },
    '~/.gemini/config/a.sh': SAYS_HI,
  });
  const before = box.read(GLOBAL_HOOKS);
  const copy = await plan(box, GLOBAL_HOOKS, { kind: 'copy' });
  expect(copy.warnings).toEqual([
    expect.stringContaining('fail for your teammates'),
    expect.stringContaining('will stop running here'),
  ]);
  await applyEdit(copy);
  expect(readCommand(box, WORKSPACE_HOOKS)).toBe('sh ~/.gemini/config/a.sh');
  expect(box.read(GLOBAL_HOOKS)).toBe(before);
});

test("a plugin's hook loses its need for PLUGIN_ROOT", async () => {
  const plugin = '.agents/plugins/p';
  const box = sandbox({
    [`${plugin}/plugin.json`]: { name: 'p' },
    [`${plugin}/hooks.json`]: { g: on('Stop', 'sh "$PLUGIN_ROOT/a.sh"') },
    [`${plugin}/a.sh`]: SAYS_HI,
  });
  await applyEdit(await plan(box, `${plugin}/hooks.json`));
  expect(readCommand(box, WORKSPACE_HOOKS)).toBe('sh "plugins/p/a.sh"');
});

test.each([
  ['sh "$TOOLS/a.sh"', 'could not be resolved'],
  ['make lint', 'will run in a different folder'],
  ['/bin/cat --rules=a.sh', 'will run in a different folder'],
  ['/bin/cat < a.sh', 'will run in a different folder'],
  ['RULES=a.sh /bin/cat', 'will run in a different folder'],
  ['/bin/echo "$(cat a.sh)"', 'will run in a different folder'],
  ['sh -c "./a.sh"', 'could not be rewritten'],
  ['echo "', 'could not be parsed'],
])('%s is left unchanged, with a warning', async (command, warning) => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { g: on('Stop', command) }, '.agents/a.sh': SAYS_HI });
  const move = await plan(box, WORKSPACE_HOOKS);
  expect(move.warnings?.join()).toContain(warning);
  await applyEdit(move);
  expect(readCommand(box, GLOBAL_HOOKS)).toBe(command);
});

test("unknown keys travel, in the target's layout, and its other bytes stay", async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: '{"g":{"note":[1.0,{}],"enabled":false,"stop":[{"command":"true"}]}}',
    [GLOBAL_HOOKS]: '\uFEFF{\r\n\t"x": { }\r\n}',
  });
  await applyEdit(await plan(box, WORKSPACE_HOOKS, { as: '__proto__' }));
  expect(box.read(GLOBAL_HOOKS).replaceAll('\r\n', '|').replaceAll('\t', '>')).toBe(
    '\uFEFF{|>"x": { },|>"__proto__": {|>>"note": [|>>>1.0,|>>>{}|>>],|>>"enabled": false,|>>"stop": [|>>>{|>>>>"command": "true"|>>>}|>>]|>}|}',
  );
});

test('a move from a saved file into unsaved text is refused, and a copy is not', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { g: on('Stop', 'true') }, [GLOBAL_HOOKS]: {} });
  const { located } = await loadHook(box, WORKSPACE_HOOKS, 'g');
  const set = await box.load({ unsaved: new Map([[box.path(GLOBAL_HOOKS), '{ }']]) });
  const given = { to: getTransferTargets(located, set)[0]!, as: 'g' };
  await expect(planTransfer(located, { kind: 'move', ...given }, set)).rejects.toThrow(
    'Save it first',
  );
  expect((await planTransfer(located, { kind: 'copy', ...given }, set)).operations).toHaveLength(1);
});

test('a name that is taken and a target that is not JSON are refused', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { g: on('Stop', 'true') }, [GLOBAL_HOOKS]: { g: {} } });
  await expect(plan(box, WORKSPACE_HOOKS)).rejects.toThrow('is already used');
  box.write({ [GLOBAL_HOOKS]: '{ // mine\n}' });
  await expect(plan(box, WORKSPACE_HOOKS)).rejects.toThrow('not valid JSON');
});

test('when the source has changed meanwhile, the target is put back', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { g: on('Stop', 'true') } });
  const move = await plan(box, WORKSPACE_HOOKS);
  expect(move.operations.map(({ path }) => path)).toEqual(
    [GLOBAL_HOOKS, WORKSPACE_HOOKS].map(box.path),
  );
  box.write({ [WORKSPACE_HOOKS]: { g: on('Stop', 'newer') } });
  await expect(applyEdit(move)).rejects.toThrow('changed while it was being edited');
  expect(readCommand(box, WORKSPACE_HOOKS)).toBe('newer');
  expect(existsSync(box.path(GLOBAL_HOOKS))).toBe(false);
});

test("a team hook's path no longer depends on the project once it is the user's", async () => {
  const entry = { name: 'g', command: './a.sh', timeout_ms: 60_000 };
  const box = sandbox({
    [TEAM_HOOKS]: { version: 1, hooks: { post_compaction: [entry] } },
    'a.sh': `${SAYS_HI}echo {}`,
  });
  await applyEdit(await plan(box, TEAM_HOOKS, { as: 'mine' }));
  expect(JSON.parse(box.read(USER_TEAM_HOOKS)).hooks).toEqual({
    post_compaction: [{ name: 'mine', command: `"${box.path('a.sh')}"`, timeout_ms: 60_000 }],
  });
  expect(await heard(box, 'post_compaction')).toEqual(['ok hi\n']);
});

test.each(['move', 'copy'] as const)('refuses to %s an imported hook', async (kind) => {
  const { box } = await imported({ PreToolUse: [group('Bash', 'true')] });
  const [name] = Object.keys(JSON.parse(box.read(WORKSPACE_HOOKS)));
  const { set, located } = await loadHook(box, WORKSPACE_HOOKS, name!);
  const to = getTransferTargets(located, set)[0]!;
  await expect(planTransfer(located, { kind, to, as: name! }, set)).rejects.toThrow(
    'Import it again at the destination',
  );
});

test('any hook arrives with the same value, whatever the two layouts', () => {
  const indent = fc.constantFrom(undefined, 2, '\t');
  const { paste } = getSystem('antigravity').editing!;
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), indent, indent, (note, from, to) => {
      const source = JSON.stringify({ g: { note, ...on('Stop', 'true') } }, null, from);
      const target = JSON.stringify({ other: on('Stop', 'x') }, null, to);
      const pasted = applyTextEdits(target, paste(target, { hook: 'g', text: source }, 'é"'));
      expect(JSON.parse(pasted)['é"']).toEqual(JSON.parse(source).g);
      expect(pasted.startsWith(target.slice(0, -1).trimEnd())).toBe(true);
    }),
    { seed: 6 },
  );
});
