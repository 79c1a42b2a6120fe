import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** A folder outside the repository that only you can read. A replay gets a throwaway one. */
export function ensureStateFolder(...names) {
  const { HOOKBENCH_SCRATCH, XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state');
  const folder = join(HOOKBENCH_SCRATCH || join(base, 'hookbench-recipes'), ...names);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}
