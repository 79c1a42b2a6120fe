// Where hook tests are stored, and how a file of them is found and loaded.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readCurrentSource, type Context } from '../model/context';
import { createUnreadableFinding } from '../model/finding';
import type { HookSet } from '../model/hook';
import { getUserTestsParent } from '../systems/registry';
import { describeError, InputError } from '../text/errors';
import { formatPath, isFolder, tryStat } from '../text/paths';
import type { TestFile } from './model';

const CONFIG_FOLDER = '.agents';
export const TESTS_FOLDER = 'hook-tests';

export function getTestFolder(root: string): string {
  return join(root, CONFIG_FOLDER, TESTS_FOLDER);
}

export function getUserTestFolder({ home }: Context): string {
  return join(getUserTestsParent(home), TESTS_FOLDER);
}

/** Whether a test file is the user's own, and so runs with their global hooks. */
export function isUserTestFile(path: string, context: Context): boolean {
  return dirname(path) === getUserTestFolder(context);
}

/** The folders, existing or not, that hold the workspace's tests and the user's own. */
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
    throw new InputError(`Can't list the tests in ${folder}: ${describeError(error)}.`);
  }
}

/** The path is a test file, a folder of them, or a folder above one: a project or `.agents`. */
export function resolveTestFiles(given: string): string[] {
  const path = resolve(given);
  if (tryStat(path) === null) throw new InputError(`There is no file or folder ${given}.`);
  if (!isFolder(path)) return [path];
  const nested = [getTestFolder(path), join(path, TESTS_FOLDER)].find(isFolder);
  const isProjectOrConfigFolder =
    basename(path) === CONFIG_FOLDER || isFolder(join(path, CONFIG_FOLDER));
  if (nested === undefined && isProjectOrConfigFolder) return [];
  return listTestFiles(nested ?? path);
}

/** The project that contains a test file, or else the workspace. */
function getTestFileRoot(path: string, context: Context): string {
  const project = dirname(dirname(dirname(path)));
  if (getTestFolder(project) === dirname(path)) return project;
  return context.workspaces[0] ?? context.home;
}

/** Reads a test file, and runs nothing. An invalid file is returned with its `error` set. */
export async function loadTestFile(path: string, context: Context): Promise<TestFile> {
  const { parseTests } = await import('./parse');
  const location = { path, root: getTestFileRoot(path, context) };
  try {
    return { ...location, ...parseTests(readCurrentSource(path, context).text) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...location, tests: [], error: createUnreadableFinding(error.message) };
  }
}

/** "file:line:column: message", or null for a valid file. */
export function describeLoadError({ path, error }: TestFile, context: Context): string | null {
  return error && `${formatPath(path, context)}:${error.line}:${error.column}: ${error.message}`;
}
