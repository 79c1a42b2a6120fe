// The result of a replay: a trace of one event, with a step for each handler.
import type { Invocation } from '../process/invocation';
import type { JsonObject, JsonValue } from '../text/json';
import type { Span } from '../text/span';
import type { HandlerRef } from './hook';

/**
 * The combined result of an event's hooks. Most are decisions that a hook can reply, as its system
 * spells them. `pass` means that the agent goes on as usual. `deny` means that a hook refused the
 * call, and `blocked` that the call was stopped because a hook failed.
 */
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

/** An event as its hooks receive it. `system` is needed because systems can share event names. */
export interface HookEvent {
  system: string;
  name: string;
  payload: JsonObject;
}

/** A diagnostic from running hooks. A diagnostic from reading their files is a `Finding`. */
export interface Note {
  /** A stable identifier. When a probe reports the note as a finding, this is the rule name. */
  code: string;
  /** `error` means that the hook can't be doing what its author intended. */
  level: 'error' | 'warning' | 'info';
  text: string;
  /** For a failed test expectation: the two values, which an editor can show as a diff. */
  diff?: { expected: JsonValue; actual: JsonValue };
}

/** How a handler's process was started, in enough detail to start it again. */
export interface Launch {
  invocation: Invocation;
  cwd: string;
  input: string;
  timeoutMs: number;
  /** How its environment differs from Hookbench's own. Null means that the variable is unset. */
  variables: Record<string, string | null>;
  scratch: string;
  /** The text of the scratch folder's small files at the start, by path, if the replay kept them. */
  scratchFiles: Record<string, string>;
}

/** The result of one handler in a trace, whether it ran or was skipped. */
export interface Step {
  hook: string;
  file: string;
  handlerId: string;
  span: Span;
  command: string;
  /** What to show instead of the command, when that is only a wrapper. */
  label: string | null;
  /** The command's working directory. */
  folder: string | null;
  status: StepStatus;
  /** What this handler alone decided; null or absent if it decided nothing. */
  outcome?: Outcome | null;
  exitCode: number | null;
  stdout: string | null;
  stderr: string | null;
  /** When the handler started, relative to the start of the replay. */
  startMs: number | null;
  durationMs: number | null;
  /** How the agent understands the reply, as a sentence. */
  interpretation: string | null;
  /** The messages that the model would receive. */
  modelMessages: string[];
  notes: Note[];
  /** More input and output to show, such as the payload that an imported hook's script received. */
  details: { title: string; text: string }[];
  /** Absent if the handler had no process of its own. */
  launch?: Launch;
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
  /** The reason that the deciding hook gave, or the error that blocked the call. */
  reason: string | null;
  /** The tool call's arguments before any hook rewrote them. */
  originalArgs: JsonObject | null;
  /** The tool call's arguments after all rewrites. */
  args: JsonObject | null;
  /** The messages that hooks add to the conversation. */
  injected: JsonObject[];
  /** Notes on the replay as a whole. Notes on one handler are in its step. */
  notes: Note[];
  steps: Step[];
}

/**
 * Documentation for the note codes that a probe can report in any system. Each code is also a rule
 * name, and each text appears in the rule reference.
 */
export const SHARED_NOTE_DOCS = {
  'bad-reply':
    "Error. It prints an invalid reply: debug text, Claude Code's reply, a key of another event, or an unknown decision.",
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
export type SharedNoteCode = keyof typeof SHARED_NOTE_DOCS | 'file-dropped' | 'not-chosen';

/** Finds a note by its code. For a code that only one system has, pass its code type as `Code`. */
export function findNote<Code extends string = SharedNoteCode>(
  notes: readonly Note[],
  code: NoInfer<Code>,
): Note | undefined {
  return notes.find((note) => note.code === code);
}

export function createNote(level: Note['level'], code: string, text: string): Note {
  return { code, level, text };
}

/** The fields of a trace that hold the combined decision of an event's hooks. */
export type Verdict = Pick<Trace, 'outcome' | 'summary' | 'reason' | 'injected'>;

export function createVerdict(
  outcome: Outcome | null,
  summary: string,
  details: Partial<Pick<Verdict, 'reason' | 'injected'>> = {},
): Verdict {
  return { outcome, summary, reason: null, injected: [], ...details };
}

/** Creates a step with no results. Running the handler fills in a copy of it. */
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

/** Why a handler is skipped for every payload; null if it may run. */
export function getSkipReason(
  ref: HandlerRef,
  only: ((ref: HandlerRef) => boolean) | undefined,
): Note | null {
  const { state, stateReason } = ref.hook;
  if (state !== 'active') return createNote('info', state, stateReason ?? `This hook is ${state}.`);
  if (only && !only(ref)) return createNote('info', 'not-chosen', 'Not selected for this replay.');
  return null;
}

/** The note on each handler that a dry run would have started. */
export const WOULD_RUN = createNote('info', 'would-run', 'Would run. This is a dry run.');
