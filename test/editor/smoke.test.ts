import { expect, poll, restricted, test, type Workbench } from './support/fixtures';

const activates = (ide: Workbench) =>
  ide.api(async (vscode) => {
    const extension = vscode.extensions.getExtension('hookbench.hookbench');
    await extension?.activate();
    return extension?.isActive;
  });

test('activates in a trusted workspace, with a scratch home', async ({ start }) => {
  const ide = await start({});
  expect(await activates(ide)).toBe(true);
  expect(await ide.api((vscode) => vscode.workspace.isTrusted)).toBe(true);
  expect(await ide.api(() => process.env.HOME)).toBe(ide.home);
});

test("leaves the editor's own views and JSON support working", async ({ start }) => {
  const ide = await start({ 'notes/todo.txt': 'ship it\n', 'broken.json': '{ "a": tru }' });
  await ide.showContainer('Explorer');
  await ide.row('notes').click();
  await poll(() => ide.tree()).toBe('notes\n  todo.txt\nbroken.json');

  await ide.open('broken.json', { after: '{' });
  await poll(() => ide.completions()).toContain('$schema');
  await poll(async () => (await ide.problems()).join()).toMatch(/Value expected/);
});

test('is listed among the extensions, with its README', async ({ start }) => {
  const ide = await start({});
  await ide.command('extension.open', 'hookbench.hookbench');
  await expect(ide.webview().getByRole('heading', { name: 'Hookbench' }).first()).toBeVisible();
});

restricted('activates in Restricted Mode', async ({ start }) => {
  const ide = await start({});
  expect(await ide.api((vscode) => vscode.workspace.isTrusted)).toBe(false);
  expect(await activates(ide)).toBe(true);
});
