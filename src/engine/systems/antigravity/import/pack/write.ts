import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { applyEdit } from '../../../../edit/apply-edit';
import type { FileOperation } from '../../../../model/workspace-edit';
import { describeError, InputError } from '../../../../text/errors';
import { isFolder, tryStat } from '../../../../text/paths';
import { HOOKS_FILE } from '../../facts/places';

/**
 * Fills a new or empty folder. Both maps are keyed by a path within it: `copies` gives the file to
 * copy there, and `texts` the text to write.
 */
export async function writeFolder(
  folder: string,
  copies: ReadonlyMap<string, string>,
  texts: ReadonlyMap<string, string>,
): Promise<void> {
  const operations: FileOperation[] = [];
  try {
    requireEmpty(folder);
    for (const [name, source] of copies) {
      const [bytes, { mode }] = [readFileSync(source), statSync(source)];
      operations.push({ kind: 'write', path: join(folder, name), bytes, mode, expected: null });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Nothing was packed: ${folder} can't be filled: ${describeError(error)}.`);
  }
  for (const [name, text] of texts) {
    const isHookFile = name === HOOKS_FILE;
    operations.push({ kind: 'create', path: join(folder, name), text, isHookFile });
  }
  await applyEdit({ operations });
}

/** A folder that can't be listed throws, since it may hold anything. */
function requireEmpty(folder: string): void {
  if (tryStat(folder) === null || (isFolder(folder) && readdirSync(folder).length === 0)) return;
  throw new InputError(
    `Nothing was packed: ${folder} exists, and is never overwritten. Name a new or empty folder.`,
  );
}
