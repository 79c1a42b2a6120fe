import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import manifest from '../../package.json';
import { py } from '../support/python';
import { storeEvents, toolCall } from '../support/recorder';
import { eventually, eventuallyEqual, inWorkbench, it, type Workbench } from './support/index';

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

const hasRun = (ide: Workbench) => existsSync(ide.path('~/ran'));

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

inWorkbench('a trusted workspace', { files: programs }, (ide) => {
  it('shows that agreeing to a command does start its programs', async () => {
    await runOnHookAndAlone(ide, 'hookbench.replayEvent');
    await eventuallyEqual(() => hasRun(ide), true);
  });
});

inWorkbench('Restricted Mode', { files: programs, trusted: false }, (ide) => {
  it('lets no command start a program of the workspace', async function () {
    this.timeout(300_000);
    storeEvents(ide.home, [['PreToolUse', toolCall('ls', { workspacePaths: [ide.workspace] })]]);
    await ide.showContainer('Hookbench');
    await ide.open('agent.py');
    for (const { command } of manifest.contributes.commands) {
      await runOnHookAndAlone(ide, command);
      assert.equal(hasRun(ide), false, `${command} started a program`);
    }
  });
});

const NAME = '$(bug) [open](command:workbench.action.quit) <b>x</b>';
const marked = { [HOOKS]: { [NAME]: { Stop: [{ command: `sh "${NAME}" \u001b[31m` }] } } };

inWorkbench('markup in a name', { files: marked }, (ide) => {
  const hover = () => ide.page.locator('.monaco-hover:visible', { hasText: 'open' }).first();
  const assertPlainHover = async () => {
    await hover().waitFor({ timeout: 5000 });
    assert.ok((await hover().innerText()).replaceAll('\u00a0', ' ').includes(NAME));
    assert.equal(await hover().locator('a[data-href*="quit"], b, .codicon-bug').count(), 0);
  };

  it('stays text in the tree and its tooltip', async () => {
    await ide.showContainer('Hookbench');
    await ide.row('Stop').waitFor();
    const tree = await ide.tree('Hooks');
    assert.ok(tree.includes(`[x] ${NAME}\n`) && tree.includes('\\u001b[31m'), tree);
    await eventually(async () => {
      await ide.page.mouse.move(0, 0);
      await ide.row('open').locator('.label-name').hover();
      await assertPlainHover();
    });
  });

  it("stays text in the editor's hover", async () => {
    await ide.page.mouse.move(0, 0);
    await eventually(async () => {
      await ide.open(HOOKS, { after: '[open' });
      await ide.command('editor.action.showHover');
      await assertPlainHover();
    });
  });

  it('stays text in a Quick Pick', async () => {
    await ide.palette('Hooks: Rename hook');
    const row = ide.page.locator('.quick-input-list .label-name', { hasText: 'open' });
    await eventuallyEqual(() => row.first().innerText(), NAME);
  });
});
