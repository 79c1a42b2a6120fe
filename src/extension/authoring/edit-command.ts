import * as vscode from 'vscode';
import {
  escapeControlCharacters,
  formatPath,
  getEditedFiles,
  type HookSet,
  type Plan,
} from '../../engine/index';
import { getUnsavedBuffers } from '../hook-editor';
import { escapeNotification } from '../plain-text';
import type { Services } from '../services';
import type { Row } from '../views/row';
import { runWizard, type Prompter } from '../wizard';

/** What a command's questions lead to. */
export interface EditProposal {
  plan: Plan;
  /** Asked if the plan has remarks. Its first word is the button: `Rename "guard"?` */
  question?: string;
  /** Runs once the plan is carried out. */
  onApplied?: () => Promise<unknown>;
}

export interface WizardContext {
  ask: Prompter;
  set: HookSet;
  /** The row that the command was given. From the palette it is empty. */
  row: Partial<Row>;
}

/** Registers a command that asks its questions, and then makes one edit that Undo can take back. */
export function registerEdit(
  services: Services,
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
  { editing, store }: Services,
  { plan, question = 'Continue with this edit?', onApplied }: EditProposal,
): Promise<void> {
  if (!(await confirmWarnings(question, plan.warnings ?? []))) return;
  const buffers = getUnsavedBuffers();
  const undo = await editing.apply(plan);
  await onApplied?.();
  for (const path of getEditedFiles(undo).filter((file) => buffers.has(file))) {
    const message = `This takes effect once you save ${formatPath(path, store.context())}.`;
    void vscode.window.showInformationMessage(escapeNotification(message));
  }
}

async function confirmWarnings(question: string, warnings: readonly string[]): Promise<boolean> {
  if (warnings.length === 0) return true;
  const [verb = ''] = question.split(' ');
  const detail = warnings.map(escapeControlCharacters).join('\n\n');
  const options = { modal: true, detail };
  return (
    (await vscode.window.showWarningMessage(escapeControlCharacters(question), options, verb)) ===
    verb
  );
}
