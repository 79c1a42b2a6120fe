import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import type { Readable } from 'node:stream';
import { describeError } from '../text/errors';
import { LIMITS } from '../text/limits';
import { getWindowsKillInvocation, type Invocation } from './invocation';
import { offExit, onExit } from './on-exit';
import type { Streams } from './streams';

export interface ProcessRequest {
  invocation: Invocation;
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  onOutput?: (stream: 'stdout' | 'stderr', chunk: Buffer) => void;
}

export interface Output {
  bytes: Buffer;
  isTruncated: boolean;
}

export interface ProcessResult {
  /** Why it could not be started at all. */
  startError: string | null;
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  timedOut: boolean;
  /** How long a child of the process kept its output open after the process itself had ended. */
  heldOpenMs: number;
  stdout: Output;
  stderr: Output;
  durationMs: number;
}

export const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** Time to read what was written before a kill. A child outside the group may never close it. */
const DRAIN_MS = 50;
const NO_OUTPUT: Output = { bytes: Buffer.alloc(0), isTruncated: false };

/** Like an agent, waits for the process and for the end of its output, whoever holds that open. */
export async function runProcess(
  request: ProcessRequest,
  streams: Streams,
): Promise<ProcessResult> {
  const { invocation, cwd, env, signal } = request;
  const { file, args, ...options } = invocation;
  const startedAt = performance.now();
  let isReusable = false;
  try {
    signal?.throwIfAborted();
    const child = spawn(file, args, {
      ...options,
      cwd,
      env,
      stdio: streams.stdio,
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    if (child.pid === undefined) throw await new Promise((fail) => child.once('error', fail));
    const result = await supervise(child, request, streams);
    signal?.throwIfAborted();
    isReusable = !result.timedOut;
    return { ...result, startError: null, durationMs: performance.now() - startedAt };
  } catch (error) {
    signal?.throwIfAborted();
    return {
      startError: describeError(error),
      exitCode: null,
      signal: null,
      timedOut: false,
      heldOpenMs: 0,
      stdout: NO_OUTPUT,
      stderr: NO_OUTPUT,
      durationMs: performance.now() - startedAt,
    };
  } finally {
    streams.release(isReusable);
  }
}

async function supervise(
  child: ChildProcess,
  { input, timeoutMs, signal, onOutput }: ProcessRequest,
  streams: Streams,
): Promise<Omit<ProcessResult, 'startError' | 'durationMs'>> {
  const ends = streams.attach(child);
  // A hook is free to ignore its input, which breaks the pipe.
  ends.stdin.on('error', () => undefined).write(input, () => ends.stdin.destroy());
  for (const name of ['stdout', 'stderr'] as const)
    ends[name].on('data', (chunk: Buffer) => onOutput?.(name, chunk));

  let timedOut = false;
  let drainTimer: NodeJS.Timeout | undefined;
  const kill = (): void => {
    killProcessGroup(child);
    drainTimer ??= setTimeout(
      () => [ends.stdout, ends.stderr].map((end) => end.destroy()),
      DRAIN_MS,
    );
  };
  const timeOut = (): void => {
    timedOut = true;
    kill();
  };
  const timer = setTimeout(timeOut, Math.min(timeoutMs, LONGEST_TIMER_MS));
  if (signal) setMaxListeners(0, signal);
  signal?.addEventListener('abort', kill);
  onExit(kill);

  const [exitedAt, stdout, stderr] = await Promise.all([
    new Promise<number>((resolve) => child.once('exit', () => resolve(performance.now()))),
    collect(ends.stdout),
    collect(ends.stderr),
  ]);
  clearTimeout(timer);
  clearTimeout(drainTimer);
  signal?.removeEventListener('abort', kill);
  offExit(kill);
  ends.stdin.destroy();
  const heldOpenMs = performance.now() - exitedAt;
  return {
    exitCode: child.exitCode,
    signal: child.signalCode,
    timedOut,
    heldOpenMs,
    stdout,
    stderr,
  };
}

/** Reads to the end, so that a flood doesn't block the process, and keeps only the start. */
function collect(stream: Readable): Promise<Output> {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < LIMITS.outputBytes) chunks.push(chunk);
    size += chunk.length;
  });
  return new Promise((resolve) => {
    const finish = (): void =>
      resolve({
        bytes: Buffer.concat(chunks, Math.min(size, LIMITS.outputBytes)),
        isTruncated: size > LIMITS.outputBytes,
      });
    stream.once('error', finish).once('close', finish);
  });
}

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
