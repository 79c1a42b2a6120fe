import { rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  isSameContent,
  updateFile,
  type FileChange,
  type FileContent,
} from '../../../edit/file-update';
import { InputError } from '../../../text/errors';
import { isFolder, listFolder } from '../../../text/paths';
import type { ImportPlan } from './model';

/**
 * Writes the bridge before hooks.json and deletes after it, so that the host never meets an entry
 * without its bridge. If any write fails, those before it are taken back.
 */
export async function applyImport({ changes }: ImportPlan): Promise<void> {
  const done: FileChange[] = [];
  try {
    for (const change of changes.toSorted((a, b) => Number(!a.after) - Number(!b.after))) {
      if (await replace(change.path, change.before, change.after)) done.push(change);
    }
  } catch (error) {
    for (const { path, before, after } of done.reverse()) await replace(path, after, before);
    throw error;
  }
}

async function replace(path: string, from: FileContent, to: FileContent): Promise<boolean> {
  const change = await updateFile(path, (current) => {
    if (isSameContent(current, from) || isSameContent(current, to)) return to;
    throw new InputError(`Nothing was imported: ${path} changed meanwhile. Try again.`);
  });
  if (to === null) removeIfEmpty(dirname(path));
  return change !== null;
}

function removeIfEmpty(folder: string): void {
  if (!/[\\/](hookbench-bridge([\\/]sources)?|\.antigravity-plugin)$/.test(folder)) return;
  if (!isFolder(folder) || listFolder(folder).length > 0) return;
  rmdirSync(folder);
  removeIfEmpty(dirname(folder));
}
