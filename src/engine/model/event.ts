import type { HookEvent, Note } from './trace';

/** Names an event. The name alone is not enough: Antigravity has `Stop`, and the SDK `stop`. */
export type EventId = Pick<HookEvent, 'system' | 'name'>;

export function isSameEvent(a: EventId, b: EventId): boolean {
  return a.system === b.system && a.name === b.name;
}

/** What the hooks did with a tool call when it really happened. `replay --json` prints it whole. */
export interface PastVerdict {
  stopped: boolean;
  /** The agent's own message, where it left one. */
  message: string | null;
  isInferred: boolean;
}

/** An event, with where it came from and how far its payload can be trusted. */
export interface SourcedEvent {
  event: HookEvent;
  /** When it happened, in ISO 8601. */
  at: string | null;
  /** Made from a transcript, rather than received by a hook. */
  rebuilt: boolean;
  /** The transcript truncated some of its arguments. */
  incomplete: boolean;
  /** Null when it is not known, and for an event that can't stop a call. */
  verdict: PastVerdict | null;
}

/** For an event whose payload is just what a hook received. */
export function toSourcedEvent(event: HookEvent, at: string | null = null): SourcedEvent {
  return { event, at, rebuilt: false, incomplete: false, verdict: null };
}

/** Readers of logs, recordings and transcripts yield a note in place of each record they skip. */
export function isNote(item: object): item is Note {
  return 'code' in item;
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
