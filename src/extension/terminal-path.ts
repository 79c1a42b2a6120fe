// Gives the editor's terminals, and so its agent, the `hookbench` command.
import { delimiter, join } from 'node:path';
import * as vscode from 'vscode';
import type { Services } from './services';

const SETTING = 'hookbench.terminal.addToPath';

export function activateTerminalPath({ extension }: Services): void {
  const variables = extension.environmentVariableCollection;
  const update = (): void => {
    if (!vscode.workspace.getConfiguration().get(SETTING)) return variables.clear();
    variables.description = 'Adds the hookbench command.';
    variables.replace('HOOKBENCH_NODE', process.execPath);
    // It goes last, so that a version that the user installed wins. A login shell's profile may
    // set PATH anew, so it is added again once the shell has started.
    variables.append(
      'PATH',
      `${delimiter}${extension.asAbsolutePath(join('assets', 'terminal'))}`,
      {
        applyAtProcessCreation: true,
        applyAtShellIntegration: true,
      },
    );
  };
  update();
  extension.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) update();
    }),
  );
}
