import type { HandlerRef, HookSet } from '../../model/hook';
import type { ProbedHandler, ProbeRun } from '../../model/probe';
import type { HookSystem } from '../../model/system';
import type { ToolInfo } from '../../model/event';
import { createSampleEvent, planEvent, type ReplaySession } from '../../replay/session';
import { getSystem } from '../../systems/registry';
import type { JsonObject } from '../../text/json';
import { readHandlerSource } from '../handler-source';
import { resetScratchFolder } from '../scratch';

/** A matcher that selects more tools than this is probed with only some of them. */
const MAX_TOOLS = 12;
const MAX_GUESSED_TOOLS = 3;

/** Sends samples to one handler, through a session that runs no other handler. */
export class ProbeRunner implements ProbedHandler {
  readonly system: HookSystem;
  readonly runs: ProbeRun[] = [];
  /** The runs that `repeat` made. A hook's reply may be invalid only on a later try. */
  readonly repeatedRuns: ProbeRun[] = [];
  /** How many of the tools that its matcher selects got no sample. */
  omittedTools = 0;

  constructor(
    readonly ref: HandlerRef,
    private readonly set: HookSet,
    private readonly session: ReplaySession,
  ) {
    this.system = getSystem(ref.file.system);
  }

  get hasRun(): boolean {
    return this.runs.some(({ step }) => step);
  }

  /** Fills `runs`. */
  async sendAllSamples(): Promise<void> {
    for (const tool of this.selectTools()) {
      this.runs.push(...(await this.sendSamples(tool)));
      // Each further sample would cost the whole timeout again.
      if (this.runs.at(-1)?.step?.status === 'timeout') break;
    }
  }

  private async sendSamples(tool: ToolInfo | null): Promise<ProbeRun[]> {
    const { system, ref, set } = this;
    const folder = resetScratchFolder(this.session);
    const sample = createSampleEvent(system, ref.handler.event, tool?.name ?? null, set.context);
    const runs = system.probeSupport.sendVariants?.(sample, folder, (payload, variant) =>
      this.send(payload, tool, variant),
    );
    return runs ?? [await this.send(sample.payload, tool)];
  }

  async repeat({ trace, tool }: ProbeRun, times: number): Promise<ProbeRun | null> {
    const payload = this.system.probeSupport.repeat?.(trace.payload, times);
    if (!payload) return null;
    const run = await this.send(payload, tool);
    this.repeatedRuns.push(run);
    return run;
  }

  resend({ tool, variant }: ProbeRun, payload: JsonObject): Promise<ProbeRun> {
    return this.send(payload, tool, variant);
  }

  readSource(): string {
    return readHandlerSource(this.ref, this.set.context);
  }

  private async send(
    payload: JsonObject,
    tool: ToolInfo | null,
    variant: string | null = null,
  ): Promise<ProbeRun> {
    const event = { system: this.system.id, name: this.ref.handler.event, payload };
    const trace = await this.session.replay(event);
    return { tool, variant, trace, step: trace.steps.find(({ status }) => status !== 'skipped') };
  }

  /** Returns `[null]` for an event that has no tool. */
  private selectTools(): (ToolInfo | null)[] {
    const { system, set } = this;
    const { file, hook, handler } = this.ref;
    if (!system.events.find(({ name }) => name === handler.event)?.hasTool) return [null];
    const alone = { ...set, files: [{ ...file, hooks: [{ ...hook, handlers: [handler] }] }] };
    const isSelected = ({ name }: ToolInfo): boolean =>
      planEvent(alone, system.id, handler.event, name).length > 0;

    const known = system.getTools(set.context).filter(isSelected);
    if (known.length > MAX_TOOLS) {
      const typical = pickTypicalTools(known);
      this.omittedTools = known.length - typical.length;
      return typical;
    }
    const guessed = system.probeSupport.guessToolNames?.(handler.matcher ?? '') ?? [];
    const unknown = guessed.map(createUnknownTool).filter(isSelected);
    return [...known, ...unknown.slice(0, MAX_GUESSED_TOOLS)];
  }
}

/** Every tool that was renamed, and the first two others. */
function pickTypicalTools(tools: ToolInfo[]): ToolInfo[] {
  const withArgs = tools.filter(({ args }) => args !== null);
  const others = (withArgs.length > 0 ? withArgs : tools).filter(({ aliases }) => !aliases.length);
  return tools.filter((tool) => tool.aliases.length > 0 || others.slice(0, 2).includes(tool));
}

function createUnknownTool(name: string): ToolInfo {
  return { name, summary: '', args: null, aliases: [], isCurrent: true };
}
