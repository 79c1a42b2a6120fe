import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeError, InputError } from '../../../../text/errors';
import { isFolder, tryStat } from '../../../../text/paths';

/** Fills a new or empty folder, the texts last. After a failure the folder is as it was. */
export function writeFolder(
  folder: string,
  copies: ReadonlyMap<string, string>,
  texts: ReadonlyMap<string, string>,
): void {
  const made: string[] = [];
  const prepared = (place: string): string => {
    const path = join(folder, place);
    made.push(mkdirSync(dirname(path), { recursive: true }) ?? path);
    return path;
  };
  try {
    requireEmpty(folder);
    for (const [place, file] of copies) copyFileSync(file, prepared(place));
    for (const [place, text] of texts) writeFileSync(prepared(place), text, { flag: 'wx' });
  } catch (error) {
    if (error instanceof InputError) throw error;
    made.forEach((path) => rmSync(path, { recursive: true, force: true }));
    throw new InputError(`Nothing was packed: ${folder} can't be filled: ${describeError(error)}.`);
  }
}

/** A folder that can't be listed throws, since it may hold anything. */
function requireEmpty(folder: string): void {
  if (tryStat(folder) === null || (isFolder(folder) && readdirSync(folder).length === 0)) return;
  throw new InputError(
    `Nothing was packed: ${folder} exists, and is never overwritten. Name a new or empty folder.`,
  );
}
