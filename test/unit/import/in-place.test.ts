import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { applyImport, planImport } from '../../../src/engine/systems/antigravity/index';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { CLAUDE, CODEX, group, runImport, snapshotFolder } from './support';

const gate = (command: string) => ({ Stop: [group(undefined, command)] });
const list = (command: string) => JSON.stringify(gate(command).Stop);
const SNIPPETS = `{"hooks":{"Stop":${list('echo a')}},"Stop":${list('echo b')},"hooks":{"Stop":${list('echo c')},"Stop":${list('echo d')}}}`;

test.each([
  [CLAUDE, WORKSPACE_HOOKS, CLAUDE],
  [CLAUDE, WORKSPACE_HOOKS, WORKSPACE_HOOKS],
  [WORKSPACE_HOOKS, CODEX, WORKSPACE_HOOKS],
  [WORKSPACE_HOOKS, 'shared.json', 'shared.json'],
  ['kit/hooks/hooks.json', 'kit/hooks.json', 'kit'],
])('%s, linked as %s, is not rewritten by importing %s', async (file, link, source) => {
  const box = sandbox({ [file]: { hooks: gate('true') } });
  mkdirSync(dirname(box.path(link)), { recursive: true });
  symlinkSync(box.path(file), box.path(link));
  const before = snapshotFolder(box.base);
  await expect(runImport(box, source)).rejects.toThrow('are one file, through a link');
  expect(snapshotFolder(box.base)).toEqual(before);
});

test('every pasted snippet is converted', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: SNIPPETS });
  const { hooks } = await runImport(box, WORKSPACE_HOOKS);
  expect(hooks.map(({ command, fidelity }) => `${command} ${fidelity}`)).toEqual(
    [...'abcd'].map((letter) => `echo ${letter} exact`),
  );
  expect((await runImport(box, '.agents/hooks.claude.json')).changes).toEqual([]);
});

test('in its own file, the handlers that the agent ignores are reported', async () => {
  const { hooks } = await runImport(sandbox({ [CLAUDE]: SNIPPETS }), CLAUDE);
  expect(hooks.map(({ fidelity }) => fidelity)).toEqual([
    'left-out',
    'left-out',
    'left-out',
    'exact',
  ]);
});

test("unfinished hooks of Antigravity's stay, the bytes are kept, and the rest is named", async () => {
  const own = { draft: { Stpo: [{ command: 'true' }] }, off: { enabled: false, note: 'x' } };
  const text = `\uFEFF${JSON.stringify({ ...own, permissions: { allow: ['Bash'] }, hooks: gate('true') })}\r\n`;
  const box = sandbox({ [WORKSPACE_HOOKS]: text });
  const plan = await planImport({ path: box.path(WORKSPACE_HOOKS) }, box.context());
  await applyImport(plan);
  expect(JSON.parse(box.read(WORKSPACE_HOOKS).trim())).toMatchObject(own);
  expect(box.read('.agents/hooks.claude.json')).toBe(text);
  expect(plan.warnings).toEqual([
    expect.stringContaining('hooks.claude.json'),
    expect.stringContaining('"permissions"'),
  ]);
});

test('a second paste leaves the first, even if its copy was deleted', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { hooks: gate('echo a') } });
  await runImport(box, WORKSPACE_HOOKS);
  rmSync(box.path('.agents/hooks.claude.json'));
  box.write({
    [WORKSPACE_HOOKS]: { ...JSON.parse(box.read(WORKSPACE_HOOKS)), hooks: gate('true') },
  });
  await runImport(box, WORKSPACE_HOOKS);
  expect(Object.keys(JSON.parse(box.read(WORKSPACE_HOOKS)))).toEqual([
    'claude-01-echo',
    'claude2-01-true',
  ]);
});

test.each([
  [on('PreToolUse', 'true', { matcher: 'run_command' }), "Antigravity's own format"],
  [on('PreInvocation', 'true'), "Antigravity's own format"],
  [{ SessionEnd: [group(undefined, 'true')] }, 'no event like SessionEnd'],
])('%j is not converted', async (hooks, message) => {
  await expect(
    runImport(sandbox({ [WORKSPACE_HOOKS]: { hooks } }), WORKSPACE_HOOKS),
  ).rejects.toThrow(message);
});

test('one source in both the workspace and the global file is reported', async () => {
  const box = sandbox({ [CLAUDE]: { hooks: gate('true') } });
  await runImport(box, CLAUDE);
  const twice = expect.stringContaining('will run twice');
  expect((await runImport(box, CLAUDE, { global: true })).warnings).toContainEqual(twice);
  expect((await runImport(box, CLAUDE)).warnings).toContainEqual(twice);
});

test('a pasted file that is imported elsewhere stays, and the user is told', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { hooks: gate('true') } });
  const plan = await planImport({ path: box.path(WORKSPACE_HOOKS), global: true }, box.context());
  expect(plan.keptAs).toBeNull();
  expect(plan.warnings).toContainEqual(expect.stringContaining('still holds these hooks'));
});
