import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describeError, InputError } from '../text/errors';
import { offExit, onExit } from './on-exit';
import { runProcess, type ProcessRequest, type ProcessResult } from './run-process';
import { NamedPipes, nodeStreams } from './streams';

/** Runs the processes of one replay, and owns their temporary files. */
export class ProcessRunner {
  private created: { folder: string; scratch: string; pipes: NamedPipes } | null = null;
  private pathCount = 0;
  private turn = Promise.resolve();

  /** The folder that hooks know as HOOKBENCH_SCRATCH. It lasts until `close`. */
  get scratch(): string {
    return this.getFiles().scratch;
  }

  /** A new path for a temporary file that hooks don't see. */
  createPath(name: string): string {
    return join(this.getFiles().folder, `${name}-${this.pathCount++}`);
  }

  async run(request: ProcessRequest): Promise<ProcessResult> {
    // Starting a process blocks, so many starts in one turn would use up the first ones' timeouts.
    await (this.turn = this.turn.then(() => setImmediate()));
    request.signal?.throwIfAborted();
    const streams = process.platform === 'linux' ? this.getFiles().pipes.take() : nodeStreams;
    return runProcess(request, streams);
  }

  readonly close = (): void => {
    if (this.created === null) return;
    offExit(this.close);
    try {
      rmSync(this.created.folder, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // A hook's background child may still be writing there. The system clears its own folder.
    }
    this.created = null;
  };

  private getFiles(): NonNullable<ProcessRunner['created']> {
    if (this.created === null) {
      const folder = createTemporaryFolder();
      this.created = { folder, scratch: join(folder, 'scratch'), pipes: new NamedPipes(folder) };
      mkdirSync(this.created.scratch);
      onExit(this.close);
    }
    return this.created;
  }
}

export function createTemporaryFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'hookbench-'));
  } catch (error) {
    throw new InputError(
      `No hook was run: the folder for temporary files, ${tmpdir()}, can't be used: ${describeError(error)}.`,
    );
  }
}
