import { on, WORKSPACE_HOOKS as HOOKS } from '../support/hook-files';
import { expect, poll, restricted, test, type Start, type Workbench } from './support/fixtures';

const GUARD = '.agents/guard.js';
const TESTS = '.agents/hook-tests/guard.json';
const NAME = 'refuses an echo';

const guardReading = (argument: string) => `
const { toolCall } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
if (toolCall.args.${argument}?.includes('echo')) {
  console.log(JSON.stringify({ decision: 'deny', reason: 'No echoes' }));
}`;
const hooks = {
  guard: on('PreToolUse', 'node guard.js', { matcher: 'run_command', timeout: 600 }),
  observer: on('PreToolUse', "touch probed; echo '{}'", { matcher: 'search_web' }),
};
const expectingDenial = (name: string, tool: string) => ({
  version: 1,
  tests: [
    {
      name,
      event: 'PreToolUse',
      payload: { toolCall: { name: tool } },
      expect: { outcome: 'deny' },
    },
  ],
});
const files = { [HOOKS]: hooks, [GUARD]: guardReading('CommandLine') };
const tested = { ...files, [TESTS]: expectingDenial(NAME, 'run_command') };
const settings = { 'hookbench.ignoredRules': ['slow'] };

const expectState = (ide: Workbench, state: RegExp) =>
  expect(ide.row(NAME)).toHaveAttribute('aria-label', state);
const probeProblems = async (ide: Workbench) =>
  (await ide.problems()).filter((text) => text.includes('hookbench probe'));

async function startWithFailure(start: Start) {
  const ide = await start({ ...tested, [GUARD]: guardReading('command') }, settings);
  await ide.open(TESTS);
  await ide.command('hookbench.runTests');
  await ide.expandRow('guard.json');
  await expectState(ide, /Failed/);
  return ide;
}

async function rewriteAndSave(ide: Workbench, name: string, text: string) {
  await ide.api(
    async (vscode, path, text) => {
      const document = await vscode.workspace.openTextDocument(path);
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
      await vscode.workspace.applyEdit(edit);
      await document.save();
    },
    ide.path(name),
    text,
  );
}

test('saves a command in the table, where it passes in the Testing view', async ({ start }) => {
  const ide = await start(files, settings);
  await ide.replay('PreToolUse', 'run_command');
  await ide.webview().getByRole('button', { name: 'Save as test' }).click();
  await poll(() => ide.activeText()).toMatch(/"deny": \[\s*"echo hello"/);
  await ide.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first().waitFor();

  await ide.showContainer('Testing');
  await ide.expandRow('guard.json');
  await expect(ide.row('echo hello')).toHaveAttribute('aria-label', /Passed/);
});

test('marks the hook that no test reaches', async ({ start }) => {
  const ide = await start(tested, settings);
  const tree = () => ide.tree('Hooks', { descriptions: true });
  await ide.showContainer('Hookbench');
  await poll(tree).toMatch(/observer \(.*untested/);
  expect(await tree()).not.toMatch(/guard.*untested/);
});

test('fails the test, with a diff, once the guard is broken', async ({ start }) => {
  const ide = await startWithFailure(start);
  await ide.page.locator('.test-error-content-widget').filter({ hasText: '!=' }).first().click();
  await poll(() => ide.page.locator('.test-output-peek').innerText()).toMatch(/"deny".*"pass"/s);
});

test('runs again when the script is saved', async ({ start }) => {
  const ide = await startWithFailure(start);
  await ide.row('guard.json').hover();
  await ide
    .row('guard.json')
    .getByLabel(/Turn on Continuous Run/)
    .click();
  await ide
    .row('guard.json')
    .getByLabel(/Turn off Continuous Run/)
    .waitFor();
  await rewriteAndSave(ide, GUARD, guardReading('CommandLine'));
  await expectState(ide, /Passed/);
});

test("ends a hook's process when the run is cancelled", async ({ start }) => {
  const hang = "require('fs').writeFileSync('pid', `${process.pid}`); setInterval(() => {}, 1000);";
  const ide = await start({ ...tested, [GUARD]: hang }, settings);
  ide.begin('hookbench.runTests');
  await poll(() => ide.read('.agents/pid')).toMatch(/\d/);
  await ide.command('testing.cancelRun');
  await poll(() => () => process.kill(Number(ide.read('.agents/pid')), 0)).toThrow(/ESRCH/);
});

test('saves a recorded event, and completes in the file', async ({ start }) => {
  const ide = await start(tested, settings);
  const payload = {
    toolCall: { name: 'run_command', args: { CommandLine: 'API_TOKEN=abc123 make', Cwd: '/srv' } },
  };
  const saving = ide.command('hookbench.saveAsTest', {
    event: { system: 'antigravity', name: 'PreToolUse', payload },
  });
  await ide.answer('What does this test prove?', 'lets make through');
  await saving;
  expect(ide.read(TESTS)).toMatch(/refuses an echo.*API_TOKEN=\[REDACTED\] make/s);
  await ide.open(TESTS, { after: '"outcome": "' });
  await poll(() => ide.completions()).toContain('"ask"');
});

test('shows the commands before the first probe, and runs none if refused', async ({ start }) => {
  const ide = await start(files, settings);
  const probing = ide.command('hookbench.probe');
  await ide.confirm(/side effects.*guard: node guard\.js/s, 'Cancel');
  await probing;
  expect(ide.exists('.agents/probed')).toBe(false);
});

test("puts a probe's findings on the handler's line, until the handler changes", async ({
  start,
}) => {
  const ide = await start(files, settings);
  const text = ide.read(HOOKS)!;
  const probing = ide.command('hookbench.probe');
  await ide.confirm(/side effects/, 'Probe');
  await probing;
  const line = text.split('\n').findIndex((text) => text.includes('touch')) + 1;
  await poll(async () => (await probeProblems(ide)).join('\n')).toMatch(
    new RegExp(`^Error: "observer": A reply with no "decision" denies the call.* line ${line} `),
  );

  await ide.showContainer('Hookbench');
  await ide.hoverMarkedRow(ide.row(/^observer/, 'Hooks'));
  await ide.page
    .locator('.monaco-hover', { hasText: 'A reply with no "decision" denies the call' })
    .waitFor();

  ide.write({ [HOOKS]: text.replace('"guard": {', '\n"guard": {') });
  await poll(async () => (await probeProblems(ide)).join('\n')).toContain(` line ${line + 1} `);
  ide.write({ [HOOKS]: text.replace('"search_web"', '"read_url_content"') });
  await poll(() => probeProblems(ide)).toEqual([]);
  await ide.command('hookbench.probe');
  await poll(() => probeProblems(ide)).toHaveLength(1);
});

for (const command of ['hookbench.probe', 'hookbench.runTests']) {
  restricted(`${command} runs nothing in Restricted Mode`, async ({ start }) => {
    const ide = await start({ ...files, [TESTS]: expectingDenial('observes', 'search_web') });
    await ide.command(command);
    await poll(() => ide.notifications()).toMatch(/Restricted Mode/);
    expect(ide.exists('.agents/probed')).toBe(false);
  });
}
