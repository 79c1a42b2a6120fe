import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Context } from '../model/context';
import type { HookSet } from '../model/hook';
import { describeError, InputError } from '../text/errors';
import { isFolder, tryStat } from '../text/paths';

const [CONFIG_FOLDER, TESTS_FOLDER] = ['.agents', 'hook-tests'];

export function getTestFolder(root: string): string {
  return join(root, CONFIG_FOLDER, TESTS_FOLDER);
}

export function getUserTestFolder({ home }: Context): string {
  return join(home, '.gemini', 'config', TESTS_FOLDER);
}

/** Whether a test file is the user's own, and so is meant to run with their global hooks. */
export function isUserTestFile(path: string, context: Context): boolean {
  return dirname(path) === getUserTestFolder(context);
}

/** The folders, existing or not, that hold the workspace's tests, and the user's unless left out. */
export function getTestFolders({ context, files }: HookSet): string[] {
  const parents = files.flatMap(({ root }) => root ?? []);
  const folders = [...new Set([...context.workspaces, ...parents])].map(getTestFolder);
  return context.workspaceOnly ? folders : [...folders, getUserTestFolder(context)];
}

export function listTestFiles(folder: string): string[] {
  if (!isFolder(folder)) return [];
  try {
    return readdirSync(folder)
      .filter((name) => /^[^.].*\.json$/i.test(name))
      .sort()
      .map((name) => join(folder, name));
  } catch (error) {
    throw new InputError(`The tests in ${folder} can't be listed: ${describeError(error)}.`);
  }
}

/** A named path is a test file, a folder of them, or a folder above one: a project or `.agents`. */
export function resolveTestFiles(named: string): string[] {
  const path = resolve(named);
  if (tryStat(path) === null) throw new InputError(`There is no file or folder ${named}.`);
  if (!isFolder(path)) return [path];
  const below = [getTestFolder(path), join(path, TESTS_FOLDER)].find(isFolder);
  const holdsHooks = basename(path) === CONFIG_FOLDER || isFolder(join(path, CONFIG_FOLDER));
  if (below === undefined && holdsHooks) return [];
  return listTestFiles(below ?? path);
}

/** The project that a test file lies in, or else the workspace. */
export function rootOfTestFile(path: string, context: Context): string {
  const project = dirname(dirname(dirname(path)));
  if (getTestFolder(project) === dirname(path)) return project;
  return context.workspaces[0] ?? context.home;
}
