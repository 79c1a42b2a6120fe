// Chooses where the copies go, and sees that they don't stay.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createTemporaryFolder } from '../../process/runner';
import { getDataFolder, isInside, listFolder, resolveRealPath, tryStat } from '../../text/paths';

const PREFIX = 'diff-';
/** A copy older than this was left behind when the machine stopped. */
const MAX_AGE_MS = 24 * 60 * 60 * 1000;
const REMOVE_AT_END_OF_INPUT =
  'process.stdin.resume().on("close", () => fs.rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 }))';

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

/**
 * The copies hold ignored files such as `.env`, so a second process removes them if this one is
 * killed. The result removes them now.
 */
export function scheduleRemoval(folder: string): () => void {
  const watcher = spawn(process.execPath, ['-e', REMOVE_AT_END_OF_INPUT, folder], {
    cwd: dirname(folder),
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  }).on('error', () => undefined);
  return () => {
    removeCopyFolder(folder);
    watcher.kill();
  };
}

function removeCopyFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // A hook's background child may still be writing there. A later comparison tries again.
  }
}
