import { on, prints } from '../support/hook-files';
import { expect, poll, test, type Workbench } from './support/fixtures';

const denies = (reason: string) =>
  on('PreToolUse', prints({ decision: 'deny', reason }), { matcher: 'run_command' });
const files = {
  'app/.agents/hooks.json': { guard: denies('from app') },
  'lib/.agents/hooks.json': { guard: denies('from lib'), lint: on('Stop', 'true') },
};
const call = (CommandLine: string) =>
  JSON.stringify({ toolCall: { name: 'run_command', args: { CommandLine } } });

const copy = (ide: Workbench, text: string) =>
  ide.api(({ env }, text) => env.clipboard.writeText(text), text);
const offered = (ide: Workbench) => poll(() => ide.picks());

async function press(ide: Workbench, ...keys: string[]) {
  for (const key of keys) await ide.page.keyboard.press(key);
}

async function chooseByKeyboard(ide: Workbench, label: string) {
  await offered(ide).toContain(label);
  await ide.page.keyboard.type(label);
  await offered(ide).toMatch(new RegExp(`^.*${label}`));
  await press(ide, 'Enter');
}

test.use({
  roots: ['app', 'lib'],
  container: 'Hookbench',
  windowSize: { width: 820, height: 800 },
});

test('replays a sample by the keyboard alone', async ({ start }) => {
  const ide = await start(files);
  await press(ide, 'F1');
  await ide.page.keyboard.type('Hooks: Replay event');
  await offered(ide).toMatch(/^Hooks: Replay event/);
  await press(ide, 'Enter');
  await chooseByKeyboard(ide, 'PreToolUse');
  await chooseByKeyboard(ide, 'run_command');
  await expect(ide.verdict).toHaveText(/Denied[^]*from app/);
  await expect(ide.field('CommandLine')).toBeFocused();
});

test('fits a narrow panel, and keeps its place on a run', async ({ start }) => {
  const ide = await start(files);
  await ide.open('app/.agents/hooks.json');
  await ide.replay('PreToolUse', 'run_command');
  await expect(ide.verdict).toHaveText(/Denied/);
  const page = ide.webview().locator('html');
  await poll(() => page.evaluate((html) => html.scrollWidth)).toBeLessThan(320);
  await expect(ide.verdict).toBeInViewport();
  await (await ide.rawPayload()).fill(call('edited'));
  await page.evaluate((html) => html.scrollTo(0, 40));
  await press(ide, 'ControlOrMeta+Enter');
  await poll(() => ide.webviewText('.try')).toMatch(/edited[^]*deny/);
  expect(await page.evaluate((html) => html.scrollTop)).toBe(40);
});

test('goes back, and reads the clipboard anew', async ({ start }) => {
  const ide = await start(files);
  await copy(ide, [call('one'), call('two')].join('\n'));
  await ide.replay();
  await chooseByKeyboard(ide, 'Clipboard');
  await offered(ide).toMatch(/two[^]*one/);
  await ide.goBack();
  await offered(ide).toMatch(/Clipboard/);
  await copy(ide, call('three'));
  await press(ide, 'Enter');
  await expect(ide.webview().getByLabel('Payload')).toHaveValue(/three/);
});

test('says so when the clipboard holds no payload', async ({ start }) => {
  const ide = await start(files);
  await copy(ide, 'hello');
  await ide.replay();
  await chooseByKeyboard(ide, 'Clipboard');
  await poll(() => ide.notifications()).toMatch(/clipboard holds no payload/);
});

test("replays one hook from its row, in its own root's folder", async ({ start }) => {
  const ide = await start(files);
  await ide.inlineAction(ide.row(/^lint/, 'Hooks'), 'Replay event');
  await offered(ide).toMatch(/^[^\n]*Stop/);
  expect(await ide.picks()).not.toMatch(/PreToolUse/);
  await press(ide, 'Enter');
  await poll(() => ide.webviewText('main')).toMatch(/limited to the hook "lint"[^]*lib.\.agents/);
});

test('turns a hook off by the keyboard alone', async ({ start }) => {
  const ide = await start(files);
  await ide.row(/^lint/, 'Hooks').waitFor();
  await ide.command('hookbench.hooks.focus');
  await press(ide, 'Home', 'ArrowDown', 'ArrowDown', 'Tab', 'Space');
  await poll(() => ide.read('app/.agents/hooks.json')).toMatch(/"enabled": false/);
  expect(ide.read('lib/.agents/hooks.json')).not.toMatch(/enabled/);
});
