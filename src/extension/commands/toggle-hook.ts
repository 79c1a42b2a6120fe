import * as vscode from 'vscode';
import {
  createHookFileEdit,
  formatPath,
  getHooks,
  InputError,
  openNamedFile,
  createToggleEdit,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import type { HookStore } from '../store/hook-store';

interface HookRef {
  file: string;
  hook: string;
}

export function registerToggleHook({ commands, store, editing }: Services): void {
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
      await editing.apply({
        operations: [createHookFileEdit(file, createToggleEdit(set, chosen, enabled))],
      });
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
