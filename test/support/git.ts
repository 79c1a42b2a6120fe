import { execFileSync } from 'node:child_process';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

/** Runs git in a scratch folder, with none of the machine's own settings. */
export function git(folder: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const options = { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' } as const;
  return execFileSync('git', [...IDENTITY, ...args], options).trim();
}

/** Commits all that is in the folder, which becomes a repository on `main` if it is none yet. */
export function commitAll(folder: string) {
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '--allow-empty', '-m', 'Change the hooks');
}
