import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';

// Ends the command and all that it started once its stdin closes, even if this script is killed.
const SUPERVISOR = 'exec 3<&0 </dev/null; (read _ <&3; kill -9 0) >/dev/null 2>&1 & sh -c "$0"';

/** Runs a shell command. Returns null if it succeeds, or else the end of its output. */
export async function runAndGetFailure(command, { cwd, env, seconds, characters }) {
  const isWindows = process.platform === 'win32';
  const options = { cwd, env: { ...process.env, ...env } };
  const child = isWindows
    ? spawn(command, { ...options, shell: true, windowsHide: true })
    : spawn('sh', ['-c', SUPERVISOR, command], { ...options, detached: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output = (output + text).slice(-characters)));
  }
  const closed = new Promise((resolve) => child.on('close', resolve));
  const after = (ms) => sleep(ms, ['late'], { ref: false });
  const [status] = await Promise.race([once(child, 'exit'), after(seconds * 1000)]);
  if (isWindows && status === 'late') spawn('taskkill', ['/t', '/f', '/pid', String(child.pid)]);
  child.stdin.destroy();
  // A daemon that the command left behind may hold its output open.
  await Promise.race([closed, after(1000)]);
  [child.stdout, child.stderr].forEach((stream) => stream.destroy());
  if (status === 0) return null;
  const ending = status === 'late' ? `stopped after ${seconds} s` : `exit status ${status}`;
  return `${stripVTControlCharacters(output).toWellFormed().trim()}\n(${ending})`.trim();
}
