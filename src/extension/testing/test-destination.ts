import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import {
  formatCount,
  formatPath,
  getTestFolder,
  getUserTestFolder,
  InputError,
  type HookSet,
  type Step,
  type Trace,
} from '../../engine/index';
import { plainLabel } from '../plain-text';
import type { Catalog } from './test-catalog';

export function isGlobalStep({ file, status }: Step, { files }: HookSet): boolean {
  return status !== 'skipped' && files.some(({ path, root }) => path === file && root === null);
}

/** Asks which file a test goes in, unless there is only one answer. */
export async function chooseTestFile(
  trace: Trace,
  { set, files }: Catalog,
): Promise<string | undefined> {
  const { context } = set;
  const run = trace.steps.filter(({ status }) => status !== 'skipped');
  const last = run.at(-1);
  const own = getUserTestFolder(context);
  const folders = context.workspaces.map(getTestFolder);
  if (last && isGlobalStep(last, set)) folders.unshift(own);
  else if (run.some((step) => isGlobalStep(step, set))) folders.push(own);
  if (folders.length === 0) throw new InputError('Open a folder to keep the test in.');

  const name = `${last?.hook.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60) ?? 'hooks'}.json`;
  const paths = folders.flatMap((folder) => [
    join(folder, name),
    ...files
      .map(({ path }) => path)
      .filter((path) => dirname(path) === folder && basename(path) !== name),
  ]);
  if (paths.length === 1) return paths[0];
  const choices = paths.map((path) => {
    const tests = files.find((file) => file.path === path)?.tests;
    const size = tests ? formatCount(tests.length, 'test') : 'new';
    return {
      path,
      label: `$(${tests ? 'beaker' : 'new-file'}) ${plainLabel(basename(path))}`,
      description: plainLabel(`${formatPath(dirname(path), context)} · ${size}`),
      detail:
        dirname(path) === own ? 'Only on this machine, and with your global hooks' : undefined,
    };
  });
  const options = { title: 'Save as test', placeHolder: 'The file to add it to' };
  return (await vscode.window.showQuickPick(choices, options))?.path;
}
