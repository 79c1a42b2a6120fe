import { join, resolve } from 'node:path';
import * as vscode from 'vscode';
import {
  formatCount,
  formatPath,
  getHooks,
  InputError,
  isFile,
  listFolder,
  type Context,
  type Hook,
  type HookSet,
} from '../../engine/index';
import {
  canBePacked,
  describeLoss,
  packPlugin,
  previewPack,
  type PackChoices,
  type PackItem,
} from '../../engine/systems/antigravity/index';
import { escapeNotification, escapeLabel } from '../escape';
import type { Services } from '../services';
import { createSeparator, runWizard, type Choice, type Prompter } from '../wizard';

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
    askHooksAndFolder(ask, hooks, given, set),
  );
  if (!answers) return;
  const plugin = await packPlugin(answers.chosen, answers.folder, set, answers.choices);
  await store.refresh();
  const hooksFile = join(plugin.folder, 'hooks.json');
  await editing.reveal(hooksFile);
  const summary = `Packed ${formatCount(plugin.hooks.length, 'hook')} into ${formatPath(plugin.folder, set.context)}.`;
  void offerReveal([summary, ...plugin.warnings], vscode.Uri.file(hooksFile));
}

async function offerReveal(sentences: string[], file: vscode.Uri): Promise<void> {
  const { showWarningMessage, showInformationMessage } = vscode.window;
  const message = escapeNotification(sentences.join(' '));
  const answer = await (sentences.length > 1
    ? showWarningMessage(message, 'Reveal')
    : showInformationMessage(message, 'Reveal'));
  if (!answer) return;
  const isInWorkspace = vscode.workspace.getWorkspaceFolder(file) !== undefined;
  await vscode.commands.executeCommand(isInWorkspace ? 'revealInExplorer' : 'revealFileInOS', file);
}

async function askFiles(
  ask: Prompter,
  chosen: readonly Hook[],
  set: HookSet,
): Promise<PackChoices> {
  const items = await previewPack(chosen, set);
  if (items.length === 0) return { isTicked: true };
  const safe = items.filter(({ reason }) => reason === null);
  const flagged = items.filter(({ reason }) => reason !== null);
  const toSection = (title: string, section: PackItem[]): Choice<PackItem>[] =>
    section.length === 0
      ? []
      : [createSeparator(title), ...section.map((item) => toChoice(item, set.context))];
  const ticked = await ask.pickMany('Select the files to share in the plugin', [
    ...toSection('No secret found', safe),
    ...toSection('Left out unless ticked', flagged),
  ]);
  const files = ticked.filter(({ kind }) => kind === 'file');
  return {
    include: files.filter(({ reason }) => reason !== null).map(({ path }) => path),
    exclude: safe
      .map(({ path }) => path)
      .filter((path) => !files.some((file) => file.path === path)),
    includeCommands: ticked
      .filter(({ kind }) => kind === 'command')
      .flatMap(({ neededBy }) => neededBy),
    isTicked: true,
  };
}

function toChoice(item: PackItem, context: Context): Choice<PackItem> {
  const { kind, path, reason, neededBy } = item;
  const why = reason?.replace(/^./, (letter) => letter.toUpperCase());
  return {
    label: escapeLabel(
      kind === 'file' ? formatPath(path, context) : `The command of ${neededBy.join()}`,
    ),
    detail: why && escapeLabel(`${why}. ${describeLoss(item)}`),
    picked: reason === null,
    value: item,
  };
}

async function askHooksAndFolder(
  ask: Prompter,
  hooks: readonly Hook[],
  given: PackTarget,
  set: HookSet,
): Promise<{ chosen: Hook[]; choices: PackChoices; folder: string }> {
  const { context } = set;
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
  const choices = await askFiles(ask, chosen, set);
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
  return { chosen, choices, folder: resolveFolder(answer) };
}
