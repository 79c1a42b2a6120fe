// Runs the original command, and enforces its timeout, since a timeout in Antigravity
// blocks the tool.

import { spawn, type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Readable, Writable } from 'node:stream';
import type { ScriptResult } from './formats';
import type { Handler } from './handler';
import { getCommandLine } from './shell';

const IS_WINDOWS = process.platform === 'win32';
const MAX_OUTPUT_LENGTH = 16 * 1024 * 1024;

// Node's pipes are sockets, on which /dev/stdin and /dev/stderr can't be opened, so `cat` stands
// between them and the script. A marker with the exit status ends both outputs, since a background
// child may hold them open. If the bridge is killed, descriptor 3 closes, and that ends the script.
const WRAPPER_SCRIPT = `
  mark=$1; shift
  { read -r _ <&3 || kill -9 0; } >/dev/null 2>&1 &
  exec 3<&-
  command -p cat | {
    { "$@" 4>&-; end="$mark$?;"; printf %s "$end"; printf %s "$end" >&2; } 2>&1 >&4 | command -p cat >&2
  } 4>&1 | command -p cat`;

interface Output {
  text: string;
  /** The script's exit status, once the marker has arrived. */
  status: number | null;
}

/** Never rejects. */
export function runScript(
  handler: Handler,
  input: string,
  timeoutMs: number,
): Promise<ScriptResult> {
  return supervise(handler, input, timeoutMs).catch(({ message }: Error) => ({
    exitCode: null,
    timedOut: false,
    stdout: '',
    stderr: message,
  }));
}

function supervise(handler: Handler, input: string, timeoutMs: number): Promise<ScriptResult> {
  return new Promise((resolve) => {
    const marker = randomUUID();
    const child = startScript(handler, marker);
    const finish = (exitCode: number | null, more: Partial<ScriptResult> = {}): void => {
      clearTimeout(timer);
      release(child);
      resolve({ exitCode, timedOut: false, stdout: stdout.text, stderr: stderr.text, ...more });
    };
    const timer = setTimeout(() => {
      kill(child);
      finish(null, { timedOut: true });
    }, timeoutMs);
    const onMarker = (): void => {
      if (stdout.status !== null && stderr.status !== null) finish(stdout.status);
    };
    const stdout = collectOutput(child.stdout, marker, onMarker);
    const stderr = collectOutput(child.stderr, marker, onMarker);
    child.on('error', (error) => finish(null, { stderr: error.message }));
    child.on('close', (exitCode) => finish(IS_WINDOWS ? exitCode : null));
    // A script need not read its input.
    for (const stream of child.stdio) stream?.on('error', () => {});
    child.stdin.end(input);
  });
}

function startScript(handler: Handler, marker: string): Child {
  const [program, ...args] = getCommandLine(handler);
  const options = { cwd: handler.project, env: handler.env };
  if (IS_WINDOWS) {
    const windowsVerbatimArguments = program === 'cmd.exe';
    return spawn(program, args, { ...options, windowsHide: true, windowsVerbatimArguments });
  }

  return spawn('/bin/sh', ['-c', WRAPPER_SCRIPT, 'sh', marker, program, ...args], {
    ...options,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
}

function collectOutput(stream: Readable, marker: string, onEnd: () => void): Output {
  const output: Output = { text: '', status: null };
  const ending = new RegExp(`${marker}(\\d+);`);
  let [tail, length] = ['', 0];
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    if (output.status !== null) return;
    if (length < MAX_OUTPUT_LENGTH) output.text += chunk;
    const found = ending.exec(tail + chunk);
    if (found) {
      output.text = output.text.slice(0, length - tail.length + found.index);
      output.status = Number(found[1]);
      onEnd();
    }
    length += chunk.length;
    tail = (tail + chunk).slice(-2 * marker.length);
  });
  return output;
}

function kill({ pid }: Child): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has already exited.
  }
}

/** Lets the bridge exit, and leaves alone what the script started in the background. */
function release(child: Child): void {
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  // A line on descriptor 3 tells the wrapper that the bridge was not killed.
  const control = child.stdio[3] as Writable | undefined;
  if (control?.writable) control.end('\n', () => control.destroy());
  child.unref();
}
