// Compares a conversation's replay with what happened at the time, and totals the results.
import { isDeepStrictEqual } from 'node:util';
import { isSameEvent, type EventId, type SourcedEvent } from '../../../../model/event';
import { getHooks, type Hook, type HookSet } from '../../../../model/hook';
import {
  createNote,
  WOULD_RUN,
  type Note,
  type Outcome,
  type Step,
  type Trace,
} from '../../../../model/trace';
import { summarizeEvent, toOneLine } from '../../../../replay/event-summary';
import { OutcomeCounter } from '../../../../replay/outcome-counter';
import { describeVerdict } from '../../../../replay/verdict-line';
import { formatPath } from '../../../../text/paths';
import { PRE_TOOL_USE } from './events';
import { OTHER_WORKSPACE } from './origin';
import { stopsCall } from './stopped-calls';

/** How the replay's result for a call differs from what happened at the time. */
export type Change = 'now-stopped' | 'now-let-through' | 'refused-now-stopped' | 'incomplete';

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

/** The lists of what the current hooks would do, whether or not they did it at the time. */
export type Action = 'wouldDeny' | 'wouldAsk' | 'wouldRewrite' | 'wouldFail' | 'wouldApprove';

/** A row of such a list. Its `reason` is always the replay's. */
export interface ActionRow extends SummaryRow {
  /** What became of the call at the time. Null for any other event. */
  past: 'went-through' | 'stopped' | 'refused' | 'unknown' | null;
}

/** The time that hooks took on one turn's replayed events. */
export interface TurnTime {
  turn: number;
  prompt: string;
  events: number;
  runs: number;
  totalMs: number;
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
export interface ConversationSummary extends Record<Action, ActionRow[]> {
  /** The events that were asked for. */
  events: string[];
  replayed: number;
  /** How many of those were recorded. The others were rebuilt from the transcript. */
  recorded: number;
  rebuilt: number;
  /** The calls whose replay was compared with what happened at the time. */
  compared: number;
  /** Whether anything was left out of the comparison, or makes it uncertain. */
  isPartial: boolean;
  isDryRun: boolean;
  outcomes: Partial<Record<Outcome, number>>;
  nowStopped: SummaryRow[];
  nowLetThrough: SummaryRow[];
  /** Calls that the user refused at the time, and that a hook now stops first. */
  refusedNowStopped: SummaryRow[];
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
  /** Hook files that don't load, or can't be read. */
  droppedFiles: string[];
  /** Active hooks that handle these events, but were left out of this replay. */
  notChosen: string[];
  /** Hooks that crashed, timed out or gave an invalid reply. */
  failed: string[];
  /** Records of the conversation that could not be read or replayed. */
  skipped: number;
  /** PostToolUse events that were left out, because the replay had stopped their call. */
  prevented: number;
  /** Calls that start a subagent, whose own calls are in another conversation. */
  subagents: number;
  /** Notes on the conversation as a whole. */
  notes: string[];
  /** Slowest first. */
  hookTimes: HookTime[];
  turnTimes: TurnTime[];
  handlers: HandlerRuns[];
}

const MAX_INCOMPLETE_ROWS = 50;
const SUBAGENT_TOOL = 'invoke_subagent';
const REBUILT = createNote(
  'info',
  'rebuilt',
  "Rebuilt from the conversation's transcript, which doesn't name its workspace.",
);
const INCOMPLETE = createNote(
  'warning',
  'incomplete',
  'This call is incomplete: the transcript truncated its arguments. A hook may decide differently on the real call.',
);

/** Notes on how far an event's payload can be trusted. */
export function getSourceNotes({ rebuilt, incomplete }: SourcedEvent): Note[] {
  return [...(rebuilt ? [REBUILT] : []), ...(incomplete ? [INCOMPLETE] : [])];
}

export function addSourceNotes(trace: Trace, source: SourcedEvent): Trace {
  const notes = getSourceNotes(source);
  return notes.length > 0 ? { ...trace, notes: [...notes, ...trace.notes] } : trace;
}

/** Of a trace's notes, those about its payload. They still hold when that is replayed again. */
export function keepSourceNotes(notes: readonly Note[]): Note[] {
  return notes.filter(({ code }) =>
    [REBUILT.code, INCOMPLETE.code, OTHER_WORKSPACE].includes(code),
  );
}

/** The lists that a replay belongs in. A call can be both rewritten and asked about. */
export function getActions({ outcome, steps, args, originalArgs }: Trace): Action[] {
  const applies: Record<Action, boolean> = {
    wouldDeny: stopsCall(outcome) && outcome !== 'blocked',
    wouldAsk: outcome === 'ask' || outcome === 'force_ask',
    wouldRewrite:
      !stopsCall(outcome) && !!args && !!originalArgs && !isDeepStrictEqual(args, originalArgs),
    wouldFail: outcome === 'blocked' || steps.some(hasFailed),
    wouldApprove: outcome === 'auto_approve',
  };
  return (Object.keys(applies) as Action[]).filter((action) => applies[action]);
}

/** Summarizes a conversation's traces as they arrive, without keeping them. */
export class Summarizer {
  private readonly outcomes = new OutcomeCounter();
  private readonly changed: SummaryRow[] = [];
  private readonly actions: Record<Action, ActionRow[]> = {
    wouldDeny: [],
    wouldAsk: [],
    wouldRewrite: [],
    wouldFail: [],
    wouldApprove: [],
  };
  private readonly turns = new Map<number, TurnTime>();
  private readonly handlers = new Map<string, HandlerRuns>();
  private readonly times = new Map<string, HookTime>();
  /** The event names by system, as replayed: after translation, for another system's hooks. */
  private readonly replayedEvents = new Map<string, Set<string>>();
  private readonly failed = new Set<string>();
  private readonly counts = {
    rebuilt: 0,
    compared: 0,
    uncompared: 0,
    incompleteCount: 0,
    skipped: 0,
    prevented: 0,
    subagents: 0,
  };

