import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { killProcessGroup } from '../../../process/run-process';
import { describeError } from '../../../text/errors';
import { LIMITS } from '../../../text/limits';
import { getAssetPath } from '../../../text/paths';
import type { Message, Prints, Received } from './messages';

/** Time to read a process's last words. A child that it left may never close the pipe. */
const DRAIN_MS = 100;

/** One Python process, which serves event after event. It must be closed. */
export class Driver {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly inbox: Received[] = [];
  private readonly ended: Promise<void>;
  private prints: Prints = { stdout: '', stderr: '' };
  private wake = (): void => undefined;
  private hasEnded = false;

  constructor(
    python: string,
    options: { cwd: string; env: NodeJS.ProcessEnv },
    private readonly signal: AbortSignal | undefined,
  ) {
    this.child = spawn(python, [getAssetPath('sdk', 'driver.py')], {
      cwd: options.cwd,
      env: { ...options.env, PYTHONDONTWRITEBYTECODE: '1' },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.child.stdin.on('error', () => undefined);
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => this.keep('stderr', text));
    createInterface(this.child.stdout).on('line', (line) => this.hear(line));
    process.on('exit', this.kill);
    signal?.addEventListener('abort', this.kill);
    this.ended = this.endOfProcess().then((message) => {
      this.hasEnded = true;
      process.off('exit', this.kill);
      signal?.removeEventListener('abort', this.kill);
      [this.child.stdin, this.child.stdout, this.child.stderr].forEach((end) => end.destroy());
      this.deliver(message);
    });
  }

  get isAlive(): boolean {
    return !this.hasEnded;
  }

  send(request: object): void {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
  }

  /** Silence for `timeoutMs` ends the process. Prints don't break a silence. */
  async receive(timeoutMs: number): Promise<Received> {
    if (this.inbox.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
    }
    this.signal?.throwIfAborted();
    const message = this.inbox.shift();
    if (message) return message;
    await this.close();
    return { kind: 'timeout', prints: this.inbox.shift()?.prints ?? this.prints };
  }

  close(): Promise<void> {
    this.kill();
    return this.ended;
  }

  private readonly kill = (): void => {
    if (!this.hasEnded) killProcessGroup(this.child);
  };

  private endOfProcess(): Promise<Message> {
    return new Promise((resolve) => {
      this.child.on('error', (error) =>
        resolve({
          kind: 'exit',
          exitCode: null,
          how: `could not be run (${describeError(error)})`,
        }),
      );
      this.child.once('exit', (exitCode, signal) => {
        this.kill();
        const how = signal ? `died of ${signal}` : `exited with status ${exitCode}`;
        const finish = (): void => resolve({ kind: 'exit', exitCode, how });
        setTimeout(finish, DRAIN_MS).unref();
        this.child.once('close', finish);
      });
    });
  }

  private hear(line: string): void {
    const message = parseLine(line);
    if (message.kind === 'print') this.keep(message.stream, message.text);
    else this.deliver(message);
  }

  private keep(stream: keyof Prints, text: string): void {
    this.prints[stream] += text.slice(0, LIMITS.outputBytes - this.prints[stream].length);
  }

  private deliver(message: Message): void {
    this.inbox.push({ ...message, prints: this.prints });
    this.prints = { stdout: '', stderr: '' };
    this.wake();
  }
}

/** An interpreter's wrapper script may print before the driver takes the pipe over. */
function parseLine(line: string): Message | { kind: 'print'; stream: keyof Prints; text: string } {
  try {
    if (line.startsWith('{"kind": ')) return JSON.parse(line);
  } catch {
    // The process was ended in the middle of a line.
  }
  return { kind: 'print', stream: 'stdout', text: `${line}\n` };
}
