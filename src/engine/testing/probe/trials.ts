import type { Context } from '../../model/context';
import type { HandlerRef } from '../../model/hook';
import type { ProbeSupport, ToolInfo } from '../../model/system';
import type { Step, Trace } from '../../model/trace';
import { createSampleEvent, type ReplaySession } from '../../replay/session';
import { getSystem } from '../../systems/registry';
import type { JsonObject } from '../../text/json';
import { freshScratch } from '../scratch';

/** One run of one handler. */
export interface Trial {
  tool: ToolInfo | null;
  /** Whether the sample was made to look like something that a guard refuses. */
  isDecoy: boolean;
  trace: Trace;
  /** Undefined if the handler never started. */
  step: Step | undefined;
}

/** Sends samples to one handler, through a session that runs no other. */
export class Bench {
  readonly rehearsal: ProbeSupport;
  /** What `repeat` has sent. A gate may give a faulty reply only when it gives way. */
  readonly repeats: Trial[] = [];

  constructor(
    readonly declared: HandlerRef,
    readonly context: Context,
    private readonly session: ReplaySession,
  ) {
    this.rehearsal = getSystem(declared.file.system).probeSupport ?? {};
  }

  /** The trials of a tool: its sample, and then its decoy if it has one. */
  async try(tool: ToolInfo | null): Promise<Trial[]> {
    const { file, handler } = this.declared;
    const folder = freshScratch(this.session);
    const bare = createSampleEvent(
      getSystem(file.system),
      handler.event,
      tool?.name ?? null,
      this.context,
    );
    const sample = {
      ...bare,
      payload: this.rehearsal.stage?.(bare.payload, folder) ?? bare.payload,
    };
    const [form = sample.payload, ...others] = this.rehearsal.withRealFile?.(sample, folder) ?? [];

    const trial = await this.fairest(await this.send(form, tool), others);
    const decoy = trial.step?.status === 'ok' && this.rehearsal.decoy?.(sample);
    if (!decoy) return [trial];
    const provoked = { ...(await this.send(decoy, tool)), isDecoy: true };
    // The decoy's file doesn't exist, so a crash on it proves nothing. Exit 2 is meant as a refusal.
    const isUnfair = provoked.step?.status === 'failed' && !triesToRefuse(provoked.step);
    return isUnfair ? [trial] : [trial, provoked];
  }

  /** Sends a trial's event again, as the host would later in the turn; null if it wouldn't. */
  async repeat({ trace, tool }: Trial, times: number): Promise<Trial | null> {
    const payload = this.rehearsal.repeat?.(trace.payload, times);
    if (!payload) return null;
    const trial = await this.send(payload, tool);
    this.repeats.push(trial);
    return trial;
  }

  private async fairest(first: Trial, otherForms: JsonObject[]): Promise<Trial> {
    if (first.step?.status !== 'failed') return first;
    for (const payload of otherForms) {
      const trial = await this.send(payload, first.tool);
      if (trial.step?.status !== 'failed') return trial;
    }
    return first;
  }

  private async send(payload: JsonObject, tool: ToolInfo | null): Promise<Trial> {
    const { file, handler } = this.declared;
    const trace = await this.session.replay({ system: file.system, name: handler.event, payload });
    const step = trace.steps.find(({ status }) => status !== 'skipped');
    return { tool, isDecoy: false, trace, step };
  }
}

function triesToRefuse({ notes, stderr }: Step): boolean {
  return notes.some(({ code }) => code === 'exit-2') && !/no such file/i.test(stderr ?? '');
}
