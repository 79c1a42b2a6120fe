// Sends events to the two copies, several at a time.
import { setMaxListeners } from 'node:events';
import type { HookSet } from '../../model/hook';
import type { Trace } from '../../model/trace';
import { ReplaySession } from '../../replay/session';
import { mapStrings, type JsonObject } from '../../text/json';
import { resetScratchFolder } from '../scratch';
import type { Copies } from './copies';
import type { Side } from './model';
import type { Trial } from './trials';

const SCRATCH = '$HOOKBENCH_SCRATCH';

/** The trace names the real workspace, and no temporary folder. */
export type Send = (side: Side) => Promise<Trace>;

/** It must be closed. */
export class Sender {
  /** Each worker keeps its sessions, since a system may take seconds to start its process. */
  private readonly workers: Map<HookSet, ReplaySession>[] = [];
  private readonly stop = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly copies: Copies,
    signal: AbortSignal | undefined,
  ) {
    this.signal = signal ? AbortSignal.any([signal, this.stop.signal]) : this.stop.signal;
    setMaxListeners(0, this.signal);
  }

  async forEach(
    trials: readonly Trial[],
    jobs: number,
    visit: (trial: Trial, send: Send) => Promise<void>,
  ): Promise<void> {
    const queue = trials.values();
    const work = async (index: number): Promise<void> => {
      const sessions = (this.workers[index] ??= new Map());
      for (const trial of queue) {
        this.signal.throwIfAborted();
        await visit(trial, (side) => this.send(trial, side, sessions));
      }
    };
    await Promise.all(
      trials
        .slice(0, jobs)
        .map((_, index) => work(index).catch((error: unknown) => this.stop.abort(error))),
    );
    this.signal.throwIfAborted();
  }

  async close(): Promise<void> {
    const sessions = this.workers.flatMap((worker) => [...worker.values()]);
    await Promise.all(sessions.map((session) => session.close()));
  }

  private async send(
    { pair, earlier, event }: Trial,
    side: Side,
    sessions: Map<HookSet, ReplaySession>,
  ): Promise<Trace> {
    const set = pair.sets[side];
    const session =
      sessions.get(set) ?? new ReplaySession(set, { signal: this.signal, only: pair.includes });
    sessions.set(set, session);
    const relocation = this.copies.relocations[side];
    const scratch = resetScratchFolder(session);
    for (const it of earlier)
      await session.replay({ ...it, payload: relocation.toCopy(it.payload) });
    const trace = await session.replay({ ...event, payload: relocation.toCopy(event.payload) });
    // A launch is of no use once the copy is gone.
    const steps = trace.steps.map((step) => ({ ...step, launch: undefined }));
    const plain = relocation.toReal({ ...trace, steps } as unknown as JsonObject);
    return mapStrings(plain, (text) => text.replaceAll(scratch, () => SCRATCH)) as unknown as Trace;
  }
}
