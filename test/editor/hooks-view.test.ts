import { GLOBAL_HOOKS, WORKSPACE_HOOKS as HOOKS } from '../support/hook-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

const GUARD =
  '{\r\n\t"guard": {\r\n\t\t"enabled": true,\r\n\t\t"PreToolUse": [{ "matcher": "run_command", "hooks": [{ "command": "true" }] }]\r\n\t}\r\n}';
const NOTIFY = { notify: { Stop: [{ command: 'echo {}' }] } };

const tree = (ide: Workbench) => poll(() => ide.tree('Hooks'));
const checkbox = (ide: Workbench) => ide.row('guard', 'Hooks').getByRole('checkbox');

test.use({ container: 'Hookbench' });

test('offers to create a file when there are no hooks', async ({ start }) => {
  const ide = await start({});
  await ide.view('Hooks').getByText('create a hooks file').click();
  await ide.pick('This workspace');
  await tree(ide).toBe('Workspace');
  await poll(() => ide.activeText()).toBe('{}\n');
});

test('follows changes on disk, and a first file in a folder that did not exist', async ({
  start,
}) => {
  const ide = await start({ [HOOKS]: {} });
  await tree(ide).toBe('Workspace');
  ide.write({ [HOOKS]: GUARD, [GLOBAL_HOOKS]: NOTIFY });
  await tree(ide).toBe('Workspace\n  [x] guard\nGlobal\n  [x] notify');
});

test('turns a hook off and on by its checkbox, changing only "enabled"', async ({ start }) => {
  const ide = await start({ [HOOKS]: GUARD });
  await checkbox(ide).click();
  await poll(() => ide.read(HOOKS)).toBe(GUARD.replace('true,', 'false,'));
  await expect(ide.row('guard', 'Hooks')).toContainText('disabled');
  await checkbox(ide).click();
  await poll(() => ide.read(HOOKS)).toBe(GUARD);
  await expect(ide.row('guard', 'Hooks')).not.toContainText('disabled');
});

test("a click opens a row's place in the JSON and keeps the focus, and a double click goes there", async ({
  start,
}) => {
  const ide = await start({ [HOOKS]: GUARD });
  const row = ide.row('guard', 'Hooks');
  await row.getByText('guard').click();
  const atCursor = () =>
    ide.api(({ window: { activeTextEditor: editor } }) =>
      editor?.document.getText().slice(editor.document.offsetAt(editor.selection.active)),
    );
  await poll(atCursor).toMatch(/^"guard"/);
  await ide.page.keyboard.press('ArrowUp');
  await expect(ide.row('Workspace', 'Hooks')).toHaveClass(/focused/);
  await row.getByText('guard').dblclick();
  await expect(ide.page.locator('.editor-instance .monaco-editor.focused')).toBeVisible();
});

test('disables a hook in unsaved text, and leaves it unsaved', async ({ start }) => {
  const ide = await start({ [HOOKS]: GUARD });
  await tree(ide).toMatch(/\[x\] guard/);
  await ide.open(HOOKS, { after: '"command": ' });
  await ide.command('type', { text: ' ' });
  await expect(ide.row(HOOKS, 'Hooks')).toContainText('unsaved');
  await ide.command('hookbench.disableHook', { file: ide.path(HOOKS), hook: 'guard' });
  expect(await ide.activeText()).toMatch(/"enabled": false[^]*"command": {2}"true"/);
  expect(ide.read(HOOKS)).toBe(GUARD);
  await tree(ide).toMatch(/\[ \] guard/);

  await ide.command('workbench.action.revertAndCloseActiveEditor');
  await tree(ide).toMatch(/\[x\] guard/);
});

test('shows a broken file as an error row, and offers no edit', async ({ start }) => {
  const broken = GUARD.replace('}]\r\n', '}],\r\n');
  const ide = await start({ [HOOKS]: broken });
  await tree(ide).toMatch(/trailing comma/);
  await expect(ide.row(HOOKS, 'Hooks')).toHaveAttribute('aria-label', /dropped.*, 1 error/);
  await tree(ide).toMatch(/^ {2}guard$/m);
});

test('clears a badge when the missing script appears, and opens that script', async ({ start }) => {
  const ide = await start({ [HOOKS]: GUARD.replace('"true"', '"sh ../tools/guard.sh"') });
  const row = ide.row('guard', 'Hooks');
  await expect(row).toHaveAttribute('aria-label', /1 error/);
  ide.write({ 'tools/guard.sh': 'exit 0\n' });
  await expect(row).not.toHaveAttribute('aria-label', /error/);

  await ide.inlineAction(row, 'Open script');
  await poll(() => ide.activeText()).toBe('exit 0\n');
});

test('sees the folder removed and made again', async ({ start }) => {
  const ide = await start({ [HOOKS]: GUARD });
  await tree(ide).toMatch(/Workspace/);
  ide.remove('.agents');
  await tree(ide).not.toMatch(/Workspace/);
  ide.write({ [HOOKS]: GUARD });
  await tree(ide).toMatch(/\[x\] guard/);
});

test('removes an entry that only hides a global hook, when it is ticked', async ({ start }) => {
  const ide = await start({ [HOOKS]: { notify: { enabled: false } }, [GLOBAL_HOOKS]: NOTIFY });
  await tree(ide).toBe('Workspace\nGlobal\n  [ ] notify');
  await ide.row('notify', 'Hooks').getByRole('checkbox').click();
  await poll(() => ide.json(HOOKS)).toEqual({});
  await tree(ide).toBe('Workspace\nGlobal\n  [x] notify');
});

test('starts the language server only once a closed file has a finding', async ({ start }) => {
  const ide = await start({ [HOOKS]: GUARD });
  const isServing = async () =>
    (await ide.api(({ commands }) => commands.getCommands())).includes(
      'hookbench.applyFileActions',
    );
  await tree(ide).toMatch(/guard/);
  ide.write({ [GLOBAL_HOOKS]: { notify: { Stop: [{ command: 'true' }] } } });
  await tree(ide).toMatch(/notify/);
  expect(await isServing()).toBe(false);
  ide.write({ [GLOBAL_HOOKS]: '[]' });
  await poll(() => ide.problems()).toHaveLength(1);
  expect(await isServing()).toBe(true);
});
