import {
  formatPath,
  InputError,
  isNameTaken,
  planDelete,
  planDuplicate,
  planRename,
  planTransfer,
  quote,
  suggestName,
  getTransferTargets,
  type Plan,
  type Transfer,
} from '../../engine/index';
import type { Services } from '../services';
import { askForHook, askForName, askForNewName } from './ask-hook';
import { askForLocation } from './ask-location';
import { registerEdit, type WizardContext, type EditProposal } from './edit-command';

export function registerHookCommands(services: Services): void {
  registerEdit(services, 'hookbench.renameHook', 'Rename hook', rename);
  registerEdit(services, 'hookbench.duplicateHook', 'Duplicate hook', duplicate);
  registerEdit(services, 'hookbench.deleteHook', 'Delete hook', remove);
  registerEdit(services, 'hookbench.moveHook', 'Move hook', (wizard) => transfer(wizard, 'move'));
  registerEdit(services, 'hookbench.copyHook', 'Copy hook', (wizard) => transfer(wizard, 'copy'));
}

async function rename(wizard: WizardContext): Promise<EditProposal> {
  const located = await askForHook(wizard, 'rename', 'rename');
  const createPlan = (name: string): Promise<Plan> => planRename(located, name, wizard.set);
  const to = await askForName(wizard, located.hook.name, createPlan);
  return {
    plan: await createPlan(to),
    confirmation: {
      question: `Rename ${quote(located.hook.name)} to ${quote(to)}?`,
      button: 'Rename',
    },
  };
}

async function duplicate(wizard: WizardContext): Promise<EditProposal> {
  const located = await askForHook(wizard, 'duplicate', 'duplicate');
  const { file, hook } = located;
  const createPlan = (name: string): Promise<Plan> => planDuplicate(located, name, wizard.set);
  const as = await askForName(
    wizard,
    suggestName(`${hook.name}-copy`, file, wizard.set),
    createPlan,
  );
  return {
    plan: await createPlan(as),
    confirmation: {
      question: `Duplicate ${quote(hook.name)} as ${quote(as)}?`,
      button: 'Duplicate',
    },
  };
}

async function remove(wizard: WizardContext): Promise<EditProposal> {
  const located = await askForHook(wizard, 'remove', 'delete');
  const plan = await planDelete(located, wizard.set);
  const where = formatPath(located.file.path, wizard.set.context);
  const warnings = [
    `Its entry is removed from ${where}.`,
    ...(plan.notes ?? []),
    ...(plan.warnings ?? []),
  ];
  return {
    plan: { ...plan, warnings, notes: [] },
    confirmation: { question: `Delete ${quote(located.hook.name)}?`, button: 'Delete' },
  };
}

async function transfer(wizard: WizardContext, kind: Transfer['kind']): Promise<EditProposal> {
  const { ask, set } = wizard;
  const located = await askForHook(wizard, 'duplicate', kind);
  const { name } = located.hook;
  const targets = getTransferTargets(located, set);
  if (targets.length === 0)
    throw new InputError(`There is nowhere to ${kind} it to. Open a folder first.`);
  const to = await askForLocation(ask, targets, {}, set.context);
  const createPlan = (as: string): Promise<Plan> => planTransfer(located, { kind, to, as }, set);
  const as = isNameTaken(name, to, set)
    ? await askForNewName(wizard, to, suggestName(name, to, set), createPlan)
    : name;
  const verb = kind === 'move' ? 'Move' : 'Copy';
  return {
    plan: await createPlan(as),
    confirmation: {
      question: `${verb} ${quote(name)} to ${formatPath(to.path, set.context)}?`,
      button: verb,
    },
  };
}
