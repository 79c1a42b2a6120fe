import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hook-files';
import { fire, storeEvents, toolCall } from '../support/recorder';
import { DENIED, jsonLines, planner, prompt, result, transcriptPath } from '../support/transcripts';
import { expect, poll, test, type Start, type Workbench } from './support/fixtures';

const ORIGINAL = '{\r\n\t"deploy": {"Stop": [{"command": "touch deployed"}]}\r\n}';
const MARKUP = '<img src=x onerror="document.body.remove()">';
const GUARD = `#!/bin/sh
case $(cat) in
  *'push -f'*) echo '{"decision":"deny","reason":"Force pushes rewrite shared history."}' ;;
  *hang*) echo $$ >pid; exec sleep 300 ;;
esac
`;
const guarding = (matcher: string, command: string) =>
  on('PreToolUse', command, { matcher, timeout: 300 });
const files = {
  [GLOBAL_HOOKS]: ORIGINAL,
  '.agents/guard.sh': GUARD,
  [WORKSPACE_HOOKS]: {
    guard: guarding('run_command', './guard.sh'),
    audit: guarding('*', 'true'),
    idle: guarding('search_web', 'true'),
  },
};

const statusBar = (ide: Workbench) => ide.page.locator('.part.statusbar');
const events = (ide: Workbench) => poll(() => ide.tree('Events', { descriptions: true }));
const eventRow = (ide: Workbench, text: string) => ide.row(text, 'Events');

function twoCalls(ide: Workbench) {
  const here = { workspacePaths: [ide.workspace], lastUserInput: 'Ship the fix' };
  return ['npm test', 'TOKEN=hunter2 git push -f'].map((line) => toolCall(line, here));
}

