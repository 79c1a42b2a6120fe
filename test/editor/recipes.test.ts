import { toOlderRuntime } from '../support/guard';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hook-files';
import { guardFiles } from '../support/policy-files';
import { expect, poll, test } from './support/fixtures';

test('leads from an empty workspace to a denial in the panel, with no typing', async ({
  start,
}) => {
  const ide = await start({});
  await ide.showContainer('Hookbench');
  await ide.view().getByRole('button', { name: 'Add hook from recipe' }).click();
  await ide.pick('Stops destructive commands');
  await ide.pick('This workspace');
  await poll(() => ide.activeText()).toMatch(/"presets"/);
  await ide.row('guard').waitFor();

  await ide.page.getByRole('button', { name: 'Replay example' }).click();
  await expect(ide.verdict).toHaveText(/den(y|ied)[^]*force a push/i);
});

test('goes back a step, and asks for a command that it cannot propose', async ({ start }) => {
  const ide = await start({});
  ide.begin('hookbench.addRecipe');
  await ide.pick('secrets');
  await ide.goBack();
  await ide.pick('verify-before-stop');
  await ide.pick('Every workspace');
  await ide.answer('The test command.', '');
  await ide.answer('Type a command.', 'make "check"');

  await poll(() => ide.activeText()).toMatch(/const COMMAND = "make \\"check\\"";/);
  expect(Object.keys(ide.json(GLOBAL_HOOKS))).toEqual(['verify-before-stop']);
});

test('takes a destination, and makes the entry in unsaved text', async ({ start }) => {
  const ide = await start({ [WORKSPACE_HOOKS]: { lint: on('Stop', 'true') } });
  await ide.open(WORKSPACE_HOOKS, { after: '{' });
  await ide.command('type', { text: ' ' });
  await ide.command('hookbench.addRecipe', { path: ide.path(WORKSPACE_HOOKS), recipe: 'memory' });

  expect(ide.exists('.agents/hooks/memory.mjs')).toBe(true);
  expect(ide.read(WORKSPACE_HOOKS)).not.toMatch(/memory/);
  await poll(() => ide.notifications()).toMatch(/once you save/);
  await ide.open(WORKSPACE_HOOKS);
  expect(Object.keys(JSON.parse(await ide.activeText()).memory)).toEqual([
    'SessionStart',
    'PostToolUse',
    'Stop',
  ]);
});

test('asks before hiding a global hook, and then marks the recipe as added', async ({ start }) => {
  const ide = await start({ [GLOBAL_HOOKS]: { telemetry: on('Stop', 'true') } });
  ide.begin('hookbench.addRecipe', { path: ide.path(WORKSPACE_HOOKS), recipe: 'telemetry' });
  await ide.confirm(/will stop running here/, 'Add');
  await poll(() => ide.notifications()).toMatch(/Added telemetry to .*logs a tool call/);
  ide.begin('hookbench.addRecipe');
  await ide.question('What should the hook do?');
  await ide.type('telemetry');
  await ide.page.getByText('added here').waitFor();
});

test('offers the guard to the other agents, where one is in use', async ({ start }) => {
  const ide = await start({ '.claude/settings.json': { model: 'opus' } });
  ide.begin('hookbench.addRecipe', { path: ide.path(WORKSPACE_HOOKS), recipe: 'guard' });
  await ide.question('Which other agents');
  await ide.pick('Claude Code');
  await ide.acceptPicks();
  await poll(() => ide.read('.claude/settings.json')).toMatch(/opus[^]*--agent claude/);
  expect(ide.exists('.codex')).toBe(false);
  await poll(() => ide.notifications()).toMatch(/Added guard/);
});

test("upgrades an older runtime by its hint's quick fix, and runs the tests", async ({ start }) => {
  const runtime = '.agents/hooks/hookbench-guard.cjs';
  const files = guardFiles({});
  const ide = await start({
    ...files,
    [runtime]: toOlderRuntime(files[runtime] as string),
    '.agents/hook-tests/guard.json': { version: 1, commands: { pass: ['git status'] } },
  });
  await ide.open(WORKSPACE_HOOKS, { after: 'node hooks' });
  await poll(() => ide.hoverText()).toMatch(/version 0 of the guard/);
  await ide.quickFix(/Upgrade, and run the tests/);
  await poll(() => ide.read(runtime)).toBe(files[runtime]);
  await expect(ide.view().getByText('1/1')).toBeVisible();
});

test("adds the agent's skill from the palette, and opens it", async ({ start }) => {
  const ide = await start({});
  await ide.palette('Hooks: Add hook…');
  await ide.pick('Let the agent write it');
  await ide.pick('This workspace');
  await poll(() => ide.activeText()).toMatch(/^---\nname: hookbench\n/);
  expect(ide.read('.agents/skills/hookbench/SKILL.md')).toContain('Hookbench skill v');
});
