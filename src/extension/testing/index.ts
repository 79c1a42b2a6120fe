import * as vscode from 'vscode';
import { getTestFolders, isFolder, PathWatcher, type HookSet } from '../../engine/index';
import type { Services } from '../services';
import { registerProbe } from './probe';
import { registerSaveAsTest } from './save-as-test';
import { openSuite, type Suite } from './suite';
import { registerTestCommands } from './test-commands';

/** A test controller adds an icon to the activity bar, so there is none until there are tests. */
export function activateTesting(services: Services): void {
  const { extension, store } = services;
  let opened: Suite | undefined;
  const suite = (): Suite => (opened ??= openSuite(services));

  const lookIn = (set: HookSet): void => {
    const folders = getTestFolders(set);
    if (folders.some(isFolder)) suite();
    watcher.watch(opened ? [] : folders);
  };
  const look = (): void => lookIn({ context: store.context(), files: [] });
  const watcher = new PathWatcher(look);
  extension.subscriptions.push(
    watcher,
    store.onDidChange(({ set }) => lookIn(set)),
    vscode.workspace.onDidChangeWorkspaceFolders(look),
  );
  registerTestCommands(suite, services);
  registerSaveAsTest(suite, services);
  registerProbe(services);
  look();
}
