import { join, resolve } from 'node:path';
import * as vscode from 'vscode';
import {
  formatPath,
  getHooks,
  InputError,
  isFile,
  listFolder,
  type Context,
  type Hook,
} from '../../engine/index';
import { canBePacked, packPlugin } from '../../engine/systems/antigravity/index';
import { escapeNotification, escapeLabel } from '../escape';
import type { Services } from '../services';
import { runWizard, type Prompter } from '../wizard';

/** The hook to preselect. A tree row has these fields. */
export interface PackTarget {
  file?: string | null;
  hook?: string | null;
}

export async function packHooks({ store, editing }: Services, given: PackTarget): Promise<void> {
  const { set } = await store.refresh();
  const hooks = getHooks(set.files).filter(canBePacked);
  if (hooks.length === 0)
    throw new InputError('There are no working Antigravity hooks to package.');
  const answers = await runWizard('Package as plugin', (ask) =>
    askHooksAndFolder(ask, hooks, given, set.context),
  );
  if (!answers) return;
  const { folder, warnings } = await packPlugin(answers.chosen, answers.folder, set);
  await store.refresh();
  await editing.reveal(join(folder, 'hooks.json'));
  for (const text of warnings) void vscode.window.showWarningMessage(escapeNotification(text));
}

async function askHooksAndFolder(
  ask: Prompter,
  hooks: readonly Hook[],
  given: PackTarget,
  context: Context,
): Promise<{ chosen: Hook[]; folder: string }> {
  const chosen = await ask.pickMany(
    'Select the hooks to package with their scripts',
    hooks.map((hook) => ({
      label: escapeLabel(hook.name),
      description: escapeLabel(formatPath(hook.file, context)),
      picked: hooks.length === 1 || (hook.name === given.hook && hook.file === given.file),
      names: [hook.name],
      value: hook,
    })),
    { whenEmpty: 'Tick at least one hook.' },
  );
  const resolveFolder = (text: string): string =>
    resolve(
      context.workspaces[0] ?? context.home,
      text.trim().replace(/^~(?=$|[\\/])/, () => context.home),
    );
  const answer = await ask.text({
    prompt:
      'A new folder for the plugin, which is named after it. To install it, put it in .agents/plugins or ~/.gemini/config/plugins.',
    value: `plugins/${chosen.length === 1 ? chosen[0]?.name.replace(/[^\w-]+/g, '-') : 'my-hooks'}`,
    validate: (text) =>
      text.trim() === '' ||
      isFile(resolveFolder(text)) ||
      listFolder(resolveFolder(text)).length > 0
        ? 'Enter a new or empty folder.'
        : null,
  });
  return { chosen, folder: resolveFolder(answer) };
}
