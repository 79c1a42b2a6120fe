import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** By path: text, bytes, or a value to save as JSON. A path from `~/` lies in the scratch home. */
export type Files = Record<string, string | Uint8Array | object>;

/** A temporary workspace and home folder. Files with a #! line are executable. */
export function createScratchFolders() {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'hookbench-test-')));
  const [workspace, home] = [join(base, 'my projéct'), join(base, 'home')];
  [workspace, home].forEach((folder) => mkdirSync(folder));

  const path = (name: string) =>
    name.startsWith('~/') ? join(home, name.slice(2)) : join(workspace, name);
  const write = (files: Files) => {
    for (const [name, content] of Object.entries(files)) {
      const isRaw = typeof content === 'string' || content instanceof Uint8Array;
      const mode = typeof content === 'string' && content.startsWith('#!') ? 0o755 : 0o644;
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`, {
        mode,
      });
    }
  };
  return {
    base,
    workspace,
    home,
    path,
    write,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    dispose: () => remove(base),
  };
}

/** The recorder's child may add a file meanwhile, and Node's own retries don't list a folder again. */
export function remove(folder: string, triesLeft = 3) {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } catch (error) {
    if (triesLeft === 1 || (error as NodeJS.ErrnoException).code !== 'ENOTEMPTY') throw error;
    remove(folder, triesLeft - 1);
  }
}
