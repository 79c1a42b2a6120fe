import { spawnSync, type ChildProcess } from 'node:child_process';
import spawn from 'cross-spawn';
import { START_TIMEOUT_MS, type WindowRequest } from './editor';

// These signals would skip the exit handlers, and leave an editor running. A test runner that has
// its own handler closes the windows itself.
for (const signal of ['SIGINT', 'SIGTERM']) {
  if (process.listenerCount(signal) === 0) process.once(signal, () => process.exit(1));
}

/** Starts an editor for the life of one window, and gives the address that it announces. */
export function startEditor(
  program: string,
  args: string[],
  { env, onClose }: WindowRequest,
  addressPattern: RegExp,
): Promise<string> {
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const end = (): void => endGroup(child);
  process.once('exit', end);
  onClose(() => {
    process.off('exit', end);
    end();
  });

  return new Promise((resolve, reject) => {
    let output = '';
    const fail = (why: string): void => reject(new Error(`${program} ${why}:\n${output}`));
    const read = (chunk: Buffer): void => {
      output += String(chunk);
      const address = addressPattern.exec(output)?.[1];
      if (address) resolve(address);
    };
    child.stdout?.on('data', read);
    child.stderr?.on('data', read);
    child.on('error', reject).on('close', () => fail('ended before it was ready'));
    setTimeout(() => fail('did not start in time'), START_TIMEOUT_MS).unref();
  });
}

function endGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
