// What a hook system provides for probes and hook tests. A probe runs each handler on sample events
// and reports the problems in its replies. A hook test sends one event and checks the result.
import type { JsonObject } from '../text/json';
import type { HandlerRef } from './hook';
import type { ToolInfo } from './event';
import type { HookEvent, Note, Step, Trace } from './trace';

/** One run of one handler on one sample. */
export interface ProbeRun {
  tool: ToolInfo | null;
  /** A phrase that says how this sample differs from the default one; null for the default. */
  variant: string | null;
  trace: Trace;
  /** Undefined if the handler never started. */
  step: Step | undefined;
}

/** The handler that a probe rule checks, with its results so far and ways to run it again. */
export interface ProbedHandler {
  readonly ref: HandlerRef;
  /** Its runs on the samples of every tool that its matcher selects. */
  readonly runs: readonly ProbeRun[];
  /** Resends a run's event as if it had already fired `times` times; null if it can't repeat. */
  repeat(run: ProbeRun, times: number): Promise<ProbeRun | null>;
  /** Sends another payload for a run's tool. What the handler does wrong on it is not reported. */
  resend(run: ProbeRun, payload: JsonObject): Promise<ProbeRun>;
  /** Returns the handler's command, followed by the text of its scripts and their local imports. */
  readSource(): string;
}

/** A note whose code is the rule's name; null if the rule found no problem. */
export type ProbeRuleResult = Pick<Note, 'level' | 'text'> | null;

/** Finds a problem that no single reply shows. A result at the level `info` is reported as a hint. */
export interface ProbeRule {
  name: string;
  /** Markdown for the reference page: the severity, and what the handler does to break the rule. */
  doc: string;
  check(handler: ProbedHandler): ProbeRuleResult | Promise<ProbeRuleResult>;
}

export type SendSample = (payload: JsonObject, variant?: string) => Promise<ProbeRun>;

export interface ProbeSupport {
  /** The probe rules, in the order in which they run. */
  rules: readonly ProbeRule[];
  /** The events on which a hook can refuse a tool call. */
  guardEvents?: readonly string[];
  /** Documentation for the system's own note codes that a probe reports as findings, by code. */
  noteDocs?: Readonly<Record<string, string>>;
  /**
   * Sends a sample and its variants, and returns the runs to check. It creates any files that they
   * need in `folder`. By default, only the sample is sent.
   */
  sendVariants?(sample: HookEvent, folder: string, send: SendSample): Promise<ProbeRun[]>;
  /** The payload after its event has already fired `times` times in a turn; null if it can't repeat. */
  repeat?(payload: JsonObject, times: number): JsonObject | null;
  /** Guesses the names of unlisted tools, such as MCP tools, that a matcher may select. */
  guessToolNames?(matcher: string): string[];
}

export interface TestSupport {
  /** The field of a tool event's payload that holds the call, as `{ name, args }`. */
  toolCallField?: string;
  /** Dotted paths of fields that identify one conversation or machine. A saved test omits them. */
  omittedFields?: readonly string[];
  /** Fields that few hooks read. A saved test keeps one only if a hook's source mentions it. */
  rarelyReadFields?: readonly string[];
}