  constructor(
    private readonly set: HookSet,
    private readonly events: readonly EventId[],
    private readonly notes: readonly Note[],
    private readonly isChosen: (hook: Hook) => boolean = () => true,
  ) {}

  addSkipped(): void {
    this.counts.skipped++;
  }

  addPrevented(): void {
    this.counts.prevented++;
  }

  add(source: SourcedEvent, trace: Trace): SummaryRow {
    const { counts } = this;
    const found = getChange(source, trace.outcome);
    const isUncertain =
      found === 'now-let-through' && this.getNotChosen(trace.system, trace.event).length > 0;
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
    if (change === 'incomplete') counts.incompleteCount++;
    const isKept = change !== 'incomplete' || counts.incompleteCount <= MAX_INCOMPLETE_ROWS;
    if (change && isKept) this.changed.push(row);
    if (source.rebuilt) counts.rebuilt++;
    if (source.event.name === PRE_TOOL_USE) {
      if (change !== 'incomplete')
        counts[isUncertain || !source.verdict ? 'uncompared' : 'compared']++;
      if (row.tool === SUBAGENT_TOOL) counts.subagents++;
    }
    this.outcomes.add(trace.outcome);
    for (const action of getActions(trace)) {
      const past = getPast(source);
      this.actions[action].push({ ...row, reason: describeVerdict(trace), past });
    }
    this.countTurn(source, trace);
    for (const step of trace.steps) {
      if (hasFailed(step)) this.failed.add(step.hook);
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
    const { counts, set, notes } = this;
    const droppedFiles = set.files
      .filter(({ system, loads }) => !loads && this.replayedEvents.has(system))
      .map(({ path }) => formatPath(path, set.context));
    const notChosen = [...this.replayedEvents].flatMap(([system, names]) =>
      [...names].flatMap((event) => this.getNotChosen(system, event)),
    );
    const gaps = [
      counts.uncompared + counts.incompleteCount + counts.skipped + counts.subagents,
      droppedFiles.length + notChosen.length + this.failed.size,
      notes.filter(({ level }) => level !== 'info').length,
    ];
    return {
      events: this.events.map(({ name }) => name),
      replayed: this.outcomes.total,
      recorded: this.outcomes.total - counts.rebuilt,
      ...counts,
      isPartial: counts.compared === 0 || gaps.some((count) => count > 0),
      isDryRun: this.outcomes.isDryRun,
      outcomes: this.outcomes.getCounts(),
      ...this.actions,
      nowStopped: getRows('now-stopped'),
      nowLetThrough: getRows('now-let-through'),
      refusedNowStopped: getRows('refused-now-stopped'),
      incomplete: getRows('incomplete'),
      neverFired: unused.filter(couldFire).map(({ name }) => name),
      notReplayed: unused.filter((hook) => !couldFire(hook)).map(({ name }) => name),
      dropped: hooks.filter(({ state }) => state === 'dropped').map(({ name }) => name),
      droppedFiles,
      notChosen: [...new Set(notChosen)],
      failed: [...this.failed],
      notes: notes.map(({ text }) => text),
      hookTimes: [...this.times.values()].sort((a, b) => b.totalMs - a.totalMs),
      turnTimes: [...this.turns.values()],
      handlers,
    };
  }

  /** A hook that was not chosen may be the one that stopped the call. */
  private getNotChosen(system: string, event: string): string[] {
    return getHooks(this.set.files)
      .filter(
        (hook) =>
          hook.system === system &&
          hook.state === 'active' &&
          !hook.isRecorder &&
          !this.isChosen(hook) &&
          hook.handlers.some((handler) => handler.event === event),
      )
      .map(({ name }) => name);
  }

  private countTurn({ turn }: SourcedEvent, { steps }: Trace): void {
    if (!turn) return;
    const time = this.turns.get(turn.number) ?? {
      turn: turn.number,
      prompt: toOneLine(turn.prompt),
      events: 0,
      runs: 0,
      totalMs: 0,
    };
    this.turns.set(turn.number, time);
    time.events++;
    for (const { durationMs } of steps) {
      if (durationMs === null) continue;
      time.runs++;
      time.totalMs += durationMs;
    }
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

function hasFailed({ status }: Step): boolean {
  return status !== 'ok' && status !== 'skipped';
}

function getPast({ event, verdict }: SourcedEvent): ActionRow['past'] {
  if (event.name !== PRE_TOOL_USE) return null;
  if (!verdict || verdict.isInferred) return 'unknown';
  return verdict.stopped ? 'stopped' : verdict.isRefused ? 'refused' : 'went-through';
}

function getChange({ incomplete, verdict }: SourcedEvent, outcome: Outcome | null): Change | null {
  if (incomplete) return 'incomplete';
  if (!verdict || outcome === null) return null;
  if (verdict.isRefused) {
    if (stopsCall(outcome)) return 'refused-now-stopped';
    // This skips the prompt at which the user refused it.
    return outcome === 'auto_approve' ? 'now-let-through' : null;
  }
  if (verdict.stopped === stopsCall(outcome)) return null;
  return verdict.stopped ? 'now-let-through' : 'now-stopped';
}
