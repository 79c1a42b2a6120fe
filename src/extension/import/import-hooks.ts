import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { isFile, type Context } from '../../engine/index';
import {
  applyImport,
  planImport,
  type ImportPlan,
  type ImportRequest,
} from '../../engine/systems/antigravity/index';
import { escapeNotification } from '../escape';
import type { Services } from '../services';
import { getUnsavedDocuments } from '../store/workspace-context';
import { pickSource } from './pick-source';
import type { ImportPreview } from './preview';

export async function importHooks(
  services: Services,
  preview: ImportPreview,
  given: ImportRequest | null,
): Promise<void> {
  const path = given?.path ?? (await pickSource(await services.store.getSnapshot()));
  if (path === undefined || !(await ensureSaved(path))) return;
  try {
    await reviewImport(services, preview, { ...given, path });
  } catch (error) {
    // Its buttons would no longer do anything.
    await preview.close();
    throw error;
  }
}

async function reviewImport(
  services: Services,
  preview: ImportPreview,
  request: ImportRequest,
): Promise<void> {
  const context = services.store.getContext();
  const plan = await planImport(request, context);
  if (getUnsavedDocuments().has(plan.file)) {
    if (await ensureSaved(plan.file)) await reviewImport(services, preview, request);
    else await preview.close();
    return;
  }
  await preview.closeTabs();
  const answer = await preview.ask(plan, context);
  if (answer === 'keep') return;
  if (answer === 'global') return reviewImport(services, preview, { ...request, global: true });
  if (answer === 'import' && (await isStale(plan, request, context))) {
    if (await ensureSaved(request.path)) await reviewImport(services, preview, request);
    else await preview.close();
    return;
  }
  await preview.close();
  if (answer === 'import') await finishImport(services, plan);
}

/** The files can be edited while the question is open. */
async function isStale(
  plan: ImportPlan,
  request: ImportRequest,
  context: Context,
): Promise<boolean> {
  const unsaved = getUnsavedDocuments();
  if (unsaved.has(plan.file) || unsaved.has(request.path)) return true;
  return !isDeepStrictEqual((await planImport(request, context)).changes, plan.changes);
}

async function finishImport({ editing }: Services, plan: ImportPlan): Promise<void> {
  await editing.report(await applyImport(plan));
  if (!isFile(plan.file)) return;
  await vscode.window.showTextDocument(vscode.Uri.file(plan.file), {
    viewColumn: vscode.ViewColumn.One,
  });
}

/** An import works on the files on disk. False if the user would rather not save. */
async function ensureSaved(path: string): Promise<boolean> {
  const document = getUnsavedDocuments().get(path);
  if (!document) return true;
  const question = `${vscode.workspace.asRelativePath(path)} has unsaved changes.`;
  const agrees = await vscode.window.showWarningMessage(
    escapeNotification(question),
    'Save and continue',
  );
  return agrees !== undefined && document.save();
}
