// "Fix all problems in this file": applies the safe fixes, then offers the others one by one.
import * as vscode from 'vscode';
import {
  checkFile,
  EditError,
  getHeldFixes,
  openForEditor,
  previewFix,
  reviewFixes,
  type HeldFix,
  type HookFile,
  type Plan,
} from '../../engine/index';
import { applyProposal } from '../authoring/edit-command';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import { runWizard } from '../wizard';

const STATUS_MS = 5000;

export async function fixAllProblems(services: Services): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  for (let isFirst = true; ; isFirst = false) {
    const hasFixed = await applySafeFixes(document);
    const { context } = (await services.store.refresh()).set;
    const opened = await openForEditor(document.uri.fsPath, context);
    if (!opened) return;
    const report = checkFile(opened.file, opened.set);
    const held = getHeldFixes(await reviewFixes(opened, report));
    if (held.length === 0) {
      if (isFirst && !hasFixed)
        vscode.window.setStatusBarMessage('No problem here has an automatic fix', STATUS_MS);
      return;
    }
    const chosen = await pickFix(held);
    if (!chosen) return;
    const confirmation = { question: `${chosen.fix.title}?`, button: 'Apply fix' };
    // A fix that its rule holds back may have other effects too, such as making the file load.
    const { consequence, ...fix } = chosen.fix;
    const original = report.findings
      .flatMap(({ fixes }) => fixes)
      .find(({ edits }) => edits === fix.edits);
    const warning = await previewFix(opened, original ?? fix);
    const plan = { ...toEdit(chosen, opened.file), warnings: [warning ?? consequence] };
    await applyProposal(services, { plan, confirmation });
  }
}

async function applySafeFixes({ uri }: vscode.TextDocument): Promise<boolean> {
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    new vscode.Range(0, 0, 0, 0),
    'source.fixAll.hookbench',
  );
  if (action?.edit && !(await vscode.workspace.applyEdit(action.edit))) return false;
  const { command, arguments: values = [] } = action?.command ?? {};
  if (command) await vscode.commands.executeCommand(command, ...(values as unknown[]));
  return action !== undefined;
}

function pickFix(held: readonly HeldFix[]): Promise<HeldFix | undefined> {
  const choices = held.map((value) => ({
    label: escapeLabel(value.fix.title),
    description: `line ${value.finding.line}`,
    detail: escapeLabel(value.fix.consequence),
    value,
  }));
  return runWizard('Fixes that were held back', (ask) =>
    ask.pick('Choose one to review, or press Escape to leave them', choices),
  );
}

function toEdit({ path, fix }: HeldFix, file: HookFile): Plan {
  const edit = (text: string): HeldFix['fix']['edits'] => {
    if (text === file.text) return fix.edits;
    throw new EditError(`${path} changed while it was being edited. Try again.`);
  };
  const ofText = { kind: 'edit', path, emptyText: '', edit, isHookFile: true } as const;
  return {
    operations: [...(fix.actions ?? []), ...(fix.edits.length > 0 ? [ofText] : [])],
  };
}
