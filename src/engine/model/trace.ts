// The result of a replay: a trace of one event, with a step for each handler.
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

/** An event as its hooks receive it. Systems share some names, so the system is part of it. */
export interface HookEvent {
  system: string;
  name: string;
  payload: JsonObject;
}

/** A diagnostic from running hooks. One from reading their files is a `Finding`. */
export interface Note {
  /** Stable, so that a probe can report the note as a finding with this rule name. */
  code: string;
  /** `error`: the hook can't be doing what its author intended. */
  level: 'error' | 'warning' | 'info';
  text: string;
}

/** One handler's part in a trace, whether it ran or was skipped. */
export interface Step {
  hook: string;
  file: string;
  handlerId: string;
  span: Span;
  command: string;
  label: string | null;
  folder: string | null;
  status: StepStatus;
  /** What this handler alone decided; null or absent if it decided nothing. */
  outcome?: Outcome | null;
  exitCode: number | null;
  stdout: string | null;
  stderr: string | null;
  /** Counted from the start of the trace. */
  startMs: number | null;
  durationMs: number | null;
  /** How the agent understands the reply, as a sentence. */
  interpretation: string | null;
  /** The messages that the model would receive. */
  modelMessages: string[];
  notes: Note[];
  /** More input and output to show, such as what a bridge sent to its script. */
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

/**
 * Faults that a handler of any system can have. A probe reports each with the note's code as its
 * rule name, and the reference page shows the description.
 */
export const SHARED_FAULTS = {
  'bad-reply':
    "Error. It prints what Antigravity rejects: debug text, Claude Code's reply, a key of another event, or an unknown decision.",
  crash: 'Error. It exits with a status other than 0. Status 2 is no exception.',
  'not-found': 'Error. Its program is missing.',
  'not-probed':
    "Hint. Its matcher selects no tool for which a sample can be made. This is a warning if it couldn't be started, as without Python.",
  'output-cut': 'Warning. It prints [more than Hookbench keeps](stored-data.md#limits).',
  'output-held-open': 'Warning. It leaves a child process that the agent waits for.',
  timeout:
    'Error. It hangs, or leaves a child process that holds its output open until the timeout.',
};

/** The codes that mean the same in every system. Each system declares its other codes itself. */
export type SharedNoteCode = keyof typeof SHARED_FAULTS | 'file-dropped' | 'not-chosen';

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

/** A step that has not run. A step that does run starts as a copy of this. */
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

/** Why a handler is skipped regardless of the payload; null if it may run. */
export function getSkipReason(
  ref: HandlerRef,
  only: ((ref: HandlerRef) => boolean) | undefined,
): Note | null {
  const { state, stateReason } = ref.hook;
  if (state !== 'active') return createNote('info', state, stateReason ?? `This hook is ${state}.`);
  if (only && !only(ref)) return createNote('info', 'not-chosen', 'Not selected for this replay.');
  return null;
}

export const WOULD_RUN = createNote('info', 'would-run', 'Would run. This is a dry run.');
