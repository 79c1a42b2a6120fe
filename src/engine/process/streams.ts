import { execFileSync, type ChildProcess, type StdioOptions } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';

export interface ParentEnds {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
}

/** The three standard streams of one process. */
export interface Streams {
  stdio: StdioOptions;
  attach(child: ChildProcess): ParentEnds;
  /** `isReusable` is false when a leftover process may still write to them. */
  release(isReusable: boolean): void;
}

export const nodeStreams: Streams = {
  stdio: 'pipe',
  attach: (child) => child as ParentEnds,
  release: () => undefined,
};

// An agent gives its hooks real pipes. Node's "pipes" are sockets, and on Linux a socket can't be
// opened by name: `cat /dev/stdin` and `echo >/dev/stderr` would fail here, yet work under the agent.

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const WAKE_READERS_MS = 10;

export class NamedPipes {
  private readonly idle: string[] = [];
  private created = 0;

  constructor(private readonly folder: string) {}

  take(): Streams {
    const base = this.idle.pop() ?? this.create();
    const input = openPipe(`${base}.in`);
    const output = openPipe(`${base}.out`);
    const errors = openPipe(`${base}.err`);
    const unclosed = [input, output, errors].flatMap(({ reader, writer }) => [reader, writer]);
    let waker: NodeJS.Timeout | undefined;
    return {
      stdio: [input.reader, output.writer, errors.writer],
      attach: () => {
        unclosed.length = 0;
        [input.reader, output.writer, errors.writer].forEach((fd) => closeSync(fd));
        // Opening /dev/stdin on a named pipe waits for a writer, and ours may have finished.
        waker = setInterval(() => touch(`${base}.in`), WAKE_READERS_MS);
        return {
          stdin: new Socket({ fd: input.writer, readable: false }),
          stdout: new Socket({ fd: output.reader, writable: false }),
          stderr: new Socket({ fd: errors.reader, writable: false }),
        };
      },
      release: (isReusable) => {
        clearInterval(waker);
        unclosed.forEach((fd) => closeSync(fd));
        if (isReusable && !touch(`${base}.in`)) this.idle.push(base);
      },
    };
  }

  private create(): string {
    const base = join(this.folder, `pipe-${this.created++}`);
    execFileSync('/bin/sh', ['-c', 'command -p mkfifo "$0.in" "$0.out" "$0.err"', base]);
    return base;
  }
}

/** `spawn` makes the ends that it hands to the child blocking again. */
function openPipe(path: string): { reader: number; writer: number } {
  const reader = openSync(path, O_RDONLY | O_NONBLOCK);
  return { reader, writer: openSync(path, O_WRONLY | O_NONBLOCK) };
}

/** Opens the pipe for writing and closes it at once. False when nobody has it open to read. */
function touch(path: string): boolean {
  try {
    closeSync(openSync(path, O_WRONLY | O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}
