import type * as vscode from 'vscode';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, restricted, test, type Start, type Workbench } from './support/fixtures';

const CURSOR_HOOKS = '.cursor/hooks.json';
const PLUGIN_HOOKS = 'tools/lint/hooks.json';
const TEAM_HOOKS = '.agents/gg/team-hooks.json';
const KEYS = 'PostInvocation PostToolUse PreInvocation PreToolUse SessionStart Stop enabled';

const registeredPlugin = {
  '.agents/plugins.json': { entries: [{ path: 'tools/lint' }] },
  'tools/lint/plugin.json': {},
  [PLUGIN_HOOKS]: {},
};

/** Replaces the active editor's text, unsaved. `‸` marks the cursor. */
function typeIn(ide: Workbench, content: string | object) {
  const marked = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  return ide.api(async (vscode, marked) => {
    const editor = vscode.window.activeTextEditor!;
    const whole = new vscode.Range(0, 0, editor.document.lineCount, 0);
    await editor.edit((edit) => edit.replace(whole, marked.replace('‸', '')));
    const cursor = editor.document.positionAt(marked.indexOf('‸'));
    editor.selection = new vscode.Selection(cursor, cursor);
  }, marked);
}

/** Opens the workspace's hooks file, and types this into it. */
async function editHooks(start: Start, content: string | object, files = {}) {
  const ide = await start({ [WORKSPACE_HOOKS]: {}, ...files });
  await ide.open(WORKSPACE_HOOKS);
  await typeIn(ide, content);
  return ide;
}

/** From every provider, the editor's own JSON support included. */
function getRuleNames(ide: Workbench, name: string) {
  return ide.api(
    (vscode, path) =>
      vscode.languages
        .getDiagnostics(vscode.Uri.file(path))
        .map(({ code }) => String(typeof code === 'object' ? code.value : code)),
    ide.path(name),
  );
}

/** All of them, where the suggest widget draws only those in view. Words of the text are left out. */
function getCompletionLabels(ide: Workbench) {
  return ide.api(async (api) => {
    const { document, selection } = api.window.activeTextEditor!;
    const { items } = await api.commands.executeCommand<vscode.CompletionList>(
      'vscode.executeCompletionItemProvider',
      document.uri,
      selection.active,
    );
    return items
      .filter(({ kind }) => kind !== api.CompletionItemKind.Text)
      .map(({ label }) => (typeof label === 'string' ? label : label.label));
  });
}

const getCompletionKeys = async (ide: Workbench) =>
  (await getCompletionLabels(ide)).sort().join(' ');

test('shows a finding once, with its consequence', async ({ start }) => {
  const ide = await start({
    [WORKSPACE_HOOKS]: { guard: { Stop: [{ command: 'true', timeout: '5' }] } },
  });
  await ide.open(WORKSPACE_HOOKS);
  await poll(async () => (await ide.problems()).join()).toMatch(/drops the whole file/);
  // Its answer shows that the editor's own JSON support has had its say too.
  await ide.open(WORKSPACE_HOOKS, { after: '"guard": {' });
  await poll(() => getCompletionKeys(ide)).toMatch(/PreToolUse/);
  expect(await ide.problems()).toHaveLength(1);
});

test('Problems lists the files that are not open, as the activity bar counts them', async ({
  start,
}) => {
  const ide = await start({
    [WORKSPACE_HOOKS]: { guard: on('Stop', 'sh gone.sh') },
    [GLOBAL_HOOKS]: { notify: { enabled: 'no' } },
    'guards.py':
      'from google.antigravity.hooks import hooks\n\n@hooks.pre_turn\ndef greet(prompt):\n    pass\n',
  });
  const countErrors = async () =>
    (await ide.problems()).filter((text) => text.startsWith('Error')).length;
  const badge = ide.page.locator('.activitybar .badge[aria-label*="in hooks"] .badge-content');
  await poll(() => getRuleNames(ide, GLOBAL_HOOKS)).toEqual(['wrong-type']);
  await ide.showContainer('Hook');
  await poll(() => getRuleNames(ide, 'guards.py')).not.toEqual([]);
  const errors = await countErrors();
  await expect(badge).toHaveText(String(errors));

  await ide.open(GLOBAL_HOOKS);
  await typeIn(ide, {});
  await poll(countErrors).toBe(errors - 1);
  await ide.command('workbench.action.revertAndCloseActiveEditor');
  await poll(countErrors).toBe(errors);
  await expect(badge).toHaveText(String(errors));
});

test('typing a quote offers a new hook, and a folder opens its own list', async ({ start }) => {
  const ide = await editHooks(start, '{\n  "my-hook": {},\n  ‸\n}', {
    '.agents/hooks/guard.sh': '',
  });
  const offered = ide.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
  await poll(() => getCompletionLabels(ide)).toContain('Hook on Stop');
  await ide.page.keyboard.type('"');
  await expect(offered.first()).toHaveText('Hook on SessionStart');
  for (const key of ['Enter', 'Tab']) await ide.page.keyboard.press(key);
  await ide.page.keyboard.type('sh ./');
  await expect(offered.first()).toHaveText('hooks/');
  await ide.page.keyboard.press('Enter');
  await expect(offered.first()).toHaveText('guard.sh');
  await ide.page.keyboard.press('Enter');
  await poll(async () => JSON.parse(await ide.activeText())).toEqual({
    'my-hook': {},
    'my-hook-2': on('SessionStart', 'sh ./hooks/guard.sh'),
  });
});

