import * as vscode from 'vscode';
import type { Services } from '../services';
import { registerAddCommands } from './add-commands';
import { createEventTree } from './event-tree';
import { registerHandlerCommands } from './handler-commands';
import { registerHookCommands } from './hook-commands';
import { registerToggleCommands } from './toggle-commands';
import { registerUndo } from './undo';
import { registerWalkthrough } from './walkthrough';
import { registerWhatRuns } from './what-runs';

export function activateAuthoring(services: Services): void {
  registerAddCommands(services);
  registerHookCommands(services);
  registerHandlerCommands(services);
  registerToggleCommands(services);
  registerUndo(services);
  registerWhatRuns(services);
  registerLayouts(services);
  registerWalkthrough(services);
}

function registerLayouts({ commands, tree, extension }: Services): void {
  const KEY = 'hookbench.isByEvent';
  const show = async (isByEvent: boolean): Promise<void> => {
    tree.setLayout(isByEvent ? createEventTree : null);
    await vscode.commands.executeCommand('setContext', KEY, isByEvent);
    await extension.workspaceState.update(KEY, isByEvent);
  };
  commands.register('hookbench.viewByEvent', () => show(true));
  commands.register('hookbench.viewByFile', () => show(false));
  if (extension.workspaceState.get(KEY)) void show(true);
}
