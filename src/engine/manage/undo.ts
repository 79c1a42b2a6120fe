import { isSameContent, updateFile, type FileChange, type FileContent } from '../edit/file-update';
import { InputError } from '../text/errors';
import { isFile } from '../text/paths';
import { readSource } from '../text/source-file';
import { composeEdits } from '../text/span';
import type { Buffers } from './carry-out';

/**
 * Takes back the changes of one edit, last first, and gives what that changed. If any of the files
 * is no longer as the edit left it, none is touched.
 */
export async function revertChanges(
  changes: readonly FileChange[],
  buffers: Buffers = new Map(),
): Promise<FileChange[]> {
  const reversals = changes.map(reversed).reverse();
  for (const reversal of reversals) requireAsLeft(reversal, buffers);
  const done: FileChange[] = [];
  try {
    for (const reversal of reversals) done.push(await make(reversal, buffers));
    return done;
  } catch (error) {
    for (const reversal of done.reverse()) await make(reversed(reversal), buffers);
    throw error;
  }
}

function reversed({ path, before, after }: FileChange): FileChange {
  return { path, before: after, after: before };
}

function requireAsLeft({ path, before, after }: FileChange, buffers: Buffers): void {
  const isOnDisk = isSameContent(contentOnDisk(path), before);
  const buffer = buffers.get(path);
  if (buffer && (isOnDisk || after === null)) {
    throw new InputError(`Nothing was undone: ${path} has unsaved text. Save or revert it first.`);
  }
  if (buffer ? buffer.text() !== before?.text : !isOnDisk) throw changedSince(path);
}

function contentOnDisk(path: string): FileContent {
  try {
    return isFile(path) ? readSource(path) : null;
  } catch {
    throw changedSince(path);
  }
}

async function make(change: FileChange, buffers: Buffers): Promise<FileChange> {
  const { path, before, after } = change;
  const buffer = buffers.get(path);
  await (buffer?.edit((text) =>
    composeEdits(text, [() => [{ offset: 0, length: text.length, content: after?.text ?? '' }]]),
  ) ??
    updateFile(path, (current) => {
      if (!isSameContent(current, before)) throw changedSince(path);
      return after;
    }));
  return change;
}

function changedSince(path: string): InputError {
  return new InputError(
    `Nothing was undone: ${path} has changed since that edit, and undoing would lose the change.`,
  );
}
