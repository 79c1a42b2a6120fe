import type { ProcessRequest } from '../process/run-process';
import type { JsonObject } from '../text/json';
import type { Context } from './context';
import type { ConfigLocation } from './hook';
import type { HookEvent } from './trace';

/** What the host's hooks really did with a tool call. */
export interface HostVerdict {
  stopped: boolean;
  /** The host's own message, where it left one. */
  message: string | null;
  isInferred: boolean;
}

/** An event of a past conversation. */
export interface PastEvent {
  kind: 'event';
  event: HookEvent;
  /** ISO 8601. */
  at: string | null;
  /** Made from a transcript, rather than received from the host. */
  rebuilt: boolean;
  /** The transcript cut some of its arguments. */
  incomplete: boolean;
  /** Null when it is not known, and for an event that can stop no call. */
  verdict: HostVerdict | null;
}

/** A record that could not be used. */
export interface Skipped {
  kind: 'skipped';
  /** A sentence that gives the place and the cause. */
  note: string;
}

export interface Transcript {
  id: string;
  path: string;
  modifiedMs: number;
}

/** How a transcript begins. */
export interface Opening {
  prompt: string | null;
  /** The absolute paths that its first tool calls name. */
  paths: string[];
}

export interface PayloadFacts {
  conversationId: string | null;
  prompt: string | null;
  tool: string | null;
  /** What tells this event from others of its kind, such as a command or a path. */
  detail: string;
  /** The same for the events before and after one tool call. */
  callKey: string | null;
}

/** How the recorder goes into a host's hook file. */
export interface RecorderHost {
  place(context: Context): ConfigLocation;
  /** The file's text with the recorder's hook added, or brought up to date. */
  install(text: string, commandFor: (event: string) => string): string;
  remove(text: string): string;
  /** Also finds the hook in a text that is too broken to be parsed. */
  isNamedIn(text: string): boolean;
  /** The process that the host would start, for a sample of the event in this conversation. */
  trial(
    run: { command: string; event: string; conversationId: string; scratch: string },
    context: Context,
  ): ProcessRequest;
}

export interface Transcripts {
  list(context: Context): Transcript[];
  /** Null for a file that is not a transcript. */
  recognize(path: string): Promise<Transcript | null>;
  isRow(record: JsonObject): boolean;
  opening(transcript: Transcript): Promise<Opening>;
  rebuild(transcript: Transcript, context: Context): AsyncGenerator<PastEvent | Skipped>;
}

/** What a system offers so that its real events can be recorded, or rebuilt afterwards. */
export interface Capture {
  /** The event that can stop a tool call, and the one that shows that the call ran. */
  callEvents: { before: string; after: string };
  describe(payload: JsonObject): PayloadFacts;
  recorder: RecorderHost;
  transcripts: Transcripts;
}
