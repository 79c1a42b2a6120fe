// The events that were replayed last, with their verdicts, as plain data that needs no editor.
import { isDeepStrictEqual } from 'node:util';
import {
  describeVerdict,
  escapeControlCharacters,
  getSystem,
  getTraceTone,
  isJsonObject,
  summarizeEvent,
  toOneLine,
  type Context,
  type HookEvent,
  type Note,
  type Outcome,
  type Trace,
} from '../../engine/index';
import type { TryRow } from '../../webview/replay/protocol';
import { getEventFields } from './form-spec';
import { describeTarget, type ReplayTarget } from './target';
import { getVerdictIcon } from './trace-view';

export const MAX_TRIES = 10;

export interface ReplayRequest {
  event: HookEvent;
  target: ReplayTarget;
  /** Notes on how the payload was read. */
  notes: Note[];
}

export interface TryVerdict {
  outcome: Outcome;
  detail: string;
}

export interface TryEntry extends ReplayRequest {
  id: number;
  /** Null until a run ends. */
  verdict: TryVerdict | null;
  /** The verdict of the run before, if the last run changed it. */
  previous: TryVerdict | null;
  /** Null after a reload, too. */
  trace: Trace | null;
  /** Whether the hooks may have changed since the verdict. */
  isStale: boolean;
}

export class TryList {
  /** Newest first. A try that runs again keeps its place, so that the list doesn't jump. */
  entries: TryEntry[] = [];
  private nextId = 0;

  find({ event, target }: ReplayRequest): TryEntry | undefined {
    return this.entries.find(
      (entry) => isDeepStrictEqual(entry.event, event) && isDeepStrictEqual(entry.target, target),
    );
  }

  /** Returns the entry that has this request already, if there is one. */
  add(request: ReplayRequest, verdict: TryVerdict | null = null): TryEntry {
    const known = this.find(request);
    if (known) return known;
    const { event, target, notes } = request;
    const result = { verdict, previous: null, trace: null, isStale: verdict !== null };
    const entry = { id: this.nextId++, event, target, notes, ...result };
    this.entries = [entry, ...this.entries].slice(0, MAX_TRIES);
    return entry;
  }

  finish(entry: TryEntry, trace: Trace): void {
    const verdict = trace.outcome && { outcome: trace.outcome, detail: describeVerdict(trace) };
    const previous = isDeepStrictEqual(verdict, entry.verdict) ? null : entry.verdict;
    Object.assign(entry, { verdict, previous, trace, isStale: false });
  }

  markStale(): void {
    for (const entry of this.entries)
      Object.assign(entry, { isStale: entry.verdict !== null, previous: null });
  }

  remove(id: number): void {
    this.entries = this.entries.filter((entry) => entry.id !== id);
  }
}

export function createTryRow(
  entry: TryEntry,
  context: Context,
): Omit<TryRow, 'isShown' | 'isRunning'> {
  const { id, verdict, previous, trace, isStale } = entry;
  const { label, kind } = describeTry(entry.event, context);
  const only = describeTarget(entry.target, context);
  const change = previous?.outcome === verdict?.outcome ? 'changed' : `was ${previous?.outcome}`;
  return {
    id,
    label: escapeControlCharacters(label),
    context: escapeControlCharacters([kind, only && `only ${only}`].filter(Boolean).join(' · ')),
    outcome: verdict?.outcome ?? null,
    detail: escapeControlCharacters(verdict?.detail ?? ''),
    icon: trace && !isStale ? getVerdictIcon(trace) : 'circle-large-outline',
    tone: trace ? getTraceTone(trace) : 'quiet',
    change: previous && change,
    isStale,
  };
}

/** What was typed, and the tool or event that it went to. */
export function describeTry(event: HookEvent, context: Context): { label: string; kind: string } {
  const system = getSystem(event.system);
  const { events, testSupport } = system;
  const call = event.payload[testSupport.toolCallField ?? ''];
  const [main] =
    isJsonObject(call) && isJsonObject(call.args)
      ? Object.values(call.args)
      : getEventFields(event, context).map((field) => event.payload[field]);
  const typed = typeof main === 'string' ? toOneLine(main) : '';
  if (!isJsonObject(call)) return { label: typed || event.name, kind: typed && event.name };
  const tool = typeof call.name === 'string' ? call.name : '';
  const label = summarizeEvent(event, context).detail || typed;
  // Most tries are of a command that is about to run, so only another event or tool is named.
  const isCommand = system.getTools(context)[0]?.name === tool;
  const isUsual = events.find(({ hasTool }) => hasTool)?.name === event.name;
  const kind = [!isUsual && event.name, label && !isCommand && tool].filter(Boolean).join(' ');
  return { label: label || tool || event.name, kind };
}
