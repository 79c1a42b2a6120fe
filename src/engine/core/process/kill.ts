import { spawnSync, type ChildProcess } from 'node:child_process';
import { getWindowsKillInvocation } from './shell-command';

/** The child must have been spawned `detached`, which makes it the leader of a process group. */
export function killProcessGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    const { file, args } = getWindowsKillInvocation(pid);
    spawnSync(file, args, { stdio: 'ignore', windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // Every member has ended already.
  }
}
