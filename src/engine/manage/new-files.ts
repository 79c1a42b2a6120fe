import { closeSync, mkdirSync, openSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, InputError } from '../text/errors';
import { isFolder, listFolder, tryStat } from '../text/paths';

export interface NewFile {
  path: string;
  text: string;
}

/**
 * Creates the files, none of which may exist, and then runs `finish`. If any of that fails, the
 * files and the folders made for them are removed again.
 */
export async function withNewFiles<T>(
  files: readonly NewFile[],
  finish: () => Promise<T>,
): Promise<T> {
  const undoSteps: (() => void)[] = [];
  try {
    for (const file of files) create(file, undoSteps);
    return await finish();
  } catch (error) {
    undoSteps.reverse().forEach((undo) => undo());
    throw error;
  }
}

function create({ path, text }: NewFile, undoSteps: (() => void)[]): void {
  try {
    makeFolder(dirname(path), undoSteps);
    closeSync(openSync(path, 'wx'));
    undoSteps.push(() => rmSync(path, { force: true }));
    writeFileSync(path, text);
  } catch (error) {
    throw new InputError(`Nothing was added: ${path} can't be created: ${describeError(error)}.`);
  }
}

function makeFolder(folder: string, undoSteps: (() => void)[]): void {
  if (tryStat(folder) !== null) return;
  makeFolder(dirname(folder), undoSteps);
  mkdirSync(folder, { recursive: true });
  // Another process may have put its own files there meanwhile.
  undoSteps.push(() => isFolder(folder) && listFolder(folder).length === 0 && rmdirSync(folder));
}
