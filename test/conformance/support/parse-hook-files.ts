import { join } from 'node:path';
import { createScratchFolders } from '../../support/scratch';
import { runOffline } from './offline';
import type { InstalledProgram } from './programs';

/** For each file, null if Google's parser loads it, or else its error. */
export async function parseHookFiles(program: InstalledProgram, files: readonly Uint8Array[]) {
  const { home, write, path, dispose } = createScratchFolders();
  try {
    const byName = Object.fromEntries(files.map((bytes, at) => [`~/work/${at}.json`, bytes]));
    write(byName);
    const output = await runOffline(
      [join(program.bin, 'python'), join(__dirname, 'parse_hook_files.py')],
      {
        home,
        cwd: path('~/work'),
        env: { GEMINI_API_KEY: 'none' },
        input: JSON.stringify(Object.keys(byName).map(path)),
      },
    );
    return JSON.parse(output) as (string | null)[];
  } finally {
    dispose();
  }
}
