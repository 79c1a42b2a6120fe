// Replays events through a hook set, and looks up the events of every system for the fronts.
import type { Context } from '../model/context';
import type { HandlerRef, HookSet } from '../model/hook';
import type { EventInfo, HookSystem, Replayer, ReplayOptions } from '../model/system';
import type { HookEvent, Trace } from '../model/trace';
import { ProcessRunner } from '../process/runner';
import { getSystem, SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { didYouMean, formatList, quote } from '../text/format';
import type { JsonObject } from '../text/json';
import { describeSkipped } from './coverage-notes';

/** A series of replays that share one scratch folder. It must be closed. */
export class ReplaySession {
  private readonly runner = new ProcessRunner();
  private readonly replayers = new Map<string, Replayer>();

  constructor(
    private readonly set: HookSet,
    private readonly options: ReplayOptions = {},
  ) {}

  get scratch(): string {
    return this.runner.scratch;
  }

  async replay({ system, name, payload }: HookEvent): Promise<Trace> {
    this.options.signal?.throwIfAborted();
    const trace = await this.getReplayer(system).replay(name, payload);
    return { ...trace, notes: [...trace.notes, ...describeSkipped(this.set, trace)] };
  }

  async close(): Promise<void> {
    await Promise.all([...this.replayers.values()].map((replayer) => replayer.close?.()));
    this.runner.close();
  }

  private getReplayer(id: string): Replayer {
    const run = { ...this.options, context: this.set.context, runner: this.runner };
    const files = this.set.files.filter(({ system }) => system === id);
    const replayer = this.replayers.get(id) ?? getSystem(id).startReplay(files, run);
    this.replayers.set(id, replayer);
    return replayer;
  }
}

export async function replayEvent(
  set: HookSet,
  event: HookEvent,
  options: ReplayOptions = {},
): Promise<Trace> {
  const session = new ReplaySession(set, options);
  try {
    return await session.replay(event);
  } finally {
    await session.close();
  }
}

/** The handlers that an event would run, in order. A null tool stands for any. */
export function planEvent(
  set: HookSet,
  system: string,
  event: string,
  tool: string | null,
): HandlerRef[] {
  const files = set.files.filter((file) => file.system === system);
  return getSystem(system).plan(files, event, tool);
}

/** The systems to offer: those that are always shown, and those that the user has files of. */
export function getSystemsInUse({ files }: HookSet): HookSystem[] {
  return SYSTEMS.filter(
    (system) => system.isAlwaysShown || files.some((file) => file.system === system.id),
  );
}

/** Finds an event by name. An exact spelling wins over another letter case, then the earlier system. */
export function findEvent(
  name: string,
  systems: readonly HookSystem[] = SYSTEMS,
): { system: HookSystem; event: EventInfo } {
  const all = systems.flatMap((system) => system.events.map((event) => ({ system, event })));
  const found =
    all.find(({ event }) => event.name === name) ??
    all.find(({ event }) => event.name.toLowerCase() === name.toLowerCase());
  if (found) return found;
  const names = all.map(({ event }) => event.name);
  const [first, second] = systems;
  // The events of every system would not fit on a line, so only the first system's are listed.
  const listed = formatList(first?.events.map((event) => event.name) ?? [], 'and');
  const [problem, subject] = second
    ? ['There is no event', `The events of ${first?.title}`]
    : [`${first?.title} has no event`, 'The events'];
  const help = didYouMean(name, names) || ` ${subject} are ${listed}.`;
  throw new InputError(`${problem} ${quote(name)}.${help}`);
}

export function createSampleEvent(
  system: HookSystem,
  name: string,
  tool: string | null,
  context: Context,
): HookEvent {
  return { system: system.id, name, payload: system.createSample(name, tool, context) };
}

/** The events that a payload can be: none, one, or several if its shape is ambiguous. */
export function identifyEvents(payload: JsonObject): HookEvent[] {
  return SYSTEMS.flatMap((system) =>
    system.identify(payload).map((name) => ({ system: system.id, name, payload })),
  );
}
