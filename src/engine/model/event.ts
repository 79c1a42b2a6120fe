import type { HookEvent } from './trace';

/** What the host's hooks really did with a tool call. */
export interface PastVerdict {
  stopped: boolean;
  /** The host's own message, where it left one. */
  message: string | null;
  isInferred: boolean;
}

/** An event of a past conversation. */
export interface SourcedEvent {
  kind: 'event';
  event: HookEvent;
  /** ISO 8601. */
  at: string | null;
  /** Made from a transcript, rather than received from the host. */
  rebuilt: boolean;
  /** The transcript cut some of its arguments. */
  incomplete: boolean;
  /** Null when it is not known, and for an event that can stop no call. */
  verdict: PastVerdict | null;
}

/** A record that could not be used. */
export interface Skipped {
  kind: 'skipped';
  /** A sentence that gives the place and the cause. */
  note: string;
}

/** What tells an event from others of its name in a list. */
export interface EventSummary {
  tool: string | null;
  /** Such as the call's command or path. */
  detail: string;
}

/** A tool that the agent can call. */
export interface ToolInfo {
  name: string;
  summary: string;
  /** Null when only the name is known. */
  args: string[] | null;
  /** The same tool's names in other versions of the agent. */
  aliases: readonly string[];
  /** Whether the selected version of the agent sends this name. */
  isCurrent: boolean;
}
