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
import { runWizard, type Ask } from '../wizard';

/** What a command's questions lead to. */
export interface Proposal {
  plan: Plan;
  /** Asked if the plan has remarks. Its first word is the button: `Rename "guard"?` */
  question?: string;
  /** Runs once the plan is carried out. */
  afterwards?: () => Promise<unknown>;
}

export interface Asking {
  ask: Ask;
  set: HookSet;
  /** The row that the command was given. From the palette it is empty. */
  row: Partial<Row>;
}

/** Registers a command that asks its questions, and then makes one edit that Undo can take back. */
export function registerEdit(
  services: Services,
  id: string,
  title: string,
  flow: (asking: Asking) => Promise<Proposal>,
): void {
  services.commands.register(id, async (row?: Partial<Row>) => {
    const { set } = await services.store.refresh();
    const proposal = await runWizard(title, (ask) => flow({ ask, set, row: row ?? {} }));
    if (proposal) await runProposal(services, proposal);
  });
}

export async function runProposal(
  { editing, store }: Services,
  { plan, question = 'Continue with this edit?', afterwards }: Proposal,
): Promise<void> {
  if (!(await isAgreed(question, plan.remarks ?? []))) return;
  const buffers = getUnsavedBuffers();
  const undo = await editing.apply(plan);
  await afterwards?.();
  for (const path of getEditedFiles(undo).filter((file) => buffers.has(file))) {
    const message = `This takes effect once you save ${formatPath(path, store.context())}.`;
    void vscode.window.showInformationMessage(escapeNotification(message));
  }
}

async function isAgreed(question: string, remarks: readonly string[]): Promise<boolean> {
  if (remarks.length === 0) return true;
  const [verb = ''] = question.split(' ');
  const detail = remarks.map(escapeControlCharacters).join('\n\n');
  const options = { modal: true, detail };
  return (
    (await vscode.window.showWarningMessage(escapeControlCharacters(question), options, verb)) ===
    verb
  );
}
