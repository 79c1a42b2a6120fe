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
  const getSuite = (): Suite => (opened ??= openSuite(services));

  const openIfTestsExist = (set: HookSet): void => {
    const folders = getTestFolders(set);
    if (folders.some(isFolder)) getSuite();
    watcher.watch(opened ? [] : folders);
  };
  const checkWorkspace = (): void => openIfTestsExist({ context: store.getContext(), files: [] });
  const watcher = new PathWatcher(checkWorkspace);
  extension.subscriptions.push(
    watcher,
    store.onDidChange(({ set }) => openIfTestsExist(set)),
    vscode.workspace.onDidChangeWorkspaceFolders(checkWorkspace),
  );
  registerTestCommands(getSuite, services);
  registerSaveAsTest(getSuite, services);
  registerProbe(services);
  checkWorkspace();
}
