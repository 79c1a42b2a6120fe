import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Context } from '../../../model/context';
import type { DebugRun } from '../../../model/system';
import { offExit, onExit } from '../../../process/on-exit';
import { killProcessGroup, LONGEST_TIMER_MS } from '../../../process/run-process';
import { describeError, InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { LIMITS } from '../../../text/limits';
import { getAssetPath } from '../../../text/paths';
import type { Message, Output, ReceivedMessage } from './protocol';

/** How long to keep reading after Python exits. A child that it left may never close the pipe. */
const DRAIN_MS = 100;

export const TIME_LIMIT_VARIABLE = 'HOOKBENCH_SDK_TIMEOUT';
const DEFAULT_SECONDS = 30;
const MAX_SECONDS = 86_400;
const MIN_IMPORT_MS = 60_000;

/** The SDK has no timeout, so a replay sets its own in order not to hang. */
export function getHookTimeLimitMs({ env }: Context): number {
  const given = env[TIME_LIMIT_VARIABLE] || String(DEFAULT_SECONDS);
  const seconds = Number(given);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds * 1000;
  throw new InputError(
    `${TIME_LIMIT_VARIABLE} has the invalid value ${quote(given)}. Set it to a number of seconds, up to ${MAX_SECONDS}.`,
  );
}

export function getImportTimeLimitMs(context: Context): number {
  return Math.max(getHookTimeLimitMs(context), MIN_IMPORT_MS);
}

/** A Python process that runs assets/sdk/driver.py, and handles one event at a time. It must be closed. */
export class Driver {
  /** Called with what Python has printed since the message that was last received. */
  onOutput: ((stream: keyof Output, text: string) => void) | null = null;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly inbox: ReceivedMessage[] = [];
  private readonly ended: Promise<void>;
  private output: Output = { stdout: '', stderr: '' };
  private reported = { stdout: 0, stderr: 0 };
  private wake = (): void => undefined;
  private hasEnded = false;

  constructor(
    python: string,
    options: { cwd: string; env: NodeJS.ProcessEnv },
    private readonly signal: AbortSignal | undefined,
    /** A process that is debugged has no time limit. */
    readonly debug: DebugRun | null = null,
  ) {
    this.child = spawn(python, [getAssetPath('sdk', 'driver.py')], {
      cwd: options.cwd,
      env: { ...options.env, PYTHONDONTWRITEBYTECODE: '1' },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.child.stdin.on('error', () => undefined);
    this.child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => this.appendOutput('stderr', text));
    createInterface(this.child.stdout).on('line', (line) => this.handleLine(line));
    onExit(this.kill);
    signal?.addEventListener('abort', this.kill);
    this.ended = this.waitForExit().then((message) => {
      this.hasEnded = true;
      debug?.close();
      offExit(this.kill);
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

  /** Ends the process if no message arrives within `timeoutMs`. Printed output doesn't count. */
  async receive(timeoutMs: number): Promise<ReceivedMessage> {
    if (this.inbox.length === 0) {
      this.reportOutput();
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, this.debug ? LONGEST_TIMER_MS : timeoutMs);
      });
      clearTimeout(timer);
    }
    this.signal?.throwIfAborted();
    const message = this.inbox.shift();
    if (message) return message;
    await this.close();
    return { kind: 'timeout', output: this.inbox.shift()?.output ?? this.output };
  }

  close(): Promise<void> {
    this.kill();
    return this.ended;
  }

  private readonly kill = (): void => {
    if (!this.hasEnded) killProcessGroup(this.child);
  };

  private waitForExit(): Promise<Message> {
    return new Promise((resolve) => {
      this.child.on('error', (error) =>
        resolve({
          kind: 'exit',
          exitCode: null,
          description: `could not be run (${describeError(error)})`,
        }),
      );
      this.child.once('exit', (exitCode, signal) => {
        this.kill();
        const description = signal ? `was killed by ${signal}` : `exited with status ${exitCode}`;
        const finish = (): void => resolve({ kind: 'exit', exitCode, description });
        setTimeout(finish, DRAIN_MS).unref();
        this.child.once('close', finish);
      });
    });
  }

  private handleLine(line: string): void {
    const message = parseLine(line);
    if (message.kind === 'print') this.appendOutput(message.stream, message.text);
    else this.deliver(message);
  }

  private appendOutput(stream: keyof Output, text: string): void {
    this.output[stream] += text.slice(0, LIMITS.outputBytes - this.output[stream].length);
    if (this.inbox.length === 0) this.reportOutput();
  }

  /** Output that follows an unread message may belong to a hook whose start isn't known yet. */
  private reportOutput(): void {
    for (const stream of ['stdout', 'stderr'] as const) {
      if (this.output[stream].length === this.reported[stream]) continue;
      this.onOutput?.(stream, this.output[stream].slice(this.reported[stream]));
      this.reported[stream] = this.output[stream].length;
    }
  }

  private deliver(message: Message): void {
    this.inbox.push({ ...message, output: this.output });
    this.output = { stdout: '', stderr: '' };
    this.reported = { stdout: 0, stderr: 0 };
    this.wake();
  }
}

/** An interpreter's wrapper script may print before the driver starts, so not every line is a message. */
function parseLine(line: string): Message | { kind: 'print'; stream: keyof Output; text: string } {
  try {
    if (line.startsWith('{"kind": ')) return JSON.parse(line);
  } catch {
    // The process was ended in the middle of a line.
  }
  return { kind: 'print', stream: 'stdout', text: `${line}\n` };
}
