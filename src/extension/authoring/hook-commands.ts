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
  transferTargets,
  type Plan,
  type Transfer,
} from '../../engine/index';
import type { Services } from '../services';
import { askForHook, askForName, askForNewName } from './ask-hook';
import { askForPlace } from './ask-place';
import { registerEdit, type Asking, type Proposal } from './run-plan';

export function registerHookCommands(services: Services): void {
  registerEdit(services, 'hookbench.renameHook', 'Rename hook', rename);
  registerEdit(services, 'hookbench.duplicateHook', 'Duplicate hook', duplicate);
  registerEdit(services, 'hookbench.deleteHook', 'Delete hook', remove);
  registerEdit(services, 'hookbench.moveHook', 'Move hook', (asking) => transfer(asking, 'move'));
  registerEdit(services, 'hookbench.copyHook', 'Copy hook', (asking) => transfer(asking, 'copy'));
}

async function rename(asking: Asking): Promise<Proposal> {
  const located = await askForHook(asking, 'rename', 'rename');
  const planFor = (name: string): Promise<Plan> => planRename(located, name, asking.set);
  const to = await askForName(asking, located.hook.name, planFor);
  return {
    plan: await planFor(to),
    question: `Rename ${quote(located.hook.name)} to ${quote(to)}?`,
  };
}

async function duplicate(asking: Asking): Promise<Proposal> {
  const located = await askForHook(asking, 'duplicate', 'duplicate');
  const { file, hook } = located;
  const planFor = (name: string): Promise<Plan> => planDuplicate(located, name, asking.set);
  const as = await askForName(asking, suggestName(`${hook.name}-copy`, file, asking.set), planFor);
  return { plan: await planFor(as), question: `Duplicate ${quote(hook.name)} as ${quote(as)}?` };
}

async function remove(asking: Asking): Promise<Proposal> {
  const located = await askForHook(asking, 'remove', 'delete');
  const plan = await planDelete(located, asking.set);
  const where = formatPath(located.file.path, asking.set.context);
  const remarks = [
    `Its entry is removed from ${where}. No script is deleted.`,
    ...(plan.remarks ?? []),
  ];
  return { plan: { ...plan, remarks }, question: `Delete ${quote(located.hook.name)}?` };
}

async function transfer(asking: Asking, kind: Transfer['kind']): Promise<Proposal> {
  const { ask, set } = asking;
  const located = await askForHook(asking, 'duplicate', kind);
  const { name } = located.hook;
  const targets = transferTargets(located, set);
  if (targets.length === 0)
    throw new InputError(`There is nowhere to ${kind} it to. Open a folder first.`);
  const to = await askForPlace(ask, targets, {}, set.context);
  const planFor = (as: string): Promise<Plan> => planTransfer(located, { kind, to, as }, set);
  const as = isNameTaken(name, to, set)
    ? await askForNewName(asking, to, suggestName(name, to, set), planFor)
    : name;
  const verb = kind === 'move' ? 'Move' : 'Copy';
  return {
    plan: await planFor(as),
    question: `${verb} ${quote(name)} to ${formatPath(to.path, set.context)}?`,
  };
}
