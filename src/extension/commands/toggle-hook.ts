import * as vscode from 'vscode';
import {
  addWarnings,
  createHookFileEdit,
  formatPath,
  getHooks,
  InputError,
  openNamedFile,
  quote,
  createToggleEdit,
} from '../../engine/index';
import { confirmWarnings } from '../authoring/edit-command';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import type { HookStore } from '../store/hook-store';

interface HookRef {
  file: string;
  hook: string;
}

export function registerToggleHook(services: Services): void {
  const { commands, store, editing } = services;
  for (const [id, enabled] of [
    ['hookbench.enableHook', true],
    ['hookbench.disableHook', false],
  ] as const) {
    commands.register(id, async (given?: Partial<HookRef>) => {
      const chosen = isHookRef(given) ? given : await pickHook(store, enabled);
      if (!chosen) return;
      const { file, set } = await openNamedFile(
        chosen.file,
        (await store.getSnapshot()).set.context,
      );
      const operations = [createHookFileEdit(file, createToggleEdit(set, chosen, enabled))];
      const plan = await addWarnings({ operations }, file, set, chosen.hook);
      const button = enabled ? 'Enable' : 'Disable';
      const question = `${button} ${quote(chosen.hook)}?`;
      if (await confirmWarnings({ question, button }, plan.warnings ?? []))
        await editing.apply(plan);
    });
  }
}

function isHookRef(given: Partial<HookRef> | undefined): given is HookRef {
  return typeof given?.file === 'string' && typeof given.hook === 'string';
}

async function pickHook(store: HookStore, enabling: boolean): Promise<HookRef | undefined> {
  const { files, context } = (await store.getSnapshot()).set;
  const items = getHooks(files)
    .filter(({ enabled }) => enabled === !enabling)
    .map(({ name, file }) => ({
      label: escapeLabel(name),
      description: escapeLabel(formatPath(file, context)),
      file,
      hook: name,
    }));
  const verb = enabling ? 'enable' : 'disable';
  if (items.length === 0) throw new InputError(`There is no hook to ${verb}.`);
  return vscode.window.showQuickPick(items, {
    placeHolder: `The hook to ${verb}`,
    matchOnDescription: true,
  });
}