async function startRecorder(start: Start) {
  const ide = await start(files);
  const starting = ide.command('hookbench.startRecording');
  await ide.confirm(/Record the agent's events/, 'Start recording');
  await starting;
  return ide;
}

async function startWithRecordings(start: Start) {
  const ide = await start(files);
  storeEvents(
    ide.home,
    twoCalls(ide).map((payload) => ['PreToolUse', payload]),
  );
  await events(ide).toMatch(/2 calls[^]*npm test/);
  return ide;
}

async function startWithTranscripts(start: Start, settings = {}) {
  const ide = await start(files, settings);
  const read = { name: 'read_file', args: { Path: ide.path('README.md') } };
  ide.write({
    [transcriptPath('past')]: jsonLines([
      prompt(0, 'Release version 2'),
      planner(1, read, `git push -f ${MARKUP}`, 'rm -r build'),
      result(2),
      result(3),
      result(4, DENIED),
      planner(5),
    ]),
    [transcriptPath('far')]: jsonLines([prompt(0, 'Wait'), planner(1, 'hang')]),
  });
  await poll(() => ide.tree('Events')).toBe('Release version 2\nOther workspaces');
  return ide;
}

test.use({ container: 'Hookbench' });

test('starts after a privacy notice, and shows in the status bar', async ({ start }) => {
  const ide = await start(files);
  await ide.view('Events').getByRole('button', { name: 'Start recording' }).last().click();
  await ide.confirm(/prompts, commands and file contents[^]*14 days/, 'Start recording');
  await expect(statusBar(ide)).toContainText('Recording hooks');
});

test('shows an event as it arrives, opens it and replays it', async ({ start }) => {
  const ide = await startRecorder(start);
  for (const payload of twoCalls(ide)) await fire(ide.home, 'PreToolUse', payload);
  await events(ide).toMatch(
    /^Ship the fix .*2 calls.*\n {2}.*git push -f \(unknown.*\n {2}npm test \(unknown/,
  );
  await eventRow(ide, 'npm test').click();
  await poll(() => ide.activeText()).toMatch(/"CommandLine": "npm test"/);
  await ide.inlineAction(eventRow(ide, 'git push -f'), /^Replay$/);
  await expect(ide.verdict).toHaveText(/Denied[^]*Force pushes/);
  await ide.inlineAction(eventRow(ide, 'npm test'), 'Edit and replay');
  await expect(ide.verdict).toHaveText(/Not run yet/);
});

test('offers recent events first', async ({ start }) => {
  const ide = await startWithRecordings(start);
  await ide.replay();
  await poll(() => ide.picks()).toMatch(/^.*PreToolUse.*git push -f/);
});

test('copies and saves without secrets', async ({ start }) => {
  const ide = await startWithRecordings(start);
  await ide.contextMenu(eventRow(ide, 'git push -f'), /^Copy$/);
  await poll(() => ide.api((vscode) => vscode.env.clipboard.readText())).toMatch(
    /TOKEN=\[REDACTED\] git push/,
  );
  await ide.contextMenu(eventRow(ide, 'Ship the fix'), /^Save as…$/);
  await expect(ide.page.locator('.quick-input-box input')).toHaveValue(/conversation\.jsonl$/);
  await ide.page.keyboard.press('Enter');
  await poll(() => ide.read('conversation.jsonl')).toMatch(
    /^.*npm test.*\n.*TOKEN=\[REDACTED\].*\n$/,
  );
});

test('filters by text', async ({ start }) => {
  const ide = await startWithRecordings(start);
  ide.begin('hookbench.filterEvents');
  await poll(() => ide.picks()).toMatch(/SessionStart/);
  await ide.type('npm t');
  await poll(() => ide.picks()).toMatch(/^npm t.*find in prompts and calls/);
  await ide.page.keyboard.press('Enter');
  await events(ide).toMatch(/^Ship the fix \(1 found.*\n {2}npm test .*$/);
  await ide.command('hookbench.clearEventFilter');
  await events(ide).toMatch(/2 calls.*\n.*git push -f.*\n.*npm test/);
});

test('passes a changed limit on to the recorder', async ({ start }) => {
  const ide = await startRecorder(start);
  await ide.setting('hookbench.recording.maxDays', 3);
  await poll(() => ide.read('~/.hookbench/limits')).toBe('3 100\n');
});

test('stops, leaving the file as it was', async ({ start }) => {
  const ide = await startRecorder(start);
  await statusBar(ide).locator('.statusbar-item', { hasText: 'Recording hooks' }).click();
  await ide.pick('Stop recording');
  await poll(() => ide.read(GLOBAL_HOOKS)).toBe(ORIGINAL);
  await expect(statusBar(ide)).not.toContainText('Recording hooks');
});

test('clears the recordings', async ({ start }) => {
  const ide = await startWithRecordings(start);
  ide.begin('hookbench.clearRecordings');
  await ide.confirm(/2 recorded events/, 'Delete');
  await events(ide).toBe('');
});

test("asks before replaying a transcript's conversation, then summarizes it", async ({ start }) => {
  const ide = await startWithTranscripts(start);
  await eventRow(ide, 'Release version 2').click();
  await ide.inlineAction(eventRow(ide, 'Release version 2'), 'What would my hooks have done?');
  await ide.confirm(
    /3 PreToolUse events[^]*3 × audit[^]*2 × guard \(PreToolUse\): \.\/guard\.sh/,
    'Run',
  );
  await poll(() => ide.webviewText('main')).toMatch(
    /deny 1 call[^]*stop 1 call[^]*2 pass[^]*1 deny[^]*Never fired: idle[^]*git push -f <img[^]*rm -r build[^]*too risky/,
  );
  await expect(ide.webview().locator('.chart .bar')).toHaveCount(3);
  expect(ide.exists('~/.gemini/config/deployed')).toBe(false);
  await ide
    .webview()
    .getByRole('button', { name: /git push -f/ })
    .first()
    .click();
  await poll(() => ide.webviewText('main')).toMatch(/Denied[^]*Rebuilt from/);
  ide.write({ '.agents/guard.sh': '#!/bin/sh\n' });
  await ide.webview().getByRole('button', { name: 'Run again' }).click();
  await poll(() => ide.webviewText('main')).toMatch(/^(?![^]*Denied)[^]*Rebuilt from/);
});

test('replays more events when asked, and gives the summary as text', async ({ start }) => {
  const ide = await startWithTranscripts(start, { 'hookbench.replay.showAs': 'text' });
  ide.begin('hookbench.replayConversation');
  await ide.pick('Release version 2');
  await ide.confirm(/3 PreToolUse events/, 'Choose events…');
  await ide.pick('Stop');
  await ide.acceptPicks();
  await ide.confirm(/1 × deploy \(Stop\): touch deployed/, 'Run');
  await poll(() => ide.activeText()).toMatch(/2 pass, 1 deny, 1 stop[^]*Would deny \(1\)/);
  expect(ide.exists('~/.gemini/config/deployed')).toBe(true);
  await ide.followLink('deny');
  await poll(() => ide.activeText()).toMatch(/^PreToolUse run_command → deny/);
});

test("a conversation's replay can be cancelled, which ends the hook", async ({ start }) => {
  const ide = await startWithTranscripts(start);
  ide.begin('hookbench.replayConversation');
  await ide.pick('Wait');
  await ide.confirm(/1 PreToolUse event/, 'Run');
  await poll(() => ide.read('.agents/pid')).toMatch(/\d/);
  await ide.page
    .locator('.notification-list-item', { hasText: 'Replaying the conversation' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await poll(() => () => process.kill(Number(ide.read('.agents/pid')), 0)).toThrow(/ESRCH/);
});

test("the palette's Cancel ends a conversation's replay too", async ({ start }) => {
  const ide = await startWithTranscripts(start);
  ide.begin('hookbench.replayConversation');
  await ide.pick('Wait');
  await ide.confirm(/1 PreToolUse event/, 'Run');
  await poll(() => ide.read('.agents/pid')).toMatch(/\d/);
  await ide.palette('Cancel replay');
  await poll(() => () => process.kill(Number(ide.read('.agents/pid')), 0)).toThrow(/ESRCH/);
});

test('the palette offers to start, stop and cancel only when they apply', async ({ start }) => {
  const ide = await start(files);
  const expectCommands = async (search: string, shown: string, hidden: string) => {
    await ide.command('workbench.action.closeQuickOpen');
    await ide.command('workbench.action.quickOpen', `>Hooks: ${search}`);
    await poll(() => ide.picks()).toContain(shown);
    expect(await ide.picks()).not.toContain(hidden);
  };
  await expectCommands('replay', 'Replay event', 'Cancel replay');
  await expectCommands('recording', 'Start recording', 'Stop recording');
  await ide.pick('Start recording');
  await ide.confirm(/Record the agent's events/, 'Start recording');
  await expect(statusBar(ide)).toContainText('Recording hooks');
  await expectCommands('recording', 'Stop recording', 'Start recording');
});
