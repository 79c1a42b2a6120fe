import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { formatPath, isFile, type Context } from '../../engine/index';
import {
  applyImport,
  formatImport,
  planImport,
  summarizeImport,
  type ImportPlan,
  type ImportRequest,
} from '../../engine/systems/antigravity/index';
import { escapeNotification, escapeLabel } from '../escape';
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
  if (path !== undefined && (await ensureSaved(path)))
    await reviewImport(services, preview, { ...given, path });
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
    return;
  }
  await preview.showChange(plan);
  await preview.showReport(formatImport(plan, context, { isWritten: false }));
  if (plan.changes.length === 0) return;

  const answer = await confirmImport(plan, context);
  if (answer === 'global') return reviewImport(services, preview, { ...request, global: true });
  if (answer === 'import' && (await isStale(plan, request, context))) {
    if (await ensureSaved(request.path)) return reviewImport(services, preview, request);
    return preview.close({ keepsReport: false });
  }
  if (answer === 'import') await finishImport(services, preview, plan);
  await preview.close({ keepsReport: answer === 'import' });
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

/**
 * A notification would fade while the user reads the diff, and a modal dialog would block the diff.
 */
async function confirmImport(
  plan: ImportPlan,
  context: Context,
): Promise<'import' | 'global' | 'cancel'> {
  const description = escapeLabel(`into ${formatPath(plan.file, context)}`);
  const detail =
    plan.keptAs &&
    escapeLabel(
      `Rewrites that file, and saves its current text in ${formatPath(plan.keptAs, context)}`,
    );
  const globally = { label: '$(home) Preview for every workspace', value: 'global' } as const;
  const picked = await vscode.window.showQuickPick(
    [
      {
        label: '$(check) Import',
        description,
        detail: detail ?? undefined,
        value: 'import',
      } as const,
      ...(plan.canGoGlobal ? [globally] : []),
      { label: '$(close) Cancel', value: 'cancel' } as const,
    ],
    { placeHolder: `Import these hooks? ${summarizeImport(plan)}`, ignoreFocusOut: true },
  );
  return picked?.value ?? 'cancel';
}

async function finishImport(
  { store, editing }: Services,
  preview: ImportPreview,
  plan: ImportPlan,
): Promise<void> {
  await editing.report(await applyImport(plan));
  await preview.showReport(formatImport(plan, store.getContext(), { isWritten: true }));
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
