import { spawnSync } from 'node:child_process';
import { on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

const GUARD = `import { readFileSync } from 'node:fs';
const { name } = JSON.parse(readFileSync(0, 'utf8')).toolCall;
console.error(name, process.env.NODE_OPTIONS ?? 'no options');
console.log('{"decision":"deny"}');
`;
const hooks = (command: string, timeout = 300) => ({
  [WORKSPACE_HOOKS]: { guard: on('PreToolUse', command, { timeout }) },
});
const press = (ide: Workbench, name: string) => ide.webview().getByRole('button', { name }).click();
const cursor = (ide: Workbench) =>
  poll(() =>
    ide.api(({ window: { activeTextEditor: editor } }) =>
      editor ? `${editor.document.fileName}:${editor.selection.active.line + 1}` : '',
    ),
  );

async function setBreakpoint(ide: Workbench) {
  await ide.api(({ debug, SourceBreakpoint, Location, Position, Uri }, path) => {
    debug.addBreakpoints([new SourceBreakpoint(new Location(Uri.file(path), new Position(2, 0)))]);
  }, ide.path('.agents/guard.mjs'));
}

async function expectStopAndContinue(ide: Workbench) {
  await expect(ide.page.locator('.debug-top-stack-frame-line')).toBeVisible({ timeout: 60_000 });
  await cursor(ide).toMatch(/guard\.mjs:3$/);
  await ide.page.locator('.debug-variables').getByText('Module').click();
  await expect(ide.page.locator('.debug-variables')).toHaveText(/name\s*=\s*'run_command'/);
  await ide.command('workbench.debug.viewlet.action.removeAllBreakpoints');
  await ide.command('workbench.action.debug.continue');
}

test('goes from a crash to its line, in the panel and as text', async ({ start }) => {
  const ide = await start({ ...hooks('python3 p.py'), '.agents/p.py': '\n\n{}["tool_call"]\n' });
  await ide.replay('PreToolUse', 'run_command');
  await expect(ide.verdict).toHaveText(/blocks the call\.KeyError: 'tool_call' at p\.py:3$/);
  expect((await ide.webviewText('main')).match(/Traceback/g)).toHaveLength(1);
  await ide.verdict.getByRole('link').click();
  await cursor(ide).toMatch(/p\.py:3$/);

  await press(ide, 'Copy as command');
  await poll(() => ide.api(({ env }) => env.clipboard.readText())).toMatch(/python3 p\.py/);
  const line = await ide.api(({ env }) => env.clipboard.readText());
  const env = { ...process.env, TMPDIR: ide.workspace };
  expect(spawnSync('sh', ['-c', line], { env }).stderr.toString()).toMatch(/KeyError/);

  await press(ide, 'Debug this handler');
  await poll(() => ide.notifications()).toMatch(/needs the Python Debugger extension/);

  await ide.command('hookbench.openTraceAsText');
  await ide.command('workbench.action.closeEditorsInOtherGroups');
  await ide.followLink('.agents/p.py:3');
  await cursor(ide).toMatch(/p\.py:3$/);
});

test('shows what a running handler prints, and keeps it on cancel', async ({ start }) => {
  const ide = await start(hooks('echo so far >&2; sleep 300'));
  await ide.replay('PreToolUse', 'run_command');
  const progress = ide.webview().locator('.progress');
  await expect(progress).toHaveText(/guard[\d.]+ s of 5 minutes.*so far/);
  await press(ide, 'Cancel');
  await expect(progress).toHaveText(/guardcancelled.*so far/);
});

test('stops at a breakpoint in a Node handler', async ({ start }) => {
  const ide = await start({ ...hooks('node guard.mjs'), '.agents/guard.mjs': GUARD });
  await ide.replay('PreToolUse', 'run_command');
  await setBreakpoint(ide);
  await press(ide, 'Debug this handler');
  await expect(ide.webview().locator('.progress')).toHaveText(/no timeout/);
  await expectStopAndContinue(ide);
  await expect(ide.webview().locator('.notes').last()).toHaveText(/debug run/);
  await expect(ide.verdict).toHaveText(/Denied/);
  await expect(ide.webview().locator('.step .well').nth(1)).toHaveText(/^run_command no options/);
});

test('debugs a test', async ({ start }) => {
  const ide = await start({
    ...hooks('node guard.mjs'),
    '.agents/guard.mjs': GUARD,
    '.agents/hook-tests/guard.json': { version: 1, commands: { deny: ['git push -f'] } },
  });
  await ide.showContainer('Testing');
  await ide.row('guard').waitFor();
  await setBreakpoint(ide);
  ide.begin('testing.debugAll');
  await expectStopAndContinue(ide);
  await ide.showContainer('Testing');
  await expect(ide.page.locator('.test-explorer [aria-label*="Passed"]').first()).toBeVisible();
});
