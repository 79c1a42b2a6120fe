import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

const TEAM_HOOKS = '.agents/gg/team-hooks.json';
const SETTINGS = '~/.gemini/config/config.json';
const WRITES = 'write_file|write_to_file';

const workspaceHook = (name: string) => ({
  [WORKSPACE_HOOKS]: {
    [name]: on('PreToolUse', 'node hooks/guard.mjs', { matcher: WRITES, timeout: 7 }),
  },
  '.agents/hooks/guard.mjs': '',
});
const globalHook = { [GLOBAL_HOOKS]: { lint: on('PreToolUse', 'true') } };
const both = { ...workspaceHook('watch'), ...globalHook };

const pollHookNames = (ide: Workbench, file: string) => poll(() => Object.keys(ide.json(file)));
const menu = (ide: Workbench, row: string | RegExp, title: string) =>
  ide.contextMenu(ide.row(row, 'Hooks'), title);

async function tick(ide: Workbench, ...tools: string[]) {
  await ide.question('For which tools?');
  for (const tool of tools) await ide.pick(tool);
  await ide.acceptPicks();
}

test.use({ container: 'Hookbench', windowSize: { width: 1200, height: 1100 } });

test('adds a hook with a new script, going back a step on the way', async ({ start }) => {
  const ide = await start({});
  await ide
    .view()
    .locator('.welcome-view')
    .getByRole('button', { name: 'Add hook…', exact: true })
    .click();
  await ide.pick('Your own script');
  await ide.pick('This workspace');
  await ide.pick("When the agent's loop ends");
  await ide.question('What should it run?');
  await ide.goBack();
  await ide.question('When should it run?');
  await ide.pick('Before a tool call');
  await tick(ide, 'write_file');
  await ide.pick('A new script');
  await ide.pick('Node');
  await ide.answer("The hook's name.", 'guard');

  await poll(() => ide.activeText()).toMatch(/^\/\/ Antigravity fires PreToolUse before/);
  expect(ide.json(WORKSPACE_HOOKS)).toEqual({
    guard: { PreToolUse: [{ matcher: WRITES, hooks: [{ command: 'node hooks/guard.mjs' }] }] },
  });
  expect(ide.exists('.agents/hook-tests/guard.json')).toBe(true);
});

test("edits a handler's timeout", async ({ start }) => {
  const ide = await start(workspaceHook('guard'));
  await menu(ide, /^guard/, 'Edit handler');
  await ide.pick('Timeout');
  await ide.answer('The timeout', '1.5');
  await ide.answer('only whole seconds. Use 1 or 2.', '9');
  await poll(() => ide.read(WORKSPACE_HOOKS)).toMatch(/"timeout": 9/);
});

test('takes a typed tool or pattern, and undoes past a script that was edited', async ({
  start,
}) => {
  const ide = await start(globalHook);
  const add = async (name: string, ...typed: string[]) => {
    ide.begin('hookbench.addHook');
    await ide.answer('How do you want to start?', 'Your own script');
    await ide.pick('This workspace');
    await ide.answer('When should it run?', 'PreToolUse');
    for (const text of typed) await ide.answer('For which tools?', text);
    await ide.answer('What should it run?', 'A new script');
    await ide.answer('In which language?', 'Node');
    await ide.answer("The hook's name.", name);
    await poll(() => ide.api(({ window }) => window.activeTextEditor?.document.fileName)).toContain(
      `${name}.mjs`,
    );
    return ide.json(WORKSPACE_HOOKS)[name].PreToolUse[0].matcher;
  };
  expect(await add('first', 'run_command')).toBe('run_command');
  expect(await add('second', '(', 'file', 'mcp_.*')).toBe('mcp_.*');

  await ide.command('type', { text: '// Mine\n' });
  await ide.command('workbench.action.files.save');
  await ide.command('hookbench.undoLastEdit');
  await pollHookNames(ide, WORKSPACE_HOOKS).toEqual(['first']);
  await poll(() => ide.notifications()).toMatch(/kept \.agents\/hooks\/second\.mjs/);
  await ide.command('hookbench.undoLastEdit');
  expect([WORKSPACE_HOOKS, '.agents/hooks/first.mjs'].filter((it) => ide.exists(it))).toEqual([]);
  expect(ide.read('.agents/hooks/second.mjs')).toContain('// Mine');
  // The editor lets go of a document only when it deletes the file itself.
  ide.write({ '.agents/hooks/first.mjs': '' });
});

