import { spawnSync } from 'node:child_process';
import { on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, restricted, test, type Start, type Workbench } from './support/fixtures';

const MARKUP = '<img src=x onerror="document.body.remove()"><b>bold</b>';

/** Denies, unless the command line is one of its cues. */
const GUARD = `
import { readFileSync, writeFileSync } from 'node:fs';
const { CommandLine } = JSON.parse(readFileSync(0, 'utf8')).toolCall.args;
const reply = (value) => console.log(JSON.stringify(value));
if (CommandLine === 'hang') {
  writeFileSync('pid', String(process.pid));
  setInterval(() => {}, 1000);
} else if (CommandLine === 'flood') console.error('noise\\n'.repeat(1_000_000));
else if (CommandLine === 'npm install') reply({ decision: 'allow', overwrite: { CommandLine: 'pnpm install' } });
else reply({ decision: 'deny', reason: 'Refused: ' + CommandLine });
`;

const beforeCommands = (command: string) =>
  on('PreToolUse', command, { matcher: 'run_command', timeout: 300 });
const files = {
  '.agents/guard.mjs': GUARD,
  [WORKSPACE_HOOKS]: {
    audit: beforeCommands('echo ran > audited'),
    guard: beforeCommands('node guard.mjs'),
  },
};
const call = (CommandLine: string, more = {}) =>
  JSON.stringify({ toolCall: { name: 'run_command', args: { CommandLine } }, ...more });

const press = (ide: Workbench, name: string) => ide.webview().getByRole('button', { name }).click();
const reason = (ide: Workbench) => poll(() => ide.webviewText('blockquote'));

async function startWithDenial(start: Start) {
  const ide = await start(files);
  await ide.replay('PreToolUse', 'run_command');
  await expect(ide.verdict).toHaveText(/Denied/);
  return ide;
}

async function rerun(ide: Workbench, payload: string) {
  const editor = await ide.rawPayload();
  await editor.fill(payload);
  await editor.press('ControlOrMeta+Enter');
}

test('goes from the palette to a denial in the panel', async ({ start }) => {
  const ide = await start(files);
  await ide.palette('Hooks: Replay event');
  await ide.pick('PreToolUse');
  await ide.pick('run_command');
  await expect(ide.verdict).toHaveText(/Denied[^]*"guard" denies the call[^]*Refused: /);
  const steps = ide.webview().locator('.step summary');
  await expect(steps.locator('strong')).toHaveText(['audit', 'guard']);
  await expect(steps.locator('.bar')).toHaveCount(2);
});

test('runs an edited payload, and shows what was rewritten', async ({ start }) => {
  const ide = await startWithDenial(start);
  await rerun(ide, call('npm install'));
  await expect(ide.verdict).toHaveText(/Passed/);
  await expect(ide.webview().locator('.diff mark')).toHaveText(['npm', 'pnpm']);
});

test('points at the error in an edited payload, and keeps the text', async ({ start }) => {
  const ide = await startWithDenial(start);
  await rerun(ide, '{\n  "a": 1\n  "b": 2\n}');
  await poll(() => ide.webviewText('.payload-error')).toMatch(/missing comma at line 3, column 3/);
  await expect(ide.webview().getByLabel('Payload')).toHaveValue(/"b": 2/);
});

test("shows markup in a hook's words as text", async ({ start }) => {
  const ide = await startWithDenial(start);
  await rerun(ide, call(MARKUP));
  await reason(ide).toBe(`Refused: ${MARKUP}`);
  await expect(ide.webview().locator('img, b')).toHaveCount(0);
});

test('ends the processes on cancel', async ({ start }) => {
  const ide = await startWithDenial(start);
  await rerun(ide, call('hang'));
  await expect(ide.verdict).toHaveText(/Waiting for "guard"/);
  await poll(() => ide.read('.agents/pid')).toMatch(/\d/);
  const pid = ide.read('.agents/pid')!;
  const isRunning = () => spawnSync('ps', ['-o', 'args=', '-p', pid]).stdout.includes('guard.mjs');
  expect(isRunning()).toBe(true);

  await press(ide, 'Cancel');
  await expect(ide.verdict).toHaveText(/Cancelled/);
  await poll(isRunning).toBe(false);
});

