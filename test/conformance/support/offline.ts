// Runs a real program where it can reach nothing but a scripted model on loopback.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

export interface OfflineOptions {
  /** A scratch folder, so that the program finds no settings or credentials of the user's. */
  home: string;
  cwd?: string;
  /** The program gets these, PATH and HOME, and no other variables. */
  env?: Record<string, string>;
  input?: string;
  timeoutMs?: number;
}

const START_LOOPBACK = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** The second form is for a user other than root. */
const NAMESPACE = [['--net'], ['--net', '--map-root-user']]
  .map((flags) => [...flags, ...START_LOOPBACK])
  .find((args) => spawnSync('unshare', [...args, 'true']).status === 0);

if (!NAMESPACE) {
  const message = 'No network namespace can be made here (it needs Linux, unshare and ip)';
  if (process.env.HOOKBENCH_REQUIRE_ALL === '1') throw new Error(`${message}.`);
  console.warn(`${message}, so the real programs can reach the network.`);
}

/**
 * Each run has a loopback of its own, so `command` is a driver that starts both the scripted model
 * and the program. Gives its stdout, and throws unless it exits with 0.
 */
export async function runOffline(command: string[], options: OfflineOptions): Promise<string> {
  const { home, cwd = home, env, input, timeoutMs = 600_000 } = options;
  const [file, ...args] = NAMESPACE ? ['unshare', ...NAMESPACE, ...command] : command;
  const child = spawn(file!, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, PYTHONDONTWRITEBYTECODE: '1', ...env },
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
  });
  // A driver that fails before it reads its input is reported by its exit status.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (child.exitCode !== 0) {
    const ending = child.signalCode ?? `status ${child.exitCode}`;
    throw new Error(`${command.join(' ')} ended with ${ending}:\n${stderr.slice(-4000)}`);
  }
  return stdout;
}
