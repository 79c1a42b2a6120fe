import { basename } from 'node:path';
import type { Replayer, ReplayRuntime } from '../../../model/system';
import {
  createNote,
  createSkippedStep,
  WOULD_RUN,
  type Note,
  type Trace,
} from '../../../model/trace';
import { InputError } from '../../../text/errors';
import { quote, truncate } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { formatPath } from '../../../text/paths';
import { createPositionFinder } from '../../../text/span';
import { findEvent } from '../facts/events';
import { SYSTEM_ID, type SdkFile } from '../model';
import {
  buildLiveChain,
  buildParsedChain,
  describeDisabledTool,
  findUnlistedHandlers,
  type Chain,
} from './chain';
import { createEmptyResult, dispatch } from './dispatch';
import type { Driver } from './driver';
import { getResultFields } from './hook-result';
import { findCandidates, findPrograms, type Program } from './plan';
import { startProgram, type RunningProgram } from './start';
import { createDryRunVerdict, decideVerdict } from './verdict';

const NO_HOOKS = createNote(
  'warning',
  'no-hooks',
  'No SDK hook was found, so Python was not started. Name the file that defines the hooks, or the one that lists them in hooks=[...].',
);

function describeSeveralConfigs({ entry, registration }: Program): Note {
  const { line } = createPositionFinder(entry.text)(registration?.span.offset ?? 0);
  const text = `Several configs in ${basename(entry.path)} have hooks for this event. This replay uses the one on line ${line}. To replay another, choose one of its hooks with --hook NAME.`;
  return createNote('info', 'several-agents', text);
}

/** Keeps a Python process for each program that an event has needed. */
export class SdkReplayer implements Replayer {
  private readonly programs: Program[];
  private readonly started = new Map<Program, Promise<RunningProgram>>();
  /** A process takes one event at a time. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: readonly SdkFile[],
    private readonly run: ReplayRuntime,
  ) {
    this.programs = findPrograms(files);
  }

  replay(name: string, payload: JsonObject): Promise<Trace> {
    const trace = this.queue.then(() => this.replayNow(name, payload));
    this.queue = trace.catch(() => undefined);
    return trace;
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.started.values()].map(async (it) => (await it).driver.close()),
    );
  }

  private async replayNow(name: string, payload: JsonObject): Promise<Trace> {
    const { files, run } = this;
    const event = findEvent(name);
    if (!event) throw new InputError(`The Python SDK has no event ${quote(name)}.`);
    const [program, ...alternatives] = findCandidates(this.programs, name, run.only);
    const { entries, notes, driver } = await this.buildChain(program, name, payload);
    const running = entries.filter(({ skipReason }) => skipReason === null);
    const dispatched =
      driver && running.length > 0
        ? await dispatch(driver, event, payload, running, run)
        : createEmptyResult();

    const call = event.hasTool && isJsonObject(payload.toolCall) ? payload.toolCall : null;
    const verdict = run.dryRun
      ? createDryRunVerdict(running.length)
      : decideVerdict(event, dispatched, call);
    if (dispatched.last) dispatched.last.outcome = verdict.outcome;
    const notRunNote = dispatched.last
      ? createNote(
          'info',
          'chain-ended',
          `Not run, because ${quote(dispatched.last.hook)} ended the chain.`,
        )
      : WOULD_RUN;
    const originalArgs = call && (isJsonObject(call.args) ? call.args : {});
    const { allow, modified_args: rewritten } = getResultFields(dispatched.result);
    return {
      system: SYSTEM_ID,
      event: name,
      tool: typeof call?.name === 'string' ? call.name : null,
      payload,
      ...verdict,
      originalArgs,
      args: call && allow && isJsonObject(rewritten) ? rewritten : originalArgs,
      notes: [...this.describeOtherAgents(program, alternatives), ...notes],
      steps: [...entries, ...findUnlistedHandlers(files, name, entries, run)].map(
        ({ ref, index, skipReason }) =>
          (!skipReason && dispatched.steps.get(index ?? -1)) ||
          createSkippedStep(ref, [skipReason ?? notRunNote]),
      ),
    };
  }

  private async buildChain(
    program: Program | undefined,
    event: string,
    payload: JsonObject,
  ): Promise<Chain & { driver?: Driver }> {
    if (!program) return { entries: [], notes: this.programs.length === 0 ? [NO_HOOKS] : [] };
    if (this.run.dryRun) return buildParsedChain(program, event, this.run);
    const earlier = await this.started.get(program);
    const started = earlier?.driver.isAlive ? earlier : await this.start(program);
    const { entries, notes } = buildLiveChain(program, started, event, this.files, this.run);
    notes.push(...describeDisabledTool(started, payload.toolCall));
    const printed =
      started === earlier ? '' : (started.output.stdout + started.output.stderr).trim();
    if (printed)
      notes.push(
        createNote('info', 'import-output', `Importing printed: ${truncate(printed, 2000)}`),
      );
    return { entries, notes, driver: started.driver };
  }

  private start(program: Program): Promise<RunningProgram> {
    const starting = startProgram(program, this.run);
    this.started.set(program, starting);
    return starting;
  }

  private describeOtherAgents(
    program: Program | undefined,
    alternatives: readonly Program[],
  ): Note[] {
    const other = alternatives.find(({ entry }) => entry !== program?.entry);
    if (!program) return [];
    if (!other) return alternatives.length > 0 ? [describeSeveralConfigs(program)] : [];
    const [used, unused] = [program, other].map(({ entry }) =>
      formatPath(entry.path, this.run.context),
    );
    const text = `Several agents have hooks for this event. This replay uses ${used}. To replay another, choose its file, as in --sdk ${unused}.`;
    return [createNote('info', 'several-agents', text)];
  }
}
