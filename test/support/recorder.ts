import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const RECORDER = '!hookbench-recorder';
export const STORE = '.hookbench/recordings/v1';

export function toolCall(command: string, more: object = {}) {
  const call = { name: 'run_command', args: { CommandLine: command } };
  return { conversationId: 'c1', stepIdx: 2, toolCall: call, ...more };
}

/** Runs the installed recorder as Antigravity does: from the file, with `sh -c`, in the file's folder. */
export async function fire(
  home: string,
  event: string,
  payload: object | string,
  { env = {}, leaveOpen = false, shell = '/bin/sh', before = '' } = {},
) {
  const cwd = join(home, '.gemini/config');
  const hooks = JSON.parse(readFileSync(join(cwd, 'hooks.json'), 'utf8').trim());
  const [entry] = hooks[RECORDER][event];
  const { conversationId = '' } = payload as { conversationId?: string };
  const child = spawn(shell, ['-c', before + (entry.hooks?.[0] ?? entry).command], {
    cwd,
    env: {
      PATH: '/usr/bin:/bin',
      HOME: home,
      ANTIGRAVITY_CONVERSATION_ID: conversationId,
      ...env,
    },
    detached: true,
    argv0: 'sh',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  // Node would close stdin as the shell exits.
  const { stdin } = child;
  const close = stdin.destroy.bind(stdin);
  if (leaveOpen) stdin.destroy = () => stdin;
  stdin
    .on('error', () => undefined)
    .write(typeof payload === 'string' ? payload : JSON.stringify(payload));
  if (!leaveOpen) stdin.end();
  const [status] = await once(child, 'close');
  return { status, output, group: child.pid!, close };
}

let stored = 0;

/** Puts events in the store as the recorder would have, a second apart, ending an hour ago. */
export function storeEvents(home: string, events: [name: string, payload: object | string][]) {
  mkdirSync(join(home, STORE), { recursive: true });
  return events.map(([name, payload], at) => {
    const { conversationId = 'c1' } = payload as { conversationId?: string };
    const path = join(home, STORE, `${++stored}-0.${name}.${conversationId}.json`);
    writeFileSync(path, typeof payload === 'string' ? payload : JSON.stringify(payload));
    const time = Date.now() / 1000 - 3600 - events.length + at;
    utimesSync(path, time, time);
    return path;
  });
}
