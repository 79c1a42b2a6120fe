import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Workbench } from '../test/editor/support/workbench';
import { ROOT } from './build-once';

const FOLDER = join(ROOT, 'media', 'screenshots');
const HOOKS = '.agents/hooks.json';
/** Long enough for the workbench's own fades and hovers to end. */
const SETTLE_MS = 1500;

const TRIES = ['npm test', 'git push origin +main', 'git push origin main', 'git push --force'];

const BROKEN_HOOKS = `{
  "no-force-push": {
    "PreToolUse": [
      {
        "matcher": "run_command",
        "hooks": [{ "command": "node .agents/hooks/no-force-push.mjs" }]
      }
    ]
  },
  "protect-files": {
    "PreToolUse": [
      {
        "matcher": "write_to_file|replace_file_content",
        "hooks": [{ "command": "node hooks/shell.mjs", "timeout": 10000 }]
      }
    ]
  }
}
`;

async function save(ide: Workbench, name: string): Promise<void> {
  await ide.page.waitForTimeout(SETTLE_MS);
  await ide.screenshot(join(FOLDER, `${name}.png`));
}

async function captureTries(ide: Workbench): Promise<void> {
  await ide.replay();
  await ide.question('Type a command');
  for (const command of TRIES) {
    await ide.page.keyboard.type(command);
    await ide.page.keyboard.press('Enter');
    const row = ide.webview().locator('.try', { hasText: command }).first();
    await row.locator('.outcome', { hasText: /deny|pass/ }).waitFor();
  }
  await ide.webview().locator('.verdict', { hasText: 'Denied' }).waitFor();
  await ide.page.mouse.move(0, 0);
  await save(ide, 'replay');
}

async function captureFindings(ide: Workbench): Promise<void> {
  await ide.command('workbench.action.closeAllEditors');
  ide.write({ [HOOKS]: BROKEN_HOOKS });
  await ide.row('protect-files').waitFor();
  await ide.open(HOOKS, { after: 'node .agents/' });
  await ide.page.locator('.squiggly-error').first().waitFor();
  await ide.problems();
  await ide.open(HOOKS, { after: 'node .agents/' });
  await ide.command('editor.action.showHover');
  await save(ide, 'findings');
}

async function main(): Promise<void> {
  const ide = new Workbench();
  try {
    const settings = {
      'window.title': 'guarded-project',
      'hookbench.replay.rerunOnSave': true,
      'editor.minimap.enabled': false,
    };
    await ide.start({ settings, size: { width: 1360, height: 780 } });
    cpSync(join(ROOT, 'examples', 'guarded-project'), ide.workspace, { recursive: true });
    mkdirSync(FOLDER, { recursive: true });
    await ide.showContainer('Hookbench');
    await ide.row('no-force-push').waitFor();
    await captureTries(ide);
    await captureFindings(ide);
  } finally {
    await ide.close();
  }
}

void main();
