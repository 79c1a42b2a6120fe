import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

type Reader = (path: fs.PathLike, ...rest: unknown[]) => unknown;

/** The folders that this process lists while `action` runs. The reads still reach the disk. */
export async function recordFolderReads(action: () => unknown): Promise<string[]> {
  const folders: string[] = [];
  const restores = ([fs, fs.promises] as unknown as Record<string, Reader>[]).flatMap((api) =>
    Object.keys(api)
      .filter((name) => /^(readdir|opendir)/.test(name))
      .map((name) => {
        const read = api[name] as Reader;
        api[name] = (path, ...rest) => {
          folders.push(String(path));
          return read(path, ...rest);
        };
        return () => (api[name] = read);
      }),
  );
  syncBuiltinESMExports();
  try {
    await action();
    return folders;
  } finally {
    restores.forEach((restore) => restore());
    syncBuiltinESMExports();
  }
}
