import { basename } from 'node:path';
import type { Replayer, ReplayRun } from '../../../model/system';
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
import { eventNamed } from '../facts/events';
import { SYSTEM_ID, type SdkFile } from '../model';
import { expectedChain, liveChain, outsiders, type Chain } from './chain';
import { dispatch, nothingDispatched } from './dispatch';
import type { Driver } from './driver';
import { candidatesFor, programsOf, type Program } from './plan';
import { fieldsOf } from './reading';
import { startProgram, type Started } from './start';
import { dryVerdict, verdictOf } from './verdict';

const NO_HOOKS = createNote(
  'warning',
  'no-hooks',
  'No SDK hook was found, so Python was not started. Name the file that defines the hooks, or the one that lists them in hooks=[...].',
);

function severalConfigs({ entry, registration }: Program): Note {
  const { line } = createPositionFinder(entry.text)(registration?.span.offset ?? 0);
  const text = `Several configs in ${basename(entry.path)} have hooks for this event, and this replay is of the one on line ${line}. For another, replay one of its hooks, as with --hook NAME.`;
  return createNote('info', 'several-agents', text);
}

/** Keeps a Python process for each program that an event has needed. */
export class SdkReplayer implements Replayer {
  private readonly programs: Program[];
  private readonly started = new Map<Program, Promise<Started>>();
  /** A process takes one event at a time. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: readonly SdkFile[],
    private readonly run: ReplayRun,
  ) {
    this.programs = programsOf(files);
  }

  replay(name: string, payload: JsonObject): Promise<Trace> {
    const trace = this.queue.then(() => this.trace(name, payload));
    this.queue = trace.catch(() => undefined);
    return trace;
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.started.values()].map(async (it) => (await it).driver.close()),
    );
  }

  private async trace(name: string, payload: JsonObject): Promise<Trace> {
    const { files, run } = this;
    const event = eventNamed(name);
    if (!event) throw new InputError(`The Python SDK has no event ${quote(name)}.`);
    const [program, ...rivals] = candidatesFor(this.programs, name, run.only);
    const { links, notes, driver } = await this.chainFor(program, name);
    const running = links.filter(({ skip }) => skip === null);
    const ran =
      driver && running.length > 0
        ? await dispatch(driver, event, payload, running, run)
        : nothingDispatched();

    const verdict = run.dryRun ? dryVerdict(running.length) : verdictOf(event, ran);
    // Whichever hook decides also ends the chain. Only a policy asks, and it comes first.
    const decider = verdict.outcome === 'ask' ? [...ran.steps.values()][0] : ran.last;
    if (decider) decider.outcome = verdict.outcome;
    const unreached = ran.last
      ? createNote(
          'info',
          'chain-ended',
          `The chain had already ended, at ${quote(ran.last.hook)}.`,
        )
      : WOULD_RUN;
    const call = event.hasTool && isJsonObject(payload.toolCall) ? payload.toolCall : null;
    const originalArgs = call && (isJsonObject(call.args) ? call.args : {});
    const { allow, modified_args: rewritten } = fieldsOf(ran.result);
    return {
      system: SYSTEM_ID,
      event: name,
      tool: typeof call?.name === 'string' ? call.name : null,
      payload,
      ...verdict,
      originalArgs,
      args: call && allow && isJsonObject(rewritten) ? rewritten : originalArgs,
      notes: [...this.rivalNotes(program, rivals), ...notes],
      steps: [...links, ...outsiders(files, name, links, run)].map(
        ({ declared, index, skip }) =>
          (!skip && ran.steps.get(index ?? -1)) || createSkippedStep(declared, [skip ?? unreached]),
      ),
    };
  }

  private async chainFor(
    program: Program | undefined,
    event: string,
  ): Promise<Chain & { driver?: Driver }> {
    if (!program) return { links: [], notes: this.programs.length === 0 ? [NO_HOOKS] : [] };
    if (this.run.dryRun) return expectedChain(program, event, this.run);
    const earlier = await this.started.get(program);
    const started = earlier?.driver.isAlive ? earlier : await this.start(program);
    const { links, notes } = liveChain(program, started, event, this.files, this.run);
    const printed =
      started === earlier ? '' : (started.prints.stdout + started.prints.stderr).trim();
    if (printed)
      notes.push(
        createNote('info', 'import-output', `Importing printed: ${truncate(printed, 2000)}`),
      );
    return { links, notes, driver: started.driver };
  }

  private start(program: Program): Promise<Started> {
    const starting = startProgram(program, this.run);
    this.started.set(program, starting);
    return starting;
  }

  private rivalNotes(program: Program | undefined, rivals: readonly Program[]): Note[] {
    const other = rivals.find(({ entry }) => entry !== program?.entry);
    if (!program) return [];
    if (!other) return rivals.length > 0 ? [severalConfigs(program)] : [];
    const [used, unused] = [program, other].map(({ entry }) =>
      formatPath(entry.path, this.run.context),
    );
    const text = `Several agents have hooks for this event, and this replay is of ${used}. For another, replay its file, as with --sdk ${unused}.`;
    return [createNote('info', 'several-agents', text)];
  }
}