test('shows the start of a flood of output, and opens the rest in an editor', async ({ start }) => {
  const ide = await startWithDenial(start);
  await rerun(ide, call('flood'));
  await press(ide, 'Open all 4 MB');
  const length = () => ide.api(({ window }) => window.activeTextEditor?.document.getText().length);
  await poll(length).toBe(4 * 1024 * 1024);
});

test('runs one hook alone from its row, and then all', async ({ start }) => {
  const ide = await start(files);
  await ide.showContainer('Hookbench');
  await ide.inlineAction(ide.row(/^guard/, 'Hooks'), 'Replay event');
  await ide.pick('PreToolUse');
  await ide.pick('run_command');
  await expect(ide.verdict).toHaveText(/Denied/);
  expect(ide.exists('.agents/audited')).toBe(false);

  await press(ide, 'Run with all hooks');
  await poll(() => ide.exists('.agents/audited')).toBe(true);
});

test('opens the trace as text', async ({ start }) => {
  const ide = await startWithDenial(start);
  await press(ide, 'Open as text');
  await poll(() => ide.activeText()).toMatch(/^PreToolUse run_command → deny/);
  const language = () => ide.api(({ window }) => window.activeTextEditor?.document.languageId);
  await poll(language).toBe('hookbench-trace');
});

test("picks a record from a log, reroots it, and notes the one that's cut off", async ({
  start,
}) => {
  const theirs = { workspacePaths: ['/Users/someone/app'] };
  const records = [call('cat /Users/someone/app/.env', theirs), call('ls', theirs), '{"toolC'];
  const ide = await start({ ...files, 'log.jsonl': records.join('\r\n') });
  await ide.open('log.jsonl');
  await ide.replay('Active editor', 'line 1 · run_command cat', 'Use this workspace');
  await reason(ide).toBe(`Refused: cat ${ide.workspace}/.env`);
  expect(await ide.webviewText('.notes')).toMatch(/Line 3 was skipped/);
});

test('reads a UTF-16 file that the user chooses', async ({ start }) => {
  const log = Buffer.from(`\uFEFF${call('dir é')}`, 'utf16le');
  const ide = await start({ ...files, 'powershell.log': log });
  await ide.replay('File…', 'powershell.log');
  await reason(ide).toBe('Refused: dir é');
});

test('asks which event a selection is when its shape fits two', async ({ start }) => {
  const ide = await start({ ...files, 'turn.txt': '{"invocationNum": 1}' });
  await ide.open('turn.txt');
  await ide.command('editor.action.selectAll');
  await ide.replay('Selection');
  await poll(() => ide.picks()).toMatch(/^.+\n.+$/);
  await ide.pick('PostInvocation');
  await poll(() => ide.webviewText('h1')).toMatch(/PostInvocation/);
});

test('uses no webview when set to text, and says that unsaved text was not used', async ({
  start,
}) => {
  const ide = await start(files, { 'hookbench.replay.showAs': 'text' });
  await ide.open(WORKSPACE_HOOKS);
  await ide.command('type', { text: 'broken' });
  await ide.replay('PreToolUse', 'run_command');
  await poll(() => ide.activeText()).toMatch(/→ deny[^]*Unsaved changes in .agents.hooks.json/);
  expect(await ide.page.locator('iframe.webview').count()).toBe(0);
});

restricted('shows the hooks in Restricted Mode, and runs none', async ({ start }) => {
  const ide = await start(files);
  await ide.showContainer('Hookbench');
  await poll(() => ide.tree('Hooks')).toMatch(/\[x\] audit[^]*\[x\] guard/);
  await ide.replay();
  await poll(() => ide.notifications()).toMatch(/runs nothing/);
  expect(await ide.picks()).toBe('');
  expect(ide.exists('.agents/audited')).toBe(false);
});
