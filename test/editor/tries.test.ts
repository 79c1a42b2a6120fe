import { on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

/** Logs each call's main argument, and denies one that has the banned text. */
const GUARD = `
import { appendFileSync, readFileSync } from 'node:fs';
const banned = /--force|[.]env/;
const { CommandLine, Path } = JSON.parse(readFileSync(0, 'utf8')).toolCall.args;
const main = CommandLine ?? Path;
appendFileSync('calls', main + '\\n');
if (banned.test(main)) console.log(JSON.stringify({ decision: 'deny', reason: 'Refused: ' + main }));
`;
const files = {
  '.agents/guard.mjs': GUARD,
  [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'node guard.mjs') },
};

const rows = (ide: Workbench) =>
  poll(async () => {
    const texts = await ide.webview().locator('.try').allInnerTexts();
    return texts.map((text) => text.replace(/\s+/g, ' '));
  });

async function enter(ide: Workbench, text: string) {
  await ide.page.keyboard.type(text);
  await ide.page.keyboard.press('Enter');
}

async function tryTwo(ide: Workbench) {
  await ide.replay();
  await ide.question('Type a command');
  await enter(ide, 'git push --force');
  await expect(ide.verdict).toHaveText(/Denied[^]*Refused: git push --force/);
  await enter(ide, 'npm test');
  await rows(ide).toEqual(['npm test pass', 'git push --force deny']);
}

test('gives a verdict for the command, its text and Enter, then for text and Enter alone', async ({
  start,
}) => {
  const ide = await start(files);
  await tryTwo(ide);
  const quoted = String.raw`echo "a\b" '$(x)' --force`;
  await enter(ide, quoted);
  await poll(() => ide.webviewText('blockquote')).toBe(`Refused: ${quoted}`);
  expect(ide.read('.agents/calls')).toBe(`git push --force\nnpm test\n${quoted}\n`);

  // A recent try comes first, but text that starts one is still replayed as typed.
  await ide.replay();
  await poll(() => ide.picks()).toMatch(/^.*echo.*deny.*\n.*npm test/);
  await enter(ide, 'git push');
  await poll(() => ide.read('.agents/calls')).toMatch(/\ngit push\n$/);
});

test('offers to read or write a path, and changes the tool in the form', async ({ start }) => {
  const ide = await start(files);
  await ide.replay();
  await ide.question('Type a command');
  await ide.type('.env');
  await poll(() => ide.picks()).toMatch(/^.*read this file.*\n.*wrote this file/);
  await ide.page.keyboard.press('Enter');
  await expect(ide.verdict).toHaveText(/Denied/);
  await ide.field('Tool').selectOption('write_file');
  await expect(ide.field('Path')).toHaveValue(ide.path('.env'));
  await expect(ide.field('Content')).toBeVisible();
  await ide.field('Path').fill('notes.md');
  await ide.field('Path').press('Enter');
  await poll(() => ide.read('.agents/calls')).toBe(
    `${ide.path('.env')}\n${ide.path('notes.md')}\n`,
  );
});

test('runs the tries again on a save once that is on, and marks what changed', async ({
  start,
}) => {
  const ide = await start(files, { 'hookbench.replay.rerunOnSave': false });
  await ide.open('.agents/guard.mjs');
  await tryTwo(ide);
  const ban = async (text: string) => {
    await ide.command('workbench.action.focusFirstEditorGroup');
    await ide.open('.agents/guard.mjs', { after: 'banned = /' });
    await ide.command('type', { text });
    await ide.command('workbench.action.files.save');
  };
  await ban('sudo|');
  await poll(() => ide.webviewText('.tries h2')).toMatch(/out of date/);
  expect(ide.read('.agents/calls')).toBe('git push --force\nnpm test\n');

  await ide.webview().getByLabel('Rerun on save').check();
  await poll(() => ide.read('../data/User/settings.json')).toMatch(/rerunOnSave": true/);
  await ban('npm|');
  await rows(ide).toEqual(['npm test was pass deny', 'git push --force deny']);
  await poll(() => ide.webviewText('.tries h2')).toMatch(/1 changed/);

  // Neither that nor the key binding takes the focus from the script.
  await ide.page.keyboard.press('ControlOrMeta+;');
  await ide.page.keyboard.press('h');
  await rows(ide).toEqual(['npm test deny', 'git push --force deny']);
  await ide.page.keyboard.type('zz');
  await poll(() => ide.activeText()).toContain('npm|zz');
});

test('saves an edit that was not run as a test, and then every try, once', async ({ start }) => {
  const ide = await start(files);
  await ide.open('.agents/guard.mjs');
  await tryTwo(ide);
  const saved = () => ide.read('.agents/hook-tests/guard.json') ?? '';
  await ide.page.keyboard.type('cat .env');
  await ide.webview().getByRole('button', { name: 'Save as test' }).click();
  await poll(saved).toMatch(/"deny": \[\s*"cat \.env"/);
  expect(saved()).not.toMatch(/npm test/);

  const saveAll = ide.webview().getByRole('button', { name: 'Save all' });
  await saveAll.click();
  await poll(saved).toMatch(/git push --force[^]*npm test/);
  const once = saved();
  await saveAll.click();
  await poll(() => ide.notifications()).toMatch(/already had a test for 2 of the tries/);
  expect(saved()).toBe(once);
});

test('keeps the form and the tries after a reload, and runs nothing', async ({ start }) => {
  const ide = await start(files);
  await tryTwo(ide);
  await ide.page.keyboard.type('not run');
  await expect(ide.field('Payload')).toHaveValue(/not run/);
  await ide.reload();
  await expect(ide.field('CommandLine')).toHaveValue('not run');
  await expect(ide.verdict).toHaveText(/Not run yet/);
  await rows(ide).toEqual(['npm test pass', 'git push --force deny']);
  expect(ide.read('.agents/calls')).toBe('git push --force\nnpm test\n');
});
