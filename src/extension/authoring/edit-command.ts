// What the editing commands share: run a wizard, confirm any warnings, and apply the edit.
import * as vscode from 'vscode';
import {
  escapeControlCharacters,
  formatPath,
  getEditedFiles,
  type HookSet,
  type Plan,
} from '../../engine/index';
import { getUnsavedBuffers } from '../hook-editor';
import { escapeNotification } from '../escape';
import type { CoreServices } from '../core-services';
import type { Row } from '../views/row';
import { runWizard, type Prompter } from '../wizard';

/** The result of a command's wizard. */
export interface EditProposal {
  plan: Plan;
  /** Shown only if the plan has warnings. */
  confirmation?: Confirmation;
  /** Runs after the edit is applied. */
  onApplied?: () => Promise<unknown>;
}

interface Confirmation {
  question: string;
  button: string;
}

const DEFAULT_CONFIRMATION = { question: 'Continue with this edit?', button: 'Continue' };

export interface WizardContext {
  ask: Prompter;
  set: HookSet;
  /** The row that the command was given. From the palette it is empty. */
  row: Partial<Row>;
}

/** Registers a command that runs a wizard, and then makes one edit that can be undone. */
export function registerEdit(
  services: CoreServices,
  id: string,
  title: string,
  flow: (wizard: WizardContext) => Promise<EditProposal>,
): void {
  services.commands.register(id, async (row?: Partial<Row>) => {
    const { set } = await services.store.refresh();
    const proposal = await runWizard(title, (ask) => flow({ ask, set, row: row ?? {} }));
    if (proposal) await applyProposal(services, proposal);
  });
}

export async function applyProposal(
  { editing, store }: CoreServices,
  { plan, confirmation = DEFAULT_CONFIRMATION, onApplied }: EditProposal,
): Promise<void> {
  if (!(await confirmWarnings(confirmation, plan.warnings ?? []))) return;
  const buffers = getUnsavedBuffers();
  const undo = await editing.apply(plan);
  await onApplied?.();
  if (plan.notes?.length) {
    void vscode.window.showInformationMessage(escapeNotification(plan.notes.join(' ')));
  }
  for (const path of getEditedFiles(undo).filter((file) => buffers.has(file))) {
    const message = `This takes effect once you save ${formatPath(path, store.getContext())}.`;
    void vscode.window.showInformationMessage(escapeNotification(message));
  }
}

export async function confirmWarnings(
  { question, button }: Confirmation,
  warnings: readonly string[],
): Promise<boolean> {
  if (warnings.length === 0) return true;
  const detail = warnings.map(escapeControlCharacters).join('\n\n');
  const options = { modal: true, detail };
  const message = escapeControlCharacters(question);
  return (await vscode.window.showWarningMessage(message, options, button)) === button;
}
