import * as vscode from 'vscode';
import { getTestContext, createTestEvent, InputError } from '../../engine/index';
import type { Services } from '../services';
import type { Suite } from './suite';

export function registerTestCommands(
  getSuite: () => Suite,
  { commands, replay, store }: Services,
): void {
  commands.register('hookbench.runTests', async () => {
    const { catalog, runner } = getSuite();
    if ((await catalog.reload()).files.length === 0) {
      throw new InputError(
        'There are no hook tests yet. Replay an event, and choose "Save as test".',
      );
    }
    await vscode.commands.executeCommand('workbench.view.testing.focus');
    await runner.run();
  });

  commands.register('hookbench.replayTest', async (item?: vscode.TestItem) => {
    const { catalog } = getSuite();
    for (const file of (await catalog.reload()).files) {
      const test = file.tests.find((candidate) => catalog.getItem(candidate) === item);
      if (!test) continue;
      if (test.before.length > 0) {
        void vscode.window.showInformationMessage(
          'A replay leaves out the test\'s "before" events, so its result may differ. Run the test to include them.',
        );
      }
      return void (await replay.run(
        createTestEvent(test, getTestContext(file, store.getContext())),
      ));
    }
    throw new InputError('Choose a single test to replay.');
  });
}
