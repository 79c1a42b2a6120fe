import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';

/** A process that has ended, but that nobody has reaped yet, doesn't count. */
export function isRunning(pid: number) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}

/** Waits for a hook to write a process id to the file. */
export function waitForPid(path: string) {
  return vi.waitFor(() => {
    const pid = Number(readFileSync(path, 'utf8'));
    if (!pid) throw new Error(`${path} holds no process id yet`);
    return pid;
  }, 30_000);
}
