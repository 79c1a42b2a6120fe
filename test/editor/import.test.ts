import { readdirSync } from 'node:fs';
import { WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

const CLAUDE = '.claude/settings.json';
const group = (matcher: string, command: string) => [
  { matcher, hooks: [{ type: 'command', command }] },
];
const files = {
  [CLAUDE]: {
    permissions: { deny: ['Read(.env)'] },
    hooks: {
      PreToolUse: group('Bash', './guard.sh'),
      PostToolUse: group('Edit|Write', 'echo formatted'),
      SessionEnd: group('', 'true'),
    },
  },
  'guard.sh': '#!/bin/sh\necho "not today" >&2\nexit 2\n',
};

const diff = (ide: Workbench) => ide.page.locator('.monaco-diff-editor');

const press = (ide: Workbench, name: string) =>
  ide.webview().getByRole('button', { name, exact: true }).click();

async function importFromClaude(ide: Workbench) {
  const importing = ide.command('hookbench.importHooks');
  await ide.pick(CLAUDE);
  await press(ide, 'Import');
  await ide.row('claude-01-guard').waitFor();
  await importing;
}

test.use({ container: 'Hookbench' });

test('previews the change and the report, and writes nothing when cancelled', async ({ start }) => {
  const ide = await start(files);
  await ide.palette('Hooks: Add hook…');
  await ide.pick('Import from another agent');
  await ide.pick(CLAUDE);
  await poll(() => ide.webviewText('section.bad')).toMatch(/SessionEnd[^]*permissions\.deny/);
  await press(ide, 'Preview for every workspace');
  await poll(() => ide.webviewText('main')).toMatch(/claude-global-01-guard/);
  await press(ide, 'Show changes');
  await diff(ide).getByText('claude-global-01-guard').waitFor();
  await press(ide, 'Cancel');
  await diff(ide).waitFor({ state: 'hidden' });
  expect(ide.exists('.agents')).toBe(false);
});

test('the empty view offers the import, and so does the row of a file that is left', async ({
  start,
}) => {
  const ide = await start(files);
  await ide.page.getByRole('button', { name: 'Import hooks…' }).waitFor();
  ide.write({
    [WORKSPACE_HOOKS]: { a: { Stop: [{ command: 'true' }] } },
    '.gemini/hooks.json': files[CLAUDE],
  });
  await ide.row(CLAUDE).hover();
  await ide.row(CLAUDE).getByRole('button', { name: 'Import hooks' }).click();
  await press(ide, 'Import');
  await ide.row('claude-01-guard').waitFor();
  await ide.row(CLAUDE).waitFor({ state: 'hidden' });
});

test('imports, and shows each hook by its original command', async ({ start }) => {
  const ide = await start(files);
  await importFromClaude(ide);
  await poll(() => ide.tree('Hooks', { descriptions: true })).toMatch(
    /claude-01-guard \(before run_command/,
  );
  await ide.row('claude-01-guard').locator('.label-name').hover();
  await expect(ide.page.locator('.monaco-hover:visible')).toContainText(/\.\/guard\.sh[^]*Run.as/);
});

test('editing an imported handler leads to its source, and back to the import', async ({
  start,
}) => {
  const ide = await start(files);
  await importFromClaude(ide);
  await ide.command('hookbench.editHandler', {
    file: ide.path(WORKSPACE_HOOKS),
    hook: 'claude-01-guard',
  });
  expect(await ide.activeText()).toContain('SessionEnd');
  await ide.page.getByRole('button', { name: 'Import again' }).waitFor();
  ide.write({ [CLAUDE]: ide.read(CLAUDE).replace('./guard.sh', './guard.sh --strict') });
  await ide.open(WORKSPACE_HOOKS, { after: 'run.mjs' });
  await poll(async () => (await ide.problems()).join()).toMatch(/has changed since/);
  await ide.open(WORKSPACE_HOOKS, { after: 'run.mjs' });
  await ide.quickFix(/Import again/);
  await poll(() => ide.webviewText('section.good')).toMatch(/--strict/);
  await ide.page.keyboard.press('Enter');
  await poll(() => ide.read('.agents/hookbench-bridge/sources/claude.json')).toMatch(/--strict/);
});

test('asks again when the source has changed while the question was open', async ({ start }) => {
  const withStop = (command: string) => ({ [CLAUDE]: { hooks: { Stop: group('', command) } } });
  const ide = await start({ ...withStop('date'), [WORKSPACE_HOOKS]: {} });
  ide.begin('hookbench.importHooks');
  await ide.pick(CLAUDE);
  await poll(() => ide.webviewText('main')).toMatch(/claude-\d+-date/);
  ide.write(withStop('uname'));
  await press(ide, 'Import');
  await poll(() => ide.webviewText('main')).toMatch(/claude-\d+-uname/);
  await press(ide, 'Cancel');
  expect(ide.read(WORKSPACE_HOOKS)).not.toMatch(/date|uname/);
});

test('packages a hook from its row', async ({ start }) => {
  const ide = await start(files);
  await importFromClaude(ide);
  const row = { file: ide.path(WORKSPACE_HOOKS), hook: 'claude-01-guard' };
  const packing = ide.command('hookbench.packPlugin', row);
  await poll(() => ide.picks()).toMatch(/claude-01-guard/);
  await ide.acceptPicks();
  await ide.question('Select the files');
  await ide.acceptPicks();
  await ide.answer('A new folder', 'kit');
  await packing;
  expect(ide.read('kit/project/guard.sh')).toBe(files['guard.sh']);
  expect(Object.keys(JSON.parse(await ide.activeText()))).toEqual(['claude-01-guard']);
});

for (const by of ['mouse', 'keyboard']) {
  test(`packs only the ticked files, and reveals the plugin, by ${by}`, async ({ start }) => {
    const ide = await start({
      [WORKSPACE_HOOKS]: { notify: { Stop: [{ command: 'sh notify.sh' }] } },
      '.agents/notify.sh': 'cat api_key.txt local.conf # see people.csv\n',
      '.agents/api_key.txt': '',
      '.agents/local.conf': 'quiet',
      '.agents/people.csv': '',
      '.gitignore': 'local.conf',
    });
    const { page } = ide;
    const accept = () => (by === 'mouse' ? ide.acceptPicks() : page.keyboard.press('Enter'));
    const packing = ide.command('hookbench.packPlugin');
    await ide.question('Select the hooks');
    await accept();
    await ide.question('Select the files');
    await poll(() => ide.picks()).toMatch(/local\.conf.*Git ignores it/);
    if (by === 'mouse') await page.locator('.quick-input-list').getByText('local.conf').click();
    else
      for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Space'])
        await page.keyboard.press(key);
    await accept();
    await ide.answer('A new folder', 'kit');
    await packing;
    expect(readdirSync(ide.path('kit')).sort()).toEqual([
      'hooks.json',
      'local.conf',
      'notify.sh',
      'plugin.json',
    ]);
    const reveal = page.getByRole('button', { name: 'Reveal', exact: true });
    await reveal.waitFor();
    if (by === 'mouse') await reveal.click();
    else await page.keyboard.press('ControlOrMeta+Shift+A');
    await page.locator('.explorer-folders-view').getByText('plugin.json').waitFor();
  });
}

test("offers the import from Fix all and as a quick fix for another agent's format", async ({
  start,
}) => {
  const ide = await start({
    [WORKSPACE_HOOKS]: { hooks: { BeforeTool: group('replace', 'true') } },
  });
  await ide.open(WORKSPACE_HOOKS);
  await poll(async () => (await ide.problems()).join()).toMatch(/written for Gemini CLI/);
  await ide.open(WORKSPACE_HOOKS, { after: '"Before' });
  ide.begin('hookbench.fixAll');
  await press(ide, 'Cancel');
  await ide.open(WORKSPACE_HOOKS, { after: '"Before' });
  await ide.quickFix(/Import these hooks/);
  await press(ide, 'Import');
  await ide.row('gemini-01-true').waitFor();
  expect(ide.read('.agents/hooks.gemini.json')).toMatch(/BeforeTool/);
});
