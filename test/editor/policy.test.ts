import { on, WORKSPACE_HOOKS } from '../support/hook-files';
import { guardFiles, POLICY } from '../support/policy-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

const PROJECT_FILE = '.agents/hookbench.json';
const TESTS = '.agents/hook-tests/guard.json';
const problems = (ide: Workbench) => poll(async () => (await ide.problems()).join('\n'));

test('ignores a finding for the team, and reports mistakes in what is ignored', async ({
  start,
}) => {
  const ide = await start({ [WORKSPACE_HOOKS]: { lint: on('Stop', './gone') } });
  await problems(ide).toContain('"./gone"');
  await ide.open(WORKSPACE_HOOKS, { after: './go' });
  await ide.quickFix(/Ignore for this hook/);
  await problems(ide).toBe('');
  expect(ide.read(PROJECT_FILE)).toContain('{ "rule": "script-missing", "hook": "lint" }');

  ide.write({ [PROJECT_FILE]: { version: 1, require: ['guard'] } });
  await problems(ide).toMatch(/^(?=[^]*"\.\/gone")(?=[^]*"guard" is missing)/);
  await ide.open(PROJECT_FILE, { after: '[' });
  await poll(() => ide.completions()).toContain('lint');

  ide.write({
    '.vscode/settings.json': { 'hookbench.ignoredRules': ['script-mising', 'comment'] },
  });
  await problems(ide).toMatch(/^(?=[^]*no rule "script-mising")(?=[^]*no comment finding)/);
  await ide.setting('hookbench.ignoredRules', ['absolute-pth']);
  await poll(() => ide.notifications()).toContain('Did you mean "absolute-path"?');
});

test("ignores a probe's finding", async ({ start }) => {
  const hooks = { observer: on('PreToolUse', "echo '{}'", { matcher: 'search_web' }) };
  const ide = await start({ [WORKSPACE_HOOKS]: hooks }, { 'hookbench.ignoredRules': ['slow'] });
  ide.begin('hookbench.probe');
  await ide.confirm(/side effects/, 'Probe');
  await problems(ide).toContain('hookbench probe');
  await ide.open(WORKSPACE_HOOKS, { after: 'echo' });
  // The lenses show that the language server has started.
  await ide.lenses.first().waitFor();
  await ide.quickFix(/Ignore this rule/);
  await problems(ide).toBe('');
});

test('checks, explains and completes a policy, and no other file beside it', async ({ start }) => {
  const ide = await start({
    ...guardFiles({ off: ['git-claen'] }),
    '.agents/hooks/lint.json': { off: ['anything'] },
  });
  await ide.open('.agents/hooks/lint.json');
  await poll(() => ide.problems()).toEqual([expect.stringContaining('"git-claen"')]);
  await ide.showContainer('Hookbench');
  await ide.hoverMarkedRow(ide.row(/^guard/, 'Hooks'));
  await ide.page.locator('.monaco-hover', { hasText: 'guard.json, line 4' }).waitFor();
  await ide.open(POLICY, { after: 'git-' });
  await poll(() => ide.completions()).toContain('git-clean');
  await ide.command('hideSuggestWidget');
  await ide.quickFix(/Change to "git-clean"/);
  await problems(ide).toBe('');
  await poll(() => ide.hoverText()).toContain('Asks about a call that would');
});

test('allows and denies a call from the panel, and follows an undo and a save', async ({
  start,
}) => {
  const ide = await start(guardFiles({}), { 'hookbench.replay.rerunOnSave': true });
  const press = (name: string) => ide.verdict.getByRole('button', { name }).click();
  const enter = async (text: string) => {
    await ide.page.keyboard.type(text);
    await ide.page.keyboard.press('Enter');
  };
  await ide.replay();
  await ide.question('Type a command');
  await enter('git push -f no-such-remote x');
  await expect(ide.verdict).toHaveText(/Denied/);
  await press('Allow this');
  await expect(ide.verdict).toHaveText(/Passed/);
  await poll(() => ide.notifications()).toContain('Added allow "git push -f no-such-remote x"');
  expect(JSON.parse(ide.read(TESTS)).commands).toEqual({ pass: ['git push -f no-such-remote x'] });
  await ide.command('hookbench.undoLastEdit');
  await expect(ide.verdict).toHaveText(/Denied/);

  await ide.field('CommandLine').fill('make no-such && npm run no-such');
  await ide.field('CommandLine').press('Enter');
  await expect(ide.verdict).toHaveText(/Passed/);
  await press('Ask first');
  await ide.question('A rule is about one command');
  await ide.pick('npm run no-such');
  await expect(ide.verdict).toHaveText(/Always asks/);

  await ide.api(async (vscode, path) => {
    const document = await vscode.workspace.openTextDocument(path);
    const edit = new vscode.WorkspaceEdit();
    const whole = new vscode.Range(0, 0, document.lineCount, 0);
    edit.replace(document.uri, whole, document.getText().replace('"ask"', '"deny"'));
    await vscode.workspace.applyEdit(edit);
    await document.save();
  }, ide.path(POLICY));
  await expect(ide.verdict).toHaveText(/Denied/);
});
