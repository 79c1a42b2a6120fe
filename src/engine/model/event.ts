// What is known about an event apart from its payload: its identity, its source and its tool.
import type { HookEvent, Note } from './trace';

/** Identifies an event. The name alone is not enough: Antigravity has `Stop`, and the SDK `stop`. */
export type EventId = Pick<HookEvent, 'system' | 'name'>;

export function isSameEvent(a: EventId, b: EventId): boolean {
  return a.system === b.system && a.name === b.name;
}

/** What the hooks decided about a call in the real conversation. `replay --json` prints this as is. */
export interface PastVerdict {
  /** Whether a hook denied or blocked the call. */
  stopped: boolean;
  /** Whether it passed the hooks, but the user or a permission rule refused it. It didn't run. */
  isRefused: boolean;
  /** The agent's error message, if there was one. */
  message: string | null;
  /** Whether the verdict was deduced from later events, because nothing recorded it. */
  isInferred: boolean;
}

/** A prompt, and all that the agent does until the next one. */
export interface Turn {
  /** From 1. */
  number: number;
  /** Empty when neither a payload nor the transcript has it. */
  prompt: string;
}

/** An event that was read from a recording, a transcript or a file, with metadata on its source. */
export interface SourcedEvent {
  event: HookEvent;
  /** When it happened, in ISO 8601. */
  at: string | null;
  /** Whether the payload was reconstructed from a transcript, rather than received by a hook. */
  rebuilt: boolean;
  /** Whether the transcript truncated some of the tool call's arguments. */
  incomplete: boolean;
  /** Null when it is not known, and for an event that can't stop a call. */
  verdict: PastVerdict | null;
  /** Only for an event that was read with its conversation. */
  turn?: Turn | undefined;
}

/** Wraps an event whose payload is exactly what a hook received. */
export function toSourcedEvent(event: HookEvent, at: string | null = null): SourcedEvent {
  return { event, at, rebuilt: false, incomplete: false, verdict: null };
}

/** Readers of logs, recordings and transcripts yield a note in place of each record they skip. */
export function isNote(item: object): item is Note {
  return 'code' in item;
}

/** What a list shows beside an event's name, to distinguish it from other events of that name. */
export interface EventSummary {
  tool: string | null;
  /** Such as the call's command or path. */
  detail: string;
}

export const TRY_KINDS = ['command', 'read', 'write', 'prompt'] as const;

/** What a user types in place of a payload: a command line, a path to read or write, or a prompt. */
export interface Try {
  kind: (typeof TRY_KINDS)[number];
  text: string;
}

/** A `list` holds texts. */
export type ValueType = 'text' | 'number' | 'boolean' | 'list';

/** A tool that the agent can call. */
export interface ToolInfo {
  name: string;
  summary: string;
  /** The names of its arguments; null if they are unknown. */
  args: string[] | null;
  /** The arguments that its sample leaves out. */
  optionalArgs?: Record<string, ValueType>;
  /** For a file tool: the argument that holds the file's path. */
  pathArgument?: string;
  /** The same tool's names in other versions of the agent. */
  aliases: readonly string[];
  /** Whether the selected version of the agent sends this name. */
  isCurrent: boolean;
}
