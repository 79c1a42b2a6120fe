import type { JsonObject } from '../text/json';
import type { Span } from '../text/span';
import type { HandlerRef } from './hook';

export const OUTCOMES = [
  'pass',
  'auto_approve',
  'ask',
  'force_ask',
  'deny_unless_prior_grant',
  'deny',
  'blocked',
  'stop',
  'continue',
  'terminate',
  'force_continue',
] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type StepStatus = 'ok' | 'failed' | 'timeout' | 'bad-reply' | 'skipped';

/** One thing that happened in a host, as its hooks receive it. */
export interface HookEvent {
  system: string;
  name: string;
  payload: JsonObject;
}

export interface Note {
  /** Stable, so that a probe can report the note as a finding with this rule name. */
  code: string;
  /** `error`: the hook doesn't do what its author can have meant. */
  level: 'error' | 'warning' | 'info';
  text: string;
}

export interface Step {
  hook: string;
  file: string;
  handlerId: string;
  span: Span;
  command: string;
  label: string | null;
  folder: string | null;
  status: StepStatus;
  /** What this handler's own answer amounts to; null or absent where it has no say. */
  outcome?: Outcome | null;
  exitCode: number | null;
  stdout: string | null;
  stderr: string | null;
  /** Counted from the start of the trace. */
  startMs: number | null;
  durationMs: number | null;
  /** How the host reads the reply. */
  interpretation: string | null;
  /** The words that the model would be told. */
  modelMessages: string[];
  notes: Note[];
  /** Further exchanges worth showing, such as what a bridge sent to its script. */
  details: { title: string; text: string }[];
}

export interface Trace {
  system: string;
  event: string;
  /** The tool that the event is about, if any. */
  tool: string | null;
  payload: JsonObject;
  /** Null in a dry run. */
  outcome: Outcome | null;
  /** What the outcome means, in a sentence. */
  summary: string;
  reason: string | null;
  originalArgs: JsonObject | null;
  args: JsonObject | null;
  injected: JsonObject[];
  notes: Note[];
  steps: Step[];
}

/** Faults in a handler that every system can have. A probe reports each under this rule name. */
export const SHARED_FAULT_CODES = [
  'bad-reply',
  'crash',
  'not-found',
  'output-cut',
  'output-held-open',
  'timeout',
] as const;

/** The codes that mean the same in every system. Each system declares its other codes itself. */
export type SharedNoteCode = (typeof SHARED_FAULT_CODES)[number] | 'file-dropped' | 'not-chosen';

/** Pass a system's type of codes to look for one of that system's own notes. */
export function findNote<Code extends string = SharedNoteCode>(
  notes: readonly Note[],
  code: NoInfer<Code>,
): Note | undefined {
  return notes.find((note) => note.code === code);
}

export function createNote(level: Note['level'], code: string, text: string): Note {
  return { code, level, text };
}

/** The part of a trace that says what an event's hooks decided together. */
export type Verdict = Pick<Trace, 'outcome' | 'summary' | 'reason' | 'injected'>;

export function createVerdict(
  outcome: Outcome | null,
  summary: string,
  details: Partial<Pick<Verdict, 'reason' | 'injected'>> = {},
): Verdict {
  return { outcome, summary, reason: null, injected: [], ...details };
}

/** A step that has not run. Running one starts from this, too. */
export function createSkippedStep({ file, hook, handler }: HandlerRef, notes: Note[]): Step {
  return {
    hook: hook.name,
    file: file.path,
    handlerId: handler.id,
    span: handler.commandSpan ?? handler.span,
    command: handler.command,
    label: handler.label,
    folder: file.workingDirectory,
    status: 'skipped',
    exitCode: null,
    stdout: null,
    stderr: null,
    startMs: null,
    durationMs: null,
    interpretation: null,
    modelMessages: [],
    notes,
    details: [],
  };
}

/** Why a handler is left out whatever the event holds; null if it may run. */
export function getSkipReason(
  declared: HandlerRef,
  only: ((declared: HandlerRef) => boolean) | undefined,
): Note | null {
  const { state, stateReason } = declared.hook;
  if (state !== 'active') return createNote('info', state, stateReason ?? `This hook is ${state}.`);
  if (only && !only(declared)) return createNote('info', 'not-chosen', 'Left out of this replay.');
  return null;
}

export const WOULD_RUN = createNote('info', 'would-run', 'Would run; this is a dry run.');
