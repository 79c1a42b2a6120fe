import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hook-files';
import { storeEvents, toolCall } from '../support/recorder';
import { expect, poll, test, type Start } from './support/fixtures';

const TESTS = '.agents/hook-tests/everyday.json';

const denying = (text: string) =>
  `grep -q '${text}' && echo '{"decision":"deny","reason":"No ${text}"}' || true`;
const before = (matcher: string, command: string) => on('PreToolUse', command, { matcher });
const echoing = {
  name: 'lets an echo through',
  event: 'PreToolUse',
  payload: { toolCall: { name: 'run_command' } },
  expect: { outcome: 'pass' },
};
const pushing = {
  name: 'refuses a push',
  event: 'PreToolUse',
  payload: { toolCall: { name: 'run_command', args: { CommandLine: 'git push' } } },
  expect: { outcome: 'deny' },
};
const files = {
  [GLOBAL_HOOKS]: { 'all-mine': before('run_command', denying('echo hello')) },
  [WORKSPACE_HOOKS]: {
    guard: before('run_command', `tee guarded | ${denying('push')}`),
    observer: before('search_web', "echo '{}'"),
  },
  [TESTS]: { version: 1, tests: [echoing] },
};
const settings = { 'hookbench.ignoredRules': ['slow'] };

async function startAfterPassing(start: Start, hookTest: { name: string }) {
  const ide = await start({ ...files, [TESTS]: { version: 1, tests: [hookTest] } }, settings);
  await ide.command('hookbench.runTests');
  await ide.expandRow('everyday.json');
  await expect(ide.row(hookTest.name)).toHaveAttribute('aria-label', /Passed/);
  return ide;
}

test('probes one hook from its row', async ({ start }) => {
  const ide = await start(files, settings);
  await ide.showContainer('Hookbench');
  await ide.contextMenu(ide.row(/^observer.*untested/, 'Hooks'), 'Probe hook');
  await ide.confirm(/Run 1 hook command.*observer: echo/s, 'Probe');
  await poll(async () => (await ide.problems()).join()).toMatch(
    /A reply with no "decision" denies the call/,
  );
  expect(ide.exists('.agents/guarded')).toBe(false);
});

test('saves a recorded event in the file that is picked', async ({ start }) => {
  const ide = await start(files, settings);
  const push = toolCall(`git -C ${ide.workspace}/app push`, { workspacePaths: [ide.workspace] });
  storeEvents(ide.home, [['PreToolUse', push]]);
  await ide.showContainer('Hookbench');
  await ide.contextMenu(ide.row('git -C', 'Events'), 'Save as test');
  const names = async () =>
    (await ide.picks()).split('\n').map((label) => /\w+\.json/.exec(label)?.[0]);
  await poll(names).toEqual(['guard.json', 'everyday.json', 'guard.json']);
  await ide.pick('everyday.json');
  await ide.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first().waitFor();
  expect(ide.json(TESTS).commands).toEqual({ deny: ['git -C ${workspace}/app push'] });
});

test('adds the global hooks only in their profile', async ({ start }) => {
  const ide = await startAfterPassing(start, echoing);
  await ide.contextMenu(ide.row(echoing.name), /Using Profile/);
  await ide.pick('With your global hooks too');
  await expect(ide.row(echoing.name)).toHaveAttribute('aria-label', /Failed/);
});

test("replays a test's event from its row", async ({ start }) => {
  const ide = await startAfterPassing(start, pushing);
  // A sample's transcript exists only while the hooks run.
  const check = `require("fs").statSync(JSON.parse(require("fs").readFileSync(0)).transcriptPath)`;
  const guard = before('run_command', `node -e '${check}' && echo push | ${denying('push')}`);
  ide.write({ [WORKSPACE_HOOKS]: { guard } });
  await ide.contextMenu(ide.row(pushing.name), "Replay test's event");
  await expect(ide.verdict).toHaveText(/Denied.*No push/s);
});
