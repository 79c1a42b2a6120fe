// Chooses where the copies go.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTemporaryFolder } from '../../process/runner';
import { getDataFolder, isInside, listFolder, resolveRealPath, tryStat } from '../../text/paths';

const PREFIX = 'diff-';
/** An older copy was left by a comparison that was killed. */
const MAX_AGE_MS = 24 * 60 * 60 * 1000;

/**
 * Many guards let anything happen in the system's temporary folder, which would hide their changes.
 * So the copies go there only if the repository is there too, or if the home folder won't do.
 */
export function createCopyFolder(root: string, home: string): string {
  const [realRoot, data] = [resolveRealPath(root), getDataFolder(resolveRealPath(home))];
  if (!isInside(realRoot, resolveRealPath(tmpdir())) && !isInside(data, realRoot)) {
    try {
      mkdirSync(data, { recursive: true, mode: 0o700 });
      for (const name of listFolder(data).filter((it) => it.startsWith(PREFIX))) {
        const modifiedMs = tryStat(join(data, name))?.mtimeMs ?? Infinity;
        if (Date.now() - modifiedMs > MAX_AGE_MS) removeCopyFolder(join(data, name));
      }
      return resolveRealPath(mkdtempSync(join(data, PREFIX)));
    } catch {
      // A container's user may have no home folder to write to.
    }
  }
  return resolveRealPath(createTemporaryFolder());
}

export function removeCopyFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // A hook's background child may still be writing there. A later comparison tries again.
  }
}
