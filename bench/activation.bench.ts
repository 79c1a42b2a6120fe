import { expect } from '@playwright/test';
import { WAIT_MS } from '../scripts/editor/editor';
import { Workbench } from '../test/editor/support/workbench';
import { median, ratio, type Result } from './measure';

const ROUNDS = 5;
const HOOKS = { guard: { PreToolUse: [{ matcher: 'run_command', hooks: [{ command: 'true' }] }] } };

/** Loading the code, calling `activate`, and waiting for it, as the editor's own report has them. */
function readActivationMs(report: string, id: string): number {
  const row = report.split('\n').find((line) => line.startsWith(`| ${id} `));
  if (row === undefined) throw new Error(`${id} has not been activated`);
  const [load, call, finish] = row.split('|').slice(3, 6).map(Number);
  return (load ?? NaN) + (call ?? NaN) + (finish ?? NaN);
}

/** An ordinary JSON file activates both extensions, and opens no hook file. */
async function measureOnce(ide: Workbench): Promise<{ ours: number; json: number }> {
  await ide.command('workbench.action.closeAllEditors');
  await ide.reload();
  await ide.open('data.json');
  await ide.api((vscode) =>
    Promise.all(
      ['hookbench.hookbench', 'vscode.json-language-features'].map((id) =>
        vscode.extensions
          .getExtension(id)
          ?.activate()
          .then(() => null),
      ),
    ),
  );
  await ide.command('perfview.show');
  let times = { ours: NaN, json: NaN };
  await expect(async () => {
    const report = await ide.activeText();
    times = {
      ours: readActivationMs(report, 'hookbench.hookbench'),
      json: readActivationMs(report, 'vscode.json-language-features'),
    };
  }).toPass({ timeout: WAIT_MS });
  return times;
}

export async function run(): Promise<Result[]> {
  const ide = new Workbench();
  try {
    await ide.start({ files: { '.agents/hooks.json': HOOKS, 'data.json': {} } });
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await measureOnce(ide));
    const [ours, json] = [rounds.map(({ ours }) => ours), rounds.map(({ json }) => json)];
    return [ratio('Activation, to the built-in JSON extension', median(ours), median(json), 1)];
  } finally {
    await ide.close();
  }
}
