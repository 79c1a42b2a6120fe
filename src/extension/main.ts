import type * as vscode from 'vscode';
import { activateAuthoring } from './authoring';
import { registerCreateHooksFile } from './commands/create-hooks-file';
import { registerOpenScript } from './commands/open-script';
import { CommandRegistry } from './commands/registry';
import { registerToggleHook } from './commands/toggle-hook';
import { activateDiff } from './diff';
import { activateEvents } from './events';
import { HookEditor } from './hook-editor';
import { activateImport } from './import';
import { activateLanguage } from './language';
import { activateRecipes } from './recipes';
import { ReplayController } from './replay/controller';
import type { Services } from './services';
import { HookStore } from './store/hook-store';
import { activateTerminalPath } from './terminal-path';
import { activateTesting } from './testing';
import { HooksView } from './views/hooks-view';

const FEATURES: readonly ((services: Services) => unknown)[] = [
  registerToggleHook,
  registerCreateHooksFile,
  registerOpenScript,
  activateLanguage,
  activateEvents,
  activateTesting,
  activateDiff,
  activateAuthoring,
  activateRecipes,
  activateImport,
  activateTerminalPath,
];

export function activate(extension: vscode.ExtensionContext): void {
  const commands = new CommandRegistry(extension);
  const store = new HookStore();
  const editing = new HookEditor(store);
  const core = { extension, store, commands, editing };
  const replay = new ReplayController(core);
  const tree = new HooksView(core);
  extension.subscriptions.push(store, editing, replay, tree);

  const services: Services = { ...core, replay, tree };
  // A feature that fails to start shows its error, and the others still start.
  for (const start of FEATURES) void commands.attempt(() => start(services));
}
