import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { on, prints, WORKSPACE_HOOKS } from '../support/hook-files';
import { PYTHON, SKIPS_SDK } from '../support/python';
import { expect, poll, test, type Workbench } from './support/fixtures';

const TEAM = '.agents/gg/team-hooks.json';
const example = (name: string) =>
  readFileSync(join(__dirname, '../../examples/python-sdk', name), 'utf8');
const WELCOME = `sleep 0.3; echo '{"inject":{"targets":[{"agent_id":"__new_member__","text":"Hello"}]}}'`;
const onAdd = (...hooks: object[]) => ({ version: 1, hooks: { pre_teammate_add: hooks } });

const sdk = { 'agent.py': example('agent.py'), 'guards.py': example('guards.py') };
const allThree = {
  [WORKSPACE_HOOKS]: { refuser: on('PreToolUse', prints({ decision: 'deny' })) },
  [TEAM]: onAdd(
    { name: 'welcome', command: WELCOME },
    { name: 'prepare', command: 'sleep 0.2; echo {}' },
  ),
  [`~/${TEAM}`]: onAdd({ name: 'Welcome', command: 'exit 1' }),
  ...sdk,
};
const settings = { 'hookbench.pythonPath': PYTHON };

async function replayRow(ide: Workbench, label: RegExp) {
  await ide.command('workbench.action.closeAllEditors');
  await ide.inlineAction(ide.row(label, 'Hooks'), 'Replay event');
  await ide.pick('pre_tool_call_decide');
  await ide.pick('run_command');
}

// Tall enough for the SDK's tree, whose rows exist only while in view.
test.use({ container: 'Hookbench', windowSize: { width: 1000, height: 1100 } });

test("replays Antigravity's hooks and goldengoose's from one picker", async ({ start }) => {
  const ide = await start(allThree, settings);
  await ide.replay('PreToolUse', 'run_command');
  await expect(ide.verdict).toHaveText(/"refuser" denies/);

  await ide.replay('pre_teammate_add');
  await expect(ide.verdict).toHaveText(/The teammate is added/);
  await expect(ide.webview().locator('.step .bar')).toHaveCount(2);
});

test('goes from an SDK hook to its definition', async ({ start }) => {
  const ide = await start(sdk);
  await ide.row(/^dry_run_publish/, 'Hooks').click();
  const line = () =>
    ide.api(
      ({ window: { activeTextEditor: editor } }) =>
        editor?.document.lineAt(editor.selection.start.line).text,
    );
  await poll(line).toMatch(/^def dry_run_publish/);
});

test("replays the SDK's hooks from a CodeLens", async ({ start }) => {
  test.skip(SKIPS_SDK);
  const ide = await start(sdk, settings);
  await ide.open('guards.py');
  await ide.lenses.getByText('Replay').first().click();
  await ide.pick('pre_tool_call_decide');
  await ide.pick('run_command');
  await expect(ide.verdict).toHaveText(/No hook blocked this call/);
  await ide.field('CommandLine').fill('git push -f');
  await ide.field('CommandLine').press('Enter');
  await expect(ide.verdict).toHaveText(/"no_force_push" denies this call/);
});

test('replays an SDK hook, and the file that registers it, from their rows', async ({ start }) => {
  test.skip(SKIPS_SDK);
  const ide = await start(sdk, settings);
  await replayRow(ide, /^no_force_push/);
  await poll(() => ide.webviewText('body')).toMatch(/hook "no_force_push"/);
  await expect(ide.verdict).toHaveText(/No hook blocked this call/);
  await replayRow(ide, /^agent\.py/);
  await poll(() => ide.webviewText('body')).toMatch(/hooks in agent\.py/);
  await expect(ide.verdict).toHaveText(/No hook blocked this call/);
});

test('follows a change to a Python file, and reports a trap in it', async ({ start }) => {
  const ide = await start(sdk);
  await ide.open('guards.py');
  await ide.lenses.first().waitFor();
  await ide.command('workbench.action.closeAllEditors');
  ide.write({ 'guards.py': sdk['guards.py'].replace('allow=False', 'decision="deny"') });
  await poll(async () => (await ide.problems()).join()).toMatch(/allows what it is meant to deny/);
});

test('follows a Python folder that another program creates, renames and deletes', async ({
  start,
}) => {
  const ide = await start({ [WORKSPACE_HOOKS]: {} });
  const tree = () => poll(() => ide.tree('Hooks', { descriptions: true }));
  await tree().toContain(WORKSPACE_HOOKS);
  ide.write({ 'app/deep/guards.py': sdk['guards.py'] });
  await tree().toContain('app/deep/guards.py');
  renameSync(ide.path('app'), ide.path('lib'));
  await tree().toContain('lib/deep/guards.py');
  await tree().not.toContain('app/deep/guards.py');
  ide.remove('lib');
  await tree().not.toContain('guards.py');
});
