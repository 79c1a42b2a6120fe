// Compares a conversation's replay with what happened at the time, and totals the results.
import { isSameEvent, type EventId, type SourcedEvent } from '../../../../model/event';
import { getHooks, type Hook, type HookSet } from '../../../../model/hook';
import {
  createNote,
  WOULD_RUN,
  type Outcome,
  type Step,
  type Trace,
} from '../../../../model/trace';
import { summarizeEvent, toOneLine } from '../../../../replay/event-summary';
import { OutcomeCounter } from '../../../../replay/outcome-counter';
import { PRE_TOOL_USE } from './events';

/** How the replay's result for a call differs from what happened at the time. */
export type Change = 'now-stopped' | 'now-let-through' | 'incomplete';

/** One replayed event, small enough to keep for a whole conversation. */
export interface SummaryRow {
  /** Its position among the replays, from 0. */
  index: number;
  event: string;
  tool: string | null;
  detail: string;
  outcome: Outcome | null;
  /** The replay's reason or, for a call that is now let through, Antigravity's at the time. */
  reason: string | null;
  change: Change | null;
  isInferred: boolean;
}

interface HandlerRuns {
  hook: string;
  file: string;
  event: string;
  command: string;
  /** In a dry run, the most that it would run. */
  runs: number;
}

export interface HookTime {
  hook: string;
  runs: number;
  totalMs: number;
  slowestMs: number;
}

/** `replay --json` prints this whole, so its field names, and those of its parts, are fixed. */
export interface ConversationSummary {
  /** The events that were asked for. */
  events: string[];
  replayed: number;
  isDryRun: boolean;
  outcomes: Partial<Record<Outcome, number>>;
  nowStopped: SummaryRow[];
  nowLetThrough: SummaryRow[];
  /** The first of the calls whose arguments the transcript truncated. They never count as different. */
  incomplete: SummaryRow[];
  incompleteCount: number;
  /** Calls whose original verdict is unknown, or may have come from a hook that was not replayed. */
  uncompared: number;
  /** Active hooks that handle these events, but that no event matched. */
  neverFired: string[];
  /** Active hooks that only have handlers for other events. */
  notReplayed: string[];
  /** Hooks that can't fire, since their file doesn't load. */
  dropped: string[];
  /** Slowest first. */
  hookTimes: HookTime[];
  handlers: HandlerRuns[];
}

const MAX_INCOMPLETE_ROWS = 50;
const BLOCKING_OUTCOMES: readonly (Outcome | null)[] = [
  'deny',
  'blocked',
  'deny_unless_prior_grant',
];
const REBUILT = createNote(
  'info',
  'rebuilt',
  "Rebuilt from the conversation's transcript, with this workspace's roots.",
);
const INCOMPLETE = createNote(
  'warning',
  'incomplete',
  'This call is incomplete: the transcript truncated its arguments. A hook may decide differently on the real call.',
);

/** The trace, with notes on how far its payload can be trusted. */
export function addSourceNotes(
  trace: Trace,
  { rebuilt, incomplete }: Pick<SourcedEvent, 'rebuilt' | 'incomplete'>,
): Trace {
  if (!rebuilt && !incomplete) return trace;
  const notes = [...(rebuilt ? [REBUILT] : []), ...(incomplete ? [INCOMPLETE] : [])];
  return { ...trace, notes: [...notes, ...trace.notes] };
}

/** Summarizes a conversation's traces as they arrive, without keeping them. */
export class Summarizer {
  private readonly outcomes = new OutcomeCounter();
  private readonly changed: SummaryRow[] = [];
  private readonly handlers = new Map<string, HandlerRuns>();
  private readonly times = new Map<string, HookTime>();
  /** The event names by system, as replayed: after translation, for another system's hooks. */
  private readonly replayedEvents = new Map<string, Set<string>>();
  private uncompared = 0;
  private incompleteCount = 0;

  constructor(
    private readonly set: HookSet,
    private readonly events: readonly EventId[],
    private readonly isChosen: (hook: Hook) => boolean = () => true,
  ) {}