test('"Fix all" offers a fix that changes what runs, with its consequence', async ({ start }) => {
  const group = { matcher: 'startup', hooks: [{ command: 'true' }] };
  const hooks = { a: { SessionStart: [group] }, b: on('PreToolUse', './gone.sh') };
  const ide = await start({ [WORKSPACE_HOOKS]: { version: 1, ...hooks } });
  await ide.open(WORKSPACE_HOOKS, { after: '"hoo' });
  await poll(() => ide.problems()).toHaveLength(3);
  ide.begin('hookbench.fixAll');
  await poll(() => ide.picks()).toMatch(/Unwrap the group.*not only for "startup"/);
  expect(JSON.parse(await ide.activeText())).toEqual(hooks);
  await ide.pick('Unwrap the group');
  await ide.confirm(/will be blocked.*will fire every time/, 'Apply fix');
  await poll(() => ide.activeText()).not.toContain('startup');
});

test('refuses a command that could not start', async ({ start }) => {
  const ide = await start(workspaceHook('guard'));
  ide.begin('hookbench.editHandler');
  await ide.pick('PreToolUse');
  await ide.pick('Command');
  await ide.answer('The command.', 'no-such-program');
  await ide.question('is not on PATH');
});

test('says that a rename changes the order', async ({ start }) => {
  const ide = await start({ ...workspaceHook('guard'), ...globalHook });
  await menu(ide, /^guard/, 'Rename hook');
  await ide.answer("The hook's name.", 'watch');
  await ide.confirm(/"watch" will run after "lint"/, 'Rename');
  await pollHookNames(ide, WORKSPACE_HOOKS).toEqual(['watch']);
});

test('shows hooks by event, and what runs for a tool', async ({ start }) => {
  const ide = await start(both);
  await ide.command('hookbench.viewByEvent');
  await poll(() => ide.tree('Hooks')).toBe('PreToolUse\n  1. lint\n  2. watch');
  ide.begin('hookbench.whatRuns');
  await ide.pick('write_file');
  await poll(() => ide.picks()).toMatch(/1\. lint.*\n.*2\. watch/);
  await ide.pick('2. watch');
  await poll(() => ide.activeText()).toMatch(/"watch"/);
  await ide.command('hookbench.viewByFile');
  await poll(() => ide.tree('Hooks')).toMatch(/^Workspace/);
});

test('moves a hook to global with its script still found, and undoes that as one edit', async ({
  start,
}) => {
  const ide = await start(both);
  const texts = () => [WORKSPACE_HOOKS, GLOBAL_HOOKS].map((file) => ide.read(file));
  const before = texts();
  await menu(ide, /^watch/, 'Move hook');
  await ide.pick('Every workspace');
  await ide.confirm(/still need \.agents\/hooks\/guard\.mjs/, 'Move');
  await pollHookNames(ide, WORKSPACE_HOOKS).toEqual([]);
  await poll(() => ide.tree('Hooks')).toMatch(/Global[^]*watch/);
  expect(ide.json(GLOBAL_HOOKS).watch.PreToolUse[0].hooks[0]).toEqual({
    command: `node "${ide.path('.agents/hooks/guard.mjs')}"`,
    timeout: 7,
  });

  await ide.command('hookbench.undoLastEdit');
  await poll(texts).toEqual(before);
  await poll(() => ide.tree('Hooks')).toMatch(/watch[^]*Global/);
});