test("a rule's name in Problems opens its docs", async ({ start }) => {
  const ide = await start({
    [WORKSPACE_HOOKS]: { guard: { Stop: [{ command: 'true', timeout: '5' }] } },
  });
  await poll(() => ide.problems()).toHaveLength(1);
  await ide.page.locator('.markers-panel a', { hasText: 'timeout-value' }).click();
  await poll(() =>
    ide.api((vscode) => {
      const editor = vscode.window.activeTextEditor;
      return editor?.document.lineAt(editor.selection.active.line).text;
    }),
  ).toBe('## timeout-value');
});

test('completes each event once, to its own shape, and never offers $schema', async ({ start }) => {
  const ide = await editHooks(start, { a: on('Stop', 'true') });
  await expect(ide.lenses).toHaveText(['Replay', 'Disable']);
  await typeIn(ide, '{‸}');
  await poll(async () => (await getCompletionLabels(ide)).join()).toMatch(/^(Hook on \w+,?){6}$/);
  await typeIn(ide, '{"a": {‸}}');
  await poll(() => getCompletionKeys(ide)).toBe(KEYS);
  await typeIn(ide, '{"a": {"PreTool‸"}}');
  await poll(async () => (await ide.completions())[0]).toBe('PreToolUse');
  await ide.command('acceptSelectedSuggestion');
  await ide.command('leaveSnippet');
  expect(JSON.parse(await ide.activeText())).toEqual({
    a: on('PreToolUse', 'exit 0', { matcher: 'run_command' }),
  });
});

test('completes a tool name after |', async ({ start }) => {
  const ide = await editHooks(start, {
    a: on('PreToolUse', 'true', { matcher: 'run_command|search_w‸' }),
  });
  await poll(() => getCompletionLabels(ide)).toContain('search_web');
  await poll(() => ide.completions()).toEqual(['search_web']);
  await ide.command('acceptSelectedSuggestion');
  expect(await ide.activeText()).toMatch(/"run_command\|search_web"/);
});

test('explains an event once, and what a matcher selects', async ({ start }) => {
  const ide = await start({
    [WORKSPACE_HOOKS]: { a: on('PreToolUse', 'true', { matcher: 'run_command|search_web' }) },
  });
  await ide.open(WORKSPACE_HOOKS, { after: 'run_' });
  await expect(ide.lenses).toHaveText(['Replay', 'Disable']);
  await poll(() => ide.hoverText()).toMatch(/Matches 2 built-in tools/);
  await ide.open(WORKSPACE_HOOKS, { after: 'PreTool' });
  await poll(async () => (await ide.hoverText()).match(/Fires/g)).toHaveLength(1);
});

test('fixes a path with a quick fix, and then goes to the script', async ({ start }) => {
  const ide = await editHooks(
    start,
    { a: on('Stop', 'sh scripts/gu‸ard.sh') },
    { 'scripts/guard.sh': '#!/bin/sh\n' },
  );
  await poll(() => getRuleNames(ide, WORKSPACE_HOOKS)).toHaveLength(1);
  await ide.quickFix(/\.\.\/scripts\/guard\.sh/);
  await poll(() => ide.activeText()).toMatch(/"sh \.\.\/scripts\/guard\.sh"/);
  await ide.command('editor.action.revealDefinition');
  await poll(() => ide.activeText()).toBe('#!/bin/sh\n');
});

test('fixes all from the palette', async ({ start }) => {
  const ide = await editHooks(
    start,
    '{"version": 1, "a": {"Stop": [{"hooks": [{"command": "true"}]},]}}‸',
  );
  await poll(() => getRuleNames(ide, WORKSPACE_HOOKS)).toHaveLength(3);
  await ide.palette('Hooks: Fix all');
  await expect(async () => {
    expect(JSON.parse(await ide.activeText())).toEqual({ a: on('Stop', 'true') });
  }).toPass();
  await poll(() => getRuleNames(ide, WORKSPACE_HOOKS)).toEqual([]);
});

test('switches a hook off, and starts a replay, from its CodeLens', async ({ start }) => {
  const ide = await editHooks(start, { a: on('Stop', 'true') });
  await expect(ide.lenses).toHaveText(['Replay', 'Disable']);
  await ide.lenses.getByText('Disable').click();
  await expect(ide.lenses).toHaveText(['Replay', 'Enable']);
  expect(JSON.parse(await ide.activeText()).a.enabled).toBe(false);
  await ide.lenses.getByText('Replay').click();
  await poll(() => ide.picks()).toMatch(/Stop/);
});

