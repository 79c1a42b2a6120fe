import { dirname } from 'node:path';
import { applyEdit } from '../../../edit/apply-edit';
import { encodeContent, type FileChange } from '../../../edit/file-update';
import type { FileOperation, WorkspaceEdit } from '../../../model/workspace-edit';
import type { ImportPlan } from './model';

/** The folders that only an import creates. They are deleted once they are empty. */
const OWN_FOLDER = /[\\/](hookbench-bridge([\\/]sources)?|\.antigravity-plugin)$/;

/** Returns the edit that undoes the import. */
export function applyImport({ file, changes }: ImportPlan): Promise<WorkspaceEdit> {
  return applyEdit(createImportEdit(file, changes));
}

export function createImportEdit(file: string, changes: readonly FileChange[]): WorkspaceEdit {
  return { operations: changes.flatMap((change) => toOperations(change, change.path === file)) };
}

function toOperations({ path, before, after }: FileChange, isHookFile: boolean): FileOperation[] {
  const [expected, bytes] = [encodeContent(before), encodeContent(after)];
  if (bytes) return [{ kind: 'write', path, bytes, expected, isHookFile }];
  const operations: FileOperation[] = [{ kind: 'delete', path, expected, isHookFile }];
  for (let folder = dirname(path); OWN_FOLDER.test(folder); folder = dirname(folder)) {
    operations.push({ kind: 'delete-folder', path: folder });
  }
  return operations;
}