test('turns a global hook off for the workspace, and on again', async ({ start }) => {
  const ide = await start(both);
  await menu(ide, /^lint/, 'Disable hook for this workspace');
  await poll(() => ide.json(WORKSPACE_HOOKS).lint).toEqual({ enabled: false });
  await poll(() => ide.tree('Hooks')).toMatch(/\[ \] lint/);
  ide.begin('hookbench.turnOnInWorkspace');
  await ide.pick('PreToolUse');
  await pollHookNames(ide, WORKSPACE_HOOKS).toEqual(['watch']);
});

test('edits unsaved text in its buffer, leaves it unsaved, and undoes it there', async ({
  start,
}) => {
  const ide = await start(both);
  const onDisk = ide.read(WORKSPACE_HOOKS);
  await ide.open(WORKSPACE_HOOKS);
  expect(await ide.activeText()).toBe(onDisk);
  await ide.command('type', { text: ' ' });
  ide.begin('hookbench.duplicateHook');
  await ide.pick(/^watch/);
  await ide.answer("The hook's name.", 'twin');
  await poll(() => ide.activeText()).toMatch(/^ \{[^]*"twin"/);
  await poll(() => ide.notifications()).toMatch(/once you save/);
  expect(ide.read(WORKSPACE_HOOKS)).toBe(onDisk);

  await ide.command('hookbench.undoLastEdit');
  expect(await ide.activeText()).toBe(` ${onDisk}`);
});

test('adds a team hook from a script found in the file dialog, and deletes it', async ({
  start,
}) => {
  const ide = await start({
    [TEAM_HOOKS]: { version: 1, hooks: {} },
    'tools/brief.sh': 'echo {}\n',
  });
  ide.begin('hookbench.addHook');
  await ide.pick('Your own script');
  await ide.pick(/This workspace.*team-hooks\.json/);
  await ide.pick('Before a teammate is added');
  await ide.pick('An existing script');
  await ide.page.locator('.quick-input-title', { hasText: 'The script to run' }).waitFor();
  await ide.pick('tools');
  await ide.pick('brief.sh');
  await ide.question("The hook's name.");
  await ide.page.keyboard.press('Enter');
  await poll(() => ide.json(TEAM_HOOKS).hooks).toEqual({
    pre_teammate_add: [{ name: 'brief', command: 'sh tools/brief.sh' }],
  });
  await poll(() => ide.activeText()).toMatch(/brief/);

  await menu(ide, /^brief/, 'Delete hook');
  await ide.confirm(/brief\.sh is kept: it is your own script/, 'Delete');
  await poll(() => ide.json(TEAM_HOOKS).hooks).toEqual({});
  await ide.row(/^brief/).waitFor({ state: 'detached' });
  expect(ide.exists('tools/brief.sh')).toBe(true);
});

test('adds a handler, gives it its own matcher, moves it up, and removes it', async ({ start }) => {
  const ide = await start(workspaceHook('watch'));
  const handlers = () =>
    ide
      .json(WORKSPACE_HOOKS)
      .watch.PreToolUse.flatMap((group: { matcher: string; hooks: { command: string }[] }) =>
        group.hooks.map(({ command }) => `${group.matcher}: ${command}`),
      );
  const guard = `${WRITES}: node hooks/guard.mjs`;
  await menu(ide, /^watch/, 'Add handler');
  await ide.pick('Before a tool call');
  await tick(ide, 'write_file');
  await ide.pick('A command');
  await ide.answer('The command.', 'node --version');
  await poll(handlers).toEqual([guard, `${WRITES}: node --version`]);
  await poll(() => ide.activeText()).toMatch(/node --version/);

  await menu(ide, 'node --version', 'Edit handler');
  await ide.pick('Matcher');
  await tick(ide, 'A pattern');
  await ide.answer('A regular expression', '(');
  await ide.answer('That would never match', 'run_command');
  await poll(handlers).toEqual([guard, 'run_command: node --version']);

  await menu(ide, /run_command.*node --version/, 'Move handler up');
  await poll(handlers).toEqual(['run_command: node --version', guard]);
  await poll(() => ide.tree('Hooks')).toMatch(/before run_command\n.*before write_file/);
  await menu(ide, 'node --version', 'Remove handler');
  await poll(handlers).toEqual([guard]);
  await ide.row('node --version').waitFor({ state: 'detached' });
});

test('copies a global hook into the workspace, and says that the copy hides it', async ({
  start,
}) => {
  const ide = await start(both);
  const before = ide.read(GLOBAL_HOOKS);
  await menu(ide, /^lint/, 'Copy hook');
  await ide.pick('This workspace');
  await ide.confirm(/"lint" in ~.* will stop running here/, 'Copy');
  await poll(() => ide.json(WORKSPACE_HOOKS).lint).toEqual(ide.json(GLOBAL_HOOKS).lint);
  expect(ide.read(GLOBAL_HOOKS)).toBe(before);
  await ide.row(/^lint.*shadowed/).waitFor();
  await ide.command('hookbench.undoLastEdit');
  await ide.row(/^lint.*shadowed/).waitFor({ state: 'detached' });
});

test('adds a recipe from "Add hook", without asking again where', async ({ start }) => {
  const ide = await start(both);
  await ide.inlineAction(ide.view('Hooks').locator('.pane-header'), 'Add hook');
  await ide.pick('Your own script');
  await ide.pick(/Every workspace.*config/);
  await ide.pick('Before a tool call');
  await tick(ide);
  await ide.pick('A recipe');
  await ide.pick('Stops destructive commands');
  await pollHookNames(ide, GLOBAL_HOOKS).toEqual(['lint', 'guard']);
  await poll(() => ide.notifications()).toMatch(/Added guard.*See how it/);
});

test('leads from the palette to a recipe', async ({ start }) => {
  const ide = await start({});
  await ide.palette('Hooks: Add hook…');
  await ide.pick('From a recipe');
  await ide.pick('Stops destructive commands');
  await ide.pick('This workspace');
  await ide.row('guard').waitFor();
  expect(Object.keys(ide.json(WORKSPACE_HOOKS))).toEqual(['guard']);
});

test('turns a plugin off, and on again by its checkbox', async ({ start }) => {
  const ide = await start({
    '.agents/plugins/tidy/plugin.json': { name: 'tidy' },
    '.agents/plugins/tidy/hooks.json': { sweep: on('Stop', 'true') },
    [SETTINGS]: '{"theme":"dark"}',
  });
  ide.begin('hookbench.disablePlugin');
  await ide.pick('tidy');
  await poll(() => ide.read(SETTINGS)).toBe(
    '{"theme":"dark","plugins":{"tidy":{"enabled":false}}}',
  );
  await poll(() => ide.tree('Hooks')).toBe('[ ] tidy\n  sweep');
  await ide.row('tidy', 'Hooks').getByRole('checkbox').click();
  await poll(() => ide.tree('Hooks')).toBe('[x] tidy\n  [x] sweep');
  expect(ide.json(SETTINGS).plugins).toEqual({ tidy: { enabled: true } });
});

test('the walkthrough opens from the empty view, and leads to the recipes', async ({ start }) => {
  const ide = await start({});
  await ide.view().getByText('four-step tour').click();
  const steps = ide.page.locator('.getting-started-step');
  await expect(steps.locator('.step-title')).toHaveText([
    'Add a recipe',
    'Replay an event',
    'Record real events',
    'Save a test',
  ]);
  await expect(ide.page.locator('.getting-started-media img')).not.toHaveJSProperty(
    'naturalWidth',
    0,
  );
  await steps.getByRole('button', { name: 'Add hook from recipe' }).click();
  await ide.question('What should the hook do?');
});