test('serves the global file, and obeys hookbench.ignoredRules', async ({ start }) => {
  const ide = await start({ [GLOBAL_HOOKS]: '{ "notify": {}, }' });
  await ide.open(GLOBAL_HOOKS, { after: '"notify": {' });
  await poll(() => getRuleNames(ide, GLOBAL_HOOKS)).toEqual(['trailing-comma']);
  await poll(() => getCompletionKeys(ide)).toBe(KEYS);
  await ide.setting('hookbench.ignoredRules', ['trailing-comma']);
  await poll(() => getRuleNames(ide, GLOBAL_HOOKS)).toEqual([]);
});

test('completes events in a registered plugin, and never offers $schema there', async ({
  start,
}) => {
  const ide = await start(registeredPlugin);
  await ide.open(PLUGIN_HOOKS);
  await typeIn(ide, '{"a": {‸}}');
  await poll(() => getCompletionKeys(ide)).toBe(KEYS);
  await typeIn(ide, '{‸}');
  await poll(async () => (await getCompletionLabels(ide)).join()).toMatch(/^(Hook on \w+,?){6}$/);
});

test("leaves another tool's hooks.json alone", async ({ start }) => {
  const ide = await start({ ...registeredPlugin, [CURSOR_HOOKS]: { version: 1, hooks: {} } });
  await ide.open(CURSOR_HOOKS);
  // Every open file is checked in one round, so once this one's is in, so is the other's.
  await ide.open(PLUGIN_HOOKS);
  await typeIn(ide, '[]');
  await poll(() => getRuleNames(ide, PLUGIN_HOOKS)).toHaveLength(1);
  expect(await getRuleNames(ide, CURSOR_HOOKS)).toEqual([]);
  await ide.open(CURSOR_HOOKS, { after: '"hooks": {' });
  expect(await getCompletionLabels(ide)).toEqual([]);
});

test('takes a BOM off for good, along with the errors in the text', async ({ start }) => {
  const name = '_agents/hooks.json';
  const ide = await start({ [name]: '\uFEFF{"old": {},}' }, { 'hookbench.agyVersion': '1.5.0' });
  await ide.open(name);
  await poll(() => getRuleNames(ide, name)).toEqual(['encoding', 'trailing-comma']);
  await ide.command('hookbench.fixAll');
  await poll(() => ide.read(name)).toBe('{"old": {}}');
  await poll(() => getRuleNames(ide, name)).toEqual([]);
  await poll(() => ide.api(({ window }) => window.activeTextEditor?.document.encoding)).toBe(
    'utf8',
  );
  await typeIn(ide, '{}');
  await ide.command('workbench.action.files.save');
  await poll(() => ide.read(name)).toBe('{}');
});

test('completes and checks team-hooks.json', async ({ start }) => {
  const ide = await start({
    [TEAM_HOOKS]: '{\n  "version": 1,\n  "enabled": true,\n  "hooks": {  }\n}\n',
  });
  await ide.open(TEAM_HOOKS);
  await poll(async () => (await ide.problems()).join()).toMatch(
    /To turn a hook off, delete the hook/,
  );
  await ide.open(TEAM_HOOKS, { after: '"hooks": { ' });
  const events = async () => (await ide.completions()).filter((label) => /^p(re|ost)_/.test(label));
  await poll(events).toHaveLength(6);
});

test.describe('in Restricted Mode', () => {
  restricted('finds a file where Antigravity does not look, and moves it', async ({ start }) => {
    const ide = await start({
      'hooks.json': { guard: on('PreToolUse', 'true', { matcher: '*' }) },
    });
    await ide.open('hooks.json', { after: '"gu' });
    await poll(() => getRuleNames(ide, 'hooks.json')).toHaveLength(1);
    // The finding was there before the file opened, so it doesn't show that the editor is ready.
    await ide.page.locator('.lightBulbWidget').waitFor();
    await ide.quickFix(/Move/);
    await poll(() => ide.exists(WORKSPACE_HOOKS)).toBe(true);
    await expect(ide.lenses).toHaveText(['Replay', 'Disable']);
    await ide.open(WORKSPACE_HOOKS, { after: '"guard": {' });
    await poll(() => ide.completions()).toContain('Stop');
  });

  restricted("serves goldengoose's file, with each event once", async ({ start }) => {
    const ide = await start({
      [TEAM_HOOKS]: {
        version: 1,
        hooks: { post_compaction: [{ name: 'a', command: 'sh gone.sh' }] },
      },
    });
    await ide.open(TEAM_HOOKS, { after: '"hooks": {' });
    await poll(() => getRuleNames(ide, TEAM_HOOKS)).toEqual(['script-missing']);
    await poll(async () =>
      (await getCompletionLabels(ide)).filter((key) => key === 'pre_teammate_add'),
    ).toHaveLength(1);
  });

  restricted('offers to replay a hook in a Python file', async ({ start }) => {
    const ide = await start({
      'guards.py':
        'from google.antigravity.hooks import hooks\n\n@hooks.pre_turn\ndef greet(prompt):\n    pass\n',
    });
    await ide.open('guards.py');
    await expect(ide.lenses).toHaveText(['Replay']);
    await poll(() => getRuleNames(ide, 'guards.py')).not.toEqual([]);
  });
});
