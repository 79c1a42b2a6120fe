import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Context } from '../model/context';
import { readTextOrEmpty } from '../text/source-file';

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
      .test(relative(folder, path).split(sep).join('/'));
    if (ignored || unignored) return ignored;
    if (folder === dirname(folder) || existsSync(join(folder, '.git'))) return false;
  }
}
