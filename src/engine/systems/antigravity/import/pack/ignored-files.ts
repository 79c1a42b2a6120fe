import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readTextOrEmpty } from '../../../../text/source-file';
import { getPortablePath } from '../portable-path';
import { spawnSync } from 'node:child_process';
import type { Context } from '../../../../model/context';

/** Whether git ignores a file. Outside a repository, the .gitignore files above it still count. */
export async function isIgnoredByGit(path: string, { env, home }: Context): Promise<boolean> {
  // A repository's own settings could otherwise name a program for git to start.
  const args = [
    '-C',
    dirname(path),
    '-c',
    'core.fsmonitor=false',
    'check-ignore',
    '--quiet',
    `./${basename(path)}`,
  ];
  const { status } = spawnSync('git', args, {
    cwd: home,
    env: { ...env, HOME: home },
    stdio: 'ignore',
    timeout: 10_000,
  });
  if (status === 0 || status === 1) return status === 0;
  const { default: ignore } = await import('ignore');
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const { ignored, unignored } = ignore({ allowRelativePaths: true })
      .add(readTextOrEmpty(join(folder, '.gitignore')))
      .test(getPortablePath(folder, path));
    if (ignored || unignored) return ignored;
    if (folder === dirname(folder) || existsSync(join(folder, '.git'))) return false;
  }
}
