import manifest from '../../package.json';
import { py } from '../support/python';
import { storeEvents, toolCall } from '../support/recorder';
import { expect, poll, restricted, test, type Workbench } from './support/fixtures';

const HOOKS = '.agents/hooks.json';
const MARK = 'touch "$HOME/ran"';
const MARKING_SCRIPT = `#!/bin/sh\n${MARK}\n`;
const handlers = [{ hooks: [{ command: MARK }] }];

/** Every program that this workspace could have started leaves the same mark. */
const programs = {
  [HOOKS]: { guard: { PreToolUse: handlers, SessionStart: [{ command: MARK }] } },
  '.agents/gg/team-hooks.json': {
    version: 1,
    hooks: { pre_teammate_add: [{ name: 'team', command: MARK }] },
  },
  '.agents/hook-tests/a.json': {
    version: 1,
    tests: [{ name: 'passes', event: 'PreToolUse', expect: { outcome: 'pass' } }],
  },
  '.claude/settings.json': { hooks: { PreToolUse: handlers } },
  'agent.py': py('@hooks.post_turn\ndef done(text):\n    pass\n'),
  '.venv/bin/python': MARKING_SCRIPT,
  '.vscode/settings.json': { 'hookbench.pythonPath': './.venv/bin/python' },
  'package.json': { scripts: { test: MARK, lint: MARK } },
};

const hasRun = (ide: Workbench) => ide.exists('~/ran');

/** Runs a command to its end, and agrees to whatever it asks. */
async function runAndAgree(ide: Workbench, id: string, ...args: unknown[]) {
  let hasEnded = false;
  const running = ide
    .command(id, ...args)
    .catch(() => undefined)
    .then(() => (hasEnded = true));
  const question = ide.page.locator('.quick-input-widget:visible, .monaco-dialog-box');
  for (let turn = 0; !hasEnded && turn < 20; turn++) {
    await Promise.race([running, ide.page.waitForTimeout(200)]);
    if (await question.count()) await ide.page.keyboard.press(turn < 10 ? 'Enter' : 'Escape');
  }
  await ide.command('notifications.clearAll');
}

async function runOnHookAndAlone(ide: Workbench, id: string) {
  const row = { kind: 'hook', system: 'antigravity', file: ide.path(HOOKS), hook: 'guard' };
  for (const args of [[row], []]) {
    // Some commands delete or disable the hook.
    ide.write(programs);
    await ide.command('hookbench.refresh');
    await runAndAgree(ide, id, ...args);
  }
}

test('agreeing to a command in a trusted workspace does start its programs', async ({ start }) => {
  const ide = await start(programs);
  await runOnHookAndAlone(ide, 'hookbench.replayEvent');
  await poll(() => hasRun(ide)).toBe(true);
});

restricted(
  'Restricted Mode lets no command start a program of the workspace',
  async ({ start }) => {
    test.slow();
    const ide = await start(programs);
    storeEvents(ide.home, [['PreToolUse', toolCall('ls', { workspacePaths: [ide.workspace] })]]);
    await ide.showContainer('Hookbench');
    await ide.open('agent.py');
    for (const { command } of manifest.contributes.commands) {
      await runOnHookAndAlone(ide, command);
      expect(hasRun(ide), `${command} started a program`).toBe(false);
    }
  },
);

test.describe('markup in a name', () => {
  const NAME = '$(bug) [open](command:workbench.action.quit) <b>x</b>';
  const files = {
    [HOOKS]: { [NAME]: { Stop: [{ command: `sh "${NAME}" \u001b[31m` }, { command: 'true' }] } },
  };

  async function expectPlainHover(ide: Workbench) {
    const hover = ide.page.locator('.monaco-hover:visible', { hasText: 'open' }).first();
    expect((await hover.innerText()).replaceAll('\u00a0', ' ')).toContain(NAME);
    expect(await hover.locator('a[data-href*="quit"], b, .codicon-bug').count()).toBe(0);
  }

  test('stays text in the tree and its tooltip', async ({ start }) => {
    const ide = await start(files);
    await ide.showContainer('Hookbench');
    await poll(() => ide.tree('Hooks', { descriptions: true })).toContain('\\u001b[31m');
    expect(await ide.tree('Hooks')).toContain(`[x] ${NAME}\n`);
    await ide.row('open').locator('.label-name').hover();
    await expectPlainHover(ide);
  });

  test("stays text in the editor's hover", async ({ start }) => {
    const ide = await start(files);
    await ide.open(HOOKS, { after: '[open' });
    await ide.lenses.first().waitFor();
    await poll(() => ide.hoverText()).toContain('open');
    await expectPlainHover(ide);
  });

  test('stays text in a Quick Pick', async ({ start }) => {
    const ide = await start(files);
    ide.begin('hookbench.renameHook');
    const row = ide.page.locator('.quick-input-list .label-name:visible', { hasText: 'open' });
    await poll(() => row.first().innerText()).toBe(NAME);
  });
});
