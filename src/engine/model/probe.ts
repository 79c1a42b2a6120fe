// What a system gives to probes and hook tests, which send made-up events to the user's hooks.
import type { JsonObject } from '../text/json';
import type { HandlerRef } from './hook';
import type { ToolInfo } from './event';
import type { HookEvent, Note, Step, Trace } from './trace';

/** One run of one handler on one sample. */
export interface ProbeRun {
  tool: ToolInfo | null;
  /** How the sample differs from the ordinary one, to complete "Seen on a sample …"; or null. */
  variant: string | null;
  trace: Trace;
  /** Undefined if the handler never started. */
  step: Step | undefined;
}

/** The handler that is being probed, as a rule sees it. */
export interface ProbedHandler {
  readonly ref: HandlerRef;
  /** Its runs on the samples of every tool that its matcher selects. */
  readonly runs: readonly ProbeRun[];
  /** Sends a tool's samples once more, with an empty scratch folder. */
  sendSamples(tool: ToolInfo | null): Promise<ProbeRun[]>;
  /** Sends a run's event as it arrives after `times` earlier ones; null if it fires only once. */
  repeat(run: ProbeRun, times: number): Promise<ProbeRun | null>;
  /** Its command, and the text of its scripts. */
  readSource(): string;
}

export type ProbeRuleResult = Omit<Note, 'code'> | null;

/** Finds a problem that no single reply shows. A result at the level `info` is reported as a hint. */
export interface ProbeRule {
  name: string;
  /** Markdown for the reference page: the severity, and what the handler does to break the rule. */
  doc: string;
  check(handler: ProbedHandler): ProbeRuleResult | Promise<ProbeRuleResult>;
}

export type SendSample = (payload: JsonObject, variant?: string) => Promise<ProbeRun>;

export interface ProbeSupport {
  /** They are checked in this order. */
  rules: readonly ProbeRule[];
  /** The system's own note codes that a probe reports as findings, each with its `doc`. */
  faults?: Readonly<Record<string, string>>;
  /**
   * Sends a sample and its variants, and returns the runs that count. Any files that they need go
   * in `folder`. Without this, the sample is sent as it is.
   */
  sendVariants?(sample: HookEvent, folder: string, send: SendSample): Promise<ProbeRun[]>;
  /** The payload as it arrives after `times` earlier ones in a turn; null if it fires only once. */
  repeat?(payload: JsonObject, times: number): JsonObject | null;
  /** Names beyond the known tools that the agent can send, and that the matcher may select. */
  guessToolNames?(matcher: string): string[];
}

export interface TestSupport {
  /** The field of a tool event's payload that holds the call, as `{ name, args }`. */
  toolCallField?: string;
  /** Creates the files that a sample names, such as a transcript, in `folder`. */
  createSampleFiles?(payload: JsonObject, folder: string): JsonObject;
  /** Dotted paths of fields that identify one conversation or machine. A saved test omits them. */
  localFields?: readonly string[];
  /** Fields that few hooks read. A saved test keeps one only if a hook's source mentions it. */
  rarelyReadFields?: readonly string[];
  /** Whether a test that names no system means this one, so that a saved test needn't name it. */
  isImplied?: boolean;
}
