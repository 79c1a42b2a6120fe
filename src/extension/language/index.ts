import { basename } from 'node:path';
import * as vscode from 'vscode';
import {
  getReports,
  needsLanguageServer,
  needsScan,
  openDataFile,
  PROJECT_FILE_NAME,
} from '../../engine/index';
import type { Services } from '../services';
import type { Snapshot } from '../store/hook-store';
import type { HookLanguageClient } from './client';
import { fixAllProblems } from './fix-all';
import { registerIgnoreRule } from './ignore-rule';
import { watchIgnoredSetting } from './ignored-setting';

/** Loads the language client, which is slow to load, only once a hook file is open or has a finding. */
export function activateLanguage(services: Services): void {
  const { extension, store, commands } = services;
  let client: HookLanguageClient | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  const serve = async (names: readonly string[], snapshot: Snapshot): Promise<void> => {
    if (!client) {
      client = new (await import('./client')).HookLanguageClient(extension);
      extension.subscriptions.push(client);
    }
    const known = [...snapshot.set.files, ...snapshot.dataFiles].map(({ path }) => basename(path));
    await client.serve([...names, ...known, PROJECT_FILE_NAME], snapshot);
  };
  const serveDocument = async ({ uri }: vscode.TextDocument): Promise<void> => {
    const name = basename(uri.fsPath);
    if (uri.scheme !== 'file' || client?.serves(name)) return;
    let snapshot = await store.getSnapshot();
    const saved = { ...snapshot.set.context, unsaved: new Map<string, string>() };
    if (needsScan(uri.fsPath, saved)) snapshot = await store.getSnapshotWithPython();
    const { cachedSet } = snapshot;
    const isServed =
      (await needsLanguageServer(uri.fsPath, cachedSet)) ||
      (await openDataFile(uri.fsPath, cachedSet.context)) !== null;
    if (isServed) await serve([name], snapshot);
  };
  const serveFindings = async (): Promise<void> => {
    const snapshot = await store.getSnapshot();
    if (client) client.update(snapshot);
    else if (getReports(snapshot).some(({ findings }) => findings.length > 0))
      await serve([], snapshot);
  };
  const enqueue = (job: () => Promise<void>): void => {
    queue = queue.then(() => commands.attempt(job));
  };
  const serveInTurn = (document: vscode.TextDocument): void =>
    enqueue(() => serveDocument(document));
  const serveAll = (): void => {
    vscode.workspace.textDocuments.forEach(serveInTurn);
    enqueue(serveFindings);
  };

  commands.register('hookbench.fixAll', () => fixAllProblems(services));
  registerIgnoreRule(services);
  watchIgnoredSetting(services);
  extension.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(serveInTurn),
    vscode.workspace.onDidSaveTextDocument(serveInTurn),
    store.onDidChange(serveAll),
  );
  serveAll();
}
