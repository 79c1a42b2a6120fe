import * as vscode from 'vscode';
import { getTestFolders, listTestFiles } from '../../engine/index';
import { describeUpgrade, planUpgrade } from '../../engine/systems/antigravity/index';
import { escapeNotification } from '../escape';
import type { Services } from '../services';

/** The quick fix of an outdated runtime. */
export async function upgrade(
  { store, editing }: Services,
  scope: 'workspace' | 'global',
): Promise<void> {
  const { set } = await store.refresh();
  const plan = planUpgrade(set, scope);
  await editing.apply(plan);
  const done = plan.items.filter(({ status }) => status !== 'current');
  const hasTests = getTestFolders(set).flatMap(listTestFiles).length > 0;
  const isUnsaved = plan.operations.some(({ path }) => set.context.unsaved.has(path));
  const obstacle = !hasTests
    ? 'There are no tests to run.'
    : !vscode.workspace.isTrusted
      ? "The tests don't run in Restricted Mode."
      : isUnsaved && 'Save the changed files, and run the tests.';
  const sentences = done.map((item) => describeUpgrade(item, set));
  const message = done.length > 0 ? [...sentences, obstacle || ''].join(' ') : 'All is up to date.';
  void vscode.window.showInformationMessage(escapeNotification(message.trim()));
  if (plan.operations.length > 0 && !obstacle)
    await vscode.commands.executeCommand('hookbench.runTests');
}
