// Editing an imported handler means editing its source, and importing that again.
import * as vscode from 'vscode';
import { formatPath, getOrigins, quote, type HandlerRef } from '../../engine/index';
import { getReimportOffer } from '../../engine/systems/antigravity/index';
import { escapeNotification } from '../escape';
import type { Services } from '../services';

export async function openOrigin({ store }: Services, ref: HandlerRef): Promise<void> {
  const context = store.getContext();
  const origins = getOrigins(ref, context);
  const isSourceGone = origins.length === 1;
  const documents = await Promise.all(
    (isSourceGone ? origins : origins.slice(0, -1)).map((path) =>
      vscode.workspace.openTextDocument(path),
    ),
  );
  const command = JSON.stringify(ref.handler.label);
  const document = documents.find((it) => it.getText().includes(command)) ?? documents[0];
  if (!document) return;
  const start = document.positionAt(document.getText().indexOf(command) + 1);
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(start, start) });
  const name = formatPath(document.uri.fsPath, context);
  const offer = getReimportOffer(ref, context);
  if (!offer) {
    const message = `${quote(ref.hook.name)} is imported, and its source is gone. Change it here, in ${name}.`;
    return void vscode.window.showInformationMessage(escapeNotification(message));
  }
  const message = `${quote(ref.hook.name)} is imported from ${name}. Change it here, then import it again.`;
  void vscode.window
    .showInformationMessage(escapeNotification(message), 'Import again')
    .then((picked) => picked && vscode.commands.executeCommand('hookbench.importHooks', offer));
}
