import { basename } from 'node:path';
import * as vscode from 'vscode';
import { needsLanguageServer, needsScan } from '../../engine/index';
import type { Services } from '../services';
import type { HookLanguageClient } from './client';

/** Loads the language client, which is slow to load, only once a hook file is open. */
export function activateLanguage({ extension, store, commands }: Services): void {
  let client: HookLanguageClient | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  const serve = async ({ uri }: vscode.TextDocument): Promise<void> => {
    const name = basename(uri.fsPath);
    if (uri.scheme !== 'file' || client?.serves(name)) return;
    let snapshot = await store.getSnapshot();
    const saved = { ...snapshot.set.context, unsaved: new Map<string, string>() };
    if (needsScan(uri.fsPath, saved)) snapshot = await store.getSnapshotWithPython();
    const set = snapshot.cachedSet;
    if (!(await needsLanguageServer(uri.fsPath, set))) return;
    if (!client) {
      client = new (await import('./client')).HookLanguageClient(extension, () =>
        store.getContext(),
      );
      extension.subscriptions.push(client);
    }
    await client.serve([name, ...set.files.map(({ path }) => basename(path))]);
  };
  const serveInTurn = (document: vscode.TextDocument): void => {
    queue = queue.then(() => commands.attempt(() => serve(document)));
  };

  commands.register('hookbench.fixAll', () =>
    vscode.commands.executeCommand('editor.action.sourceAction', {
      kind: 'source.fixAll.hookbench',
      apply: 'first',
    }),
  );
  extension.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(serveInTurn),
    vscode.workspace.onDidSaveTextDocument(serveInTurn),
    store.onDidChange(({ set }) => {
      vscode.workspace.textDocuments.forEach(serveInTurn);
      client?.updateSettings(set.context);
    }),
  );
  vscode.workspace.textDocuments.forEach(serveInTurn);
}
