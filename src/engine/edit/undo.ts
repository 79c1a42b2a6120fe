import type { FileOperation, WorkspaceEdit } from '../model/workspace-edit';
import { isFile } from '../text/paths';
import { exists, isSameBytes, readBytes } from './file-update';
import type { Buffers } from './transaction';

/**
 * Leaves out of an undo the files that the edit created and the user has since made their own.
 * A hook file is never left out, since the rest of the undo would delete the scripts that it runs.
 */
export function keepChangedFiles(
  undo: WorkspaceEdit,
  hookFiles: readonly string[],
  buffers: Buffers = new Map(),
): { undo: WorkspaceEdit; kept: string[] } {
  const isChanged = (operation: FileOperation): boolean => {
    const { kind, path } = operation;
    if (kind !== 'delete' || hookFiles.includes(path)) return false;
    if (buffers.has(path) || !isFile(path)) return true;
    return !isSameBytes(readBytes(path), operation.expected ?? null);
  };
  const changed = undo.operations.filter(isChanged).map(({ path }) => path);
  const operations = undo.operations.filter(({ path }) => !changed.includes(path));
  return { undo: { ...undo, operations }, kept: changed.filter(exists) };
}
