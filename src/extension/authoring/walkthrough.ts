import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Services } from '../services';

const POLL_MS = 100;
const MAX_POLLS = 100;

export function registerWalkthrough({ commands, extension: { extension } }: Services): void {
  const id = `${extension.id}#firstRun`;
  commands.register('hookbench.openWalkthrough', async () => {
    for (let polls = 0; polls < MAX_POLLS && !(await isRegistered(id)); polls++) {
      await setTimeout(POLL_MS);
    }
    await vscode.commands.executeCommand('workbench.action.openWalkthrough', id);
  });
}

/**
 * The workbench registers walkthroughs late, and until then opens its own instead. Marking a step
 * incomplete triggers the registration, and fails until it is done. The manifest has a hidden step
 * for this, so that the user's progress is kept.
 */
async function isRegistered(id: string): Promise<boolean> {
  try {
    await vscode.commands.executeCommand('welcome.markStepIncomplete', `${id}#registered`);
    return true;
  } catch {
    return false;
  }
}
