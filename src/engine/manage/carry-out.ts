import { updateFile, type FileChange } from '../edit/file-update';
import type { FileEdit } from '../model/hook-edit';
import { applyTextEdits } from '../text/span';
import { withNewFiles } from './new-files';
import type { Plan } from './plan';
import { revertChanges } from './undo';

/** An editor's unsaved text, which is edited in place of its file. */
export interface UnsavedText {
  text(): string;
  edit(plan: FileEdit['edit']): Promise<FileChange | null>;
}

/** By path. */
export type Buffers = ReadonlyMap<string, UnsavedText>;

/** Does all of a plan or, if a part fails, none of it. Gives the changes in the order of writing. */
export async function applyEdit(
  { newFiles = [], edits }: Plan,
  buffers: Buffers = new Map(),
): Promise<FileChange[]> {
  const edited = await withNewFiles(newFiles, () => applyAll(edits, buffers));
  const created = newFiles.map(({ path, text }) => ({
    path,
    before: null,
    after: { text, hasBom: false },
  }));
  return [...created, ...edited];
}

async function applyAll(edits: readonly FileEdit[], buffers: Buffers): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  try {
    for (const edit of edits) {
      const change = await (buffers.get(edit.path)?.edit(edit.edit) ?? applyOnDisk(edit));
      if (change) changes.push(change);
    }
    return changes;
  } catch (error) {
    await revertChanges(changes, buffers);
    throw error;
  }
}

function applyOnDisk({ path, emptyText, edit }: FileEdit): Promise<FileChange | null> {
  return updateFile(path, (current) => {
    const text = current?.text ?? emptyText;
    return { text: applyTextEdits(text, edit(text)), hasBom: current?.hasBom ?? false };
  });
}