  add(source: SourcedEvent, trace: Trace): SummaryRow {
    const found = getChange(source, trace.outcome);
    const isUncertain = found === 'now-let-through' && this.skipsAnyHook(trace);
    const change = isUncertain ? null : found;
    const reason = change === 'now-let-through' ? source.verdict?.message : trace.reason;
    const row: SummaryRow = {
      index: this.outcomes.total,
      event: source.event.name,
      ...summarizeEvent(source.event, this.set.context),
      outcome: trace.outcome,
      reason: reason ? toOneLine(reason) : null,
      change,
      isInferred: change === 'now-let-through' && !!source.verdict?.isInferred,
    };
    const names = this.replayedEvents.get(trace.system) ?? new Set();
    this.replayedEvents.set(trace.system, names.add(trace.event));
    if (change === 'incomplete') this.incompleteCount++;
    const isKept = change !== 'incomplete' || this.incompleteCount <= MAX_INCOMPLETE_ROWS;
    if (change && isKept) this.changed.push(row);
    if (source.event.name === PRE_TOOL_USE && (isUncertain || !source.verdict) && !change)
      this.uncompared++;
    this.outcomes.add(trace.outcome);
    for (const step of trace.steps) {
      if (step.status !== 'skipped' || step.notes.includes(WOULD_RUN))
        this.countRun(step, trace.event);
    }
    return row;
  }

  getSummary(): ConversationSummary {
    const handlers = [...this.handlers.values()];
    const getRows = (wanted: Change): SummaryRow[] =>
      this.changed.filter(({ change }) => change === wanted);
    const hooks = getHooks(this.set.files).filter(
      (hook) => this.replayedEvents.has(hook.system) && !hook.isRecorder && this.isChosen(hook),
    );
    const unused = hooks
      // A custom agent's hooks are left out on purpose, which the replay's notes say.
      .filter(({ state, scope }) => state === 'active' && scope !== 'agent')
      .filter(
        ({ name, file }) => !handlers.some((used) => used.hook === name && used.file === file),
      );
    const couldFire = ({ system, handlers }: Hook): boolean =>
      handlers.some(
        ({ event: name }) =>
          this.events.some((event) => isSameEvent(event, { system, name })) ||
          this.replayedEvents.get(system)?.has(name),
      );
    return {
      events: this.events.map(({ name }) => name),
      replayed: this.outcomes.total,
      isDryRun: this.outcomes.isDryRun,
      outcomes: this.outcomes.getCounts(),
      nowStopped: getRows('now-stopped'),
      nowLetThrough: getRows('now-let-through'),
      incomplete: getRows('incomplete'),
      incompleteCount: this.incompleteCount,
      uncompared: this.uncompared,
      neverFired: unused.filter(couldFire).map(({ name }) => name),
      notReplayed: unused.filter((hook) => !couldFire(hook)).map(({ name }) => name),
      dropped: hooks.filter(({ state }) => state === 'dropped').map(({ name }) => name),
      hookTimes: [...this.times.values()].sort((a, b) => b.totalMs - a.totalMs),
      handlers,
    };
  }

  /** A hook that was not chosen may be the one that stopped the call. */
  private skipsAnyHook({ system, event }: Trace): boolean {
    return getHooks(this.set.files).some(
      (hook) =>
        hook.system === system &&
        hook.state === 'active' &&
        !hook.isRecorder &&
        !this.isChosen(hook) &&
        hook.handlers.some((handler) => handler.event === event),
    );
  }

  private countRun(
    { hook, file, handlerId, command, label, durationMs }: Step,
    event: string,
  ): void {
    const key = `${file}\0${handlerId}`;
    const handler = this.handlers.get(key) ?? {
      hook,
      file,
      event,
      command: label ?? command,
      runs: 0,
    };
    this.handlers.set(key, handler);
    handler.runs++;
    if (durationMs === null) return;
    const { runs = 0, totalMs = 0, slowestMs = 0 } = this.times.get(hook) ?? {};
    this.times.set(hook, {
      hook,
      runs: runs + 1,
      totalMs: totalMs + durationMs,
      slowestMs: Math.max(slowestMs, durationMs),
    });
  }
}

function getChange({ incomplete, verdict }: SourcedEvent, outcome: Outcome | null): Change | null {
  if (incomplete) return 'incomplete';
  if (!verdict || outcome === null || verdict.stopped === BLOCKING_OUTCOMES.includes(outcome))
    return null;
  return verdict.stopped ? 'now-let-through' : 'now-stopped';
}
