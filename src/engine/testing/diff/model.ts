import type { Context } from '../../model/context';
import type { HookEvent, Outcome, Trace } from '../../model/trace';
import type { Unchecked } from '../../model/unchecked';

export const SIDES = ['before', 'after'] as const;
/** `before` is the revision, and `after` the working tree. */
export type Side = (typeof SIDES)[number];
export type Sides<T> = Record<Side, T>;

export function mapSides<T>(create: (side: Side) => T): Sides<T> {
  return { before: create('before'), after: create('after') };
}

export const DIRECTIONS = ['weaker', 'stricter', 'other'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Change {
  kind: 'verdict' | 'rewrite' | 'message' | 'hook' | 'rule' | 'setting';
  direction: Direction;
  system: string;
  /** Empty for a `setting`. */
  event: string;
  /** The call or the event, or else what happened to the hook, the rule or the setting. */
  summary: string;
  /** For a `hook`, these are the outcomes of one event that reaches it, or null if none does. */
  before: Outcome | null;
  after: Outcome | null;
  /** What differs besides the outcome, or how the outcomes were found. */
  detail: string | null;
  hook: string | null;
  /** The project or custom agent that it is in, unless that is the workspace itself. For a `setting`, its file. */
  scope: string | null;
  /** In how many of the user's conversations the call was made. */
  conversations: number;
  /** The file that most likely causes it. */
  location: { path: string; line?: number } | null;
  /** Null if no hook was run for it. */
  traces: Sides<Trace> | null;
}

export interface HookDiff {
  /** As the user named it. */
  revision: string;
  commit: string;
  /** Whether the revision has commits that the working tree lacks. */
  isAhead: boolean;
  /** The events whose two results are known, `skipped` included. */
  compared: number;
  /** The events that were not sent, because their results can't have changed. */
  skipped: number;
  /** Weaker ones first. */
  changes: Change[];
  unchecked: Unchecked[];
  context: Context;
}

/** A real call, and the conversations in which it was made. */
export interface PastCall {
  event: HookEvent;
  conversations: readonly string[];
}

export interface DiffProgress {
  stage: 'copying' | 'comparing' | 'confirming';
  done: number;
  total: number;
}

export interface DiffOptions {
  /** The default is HEAD. */
  revision?: string;
  /** What to call the revision in the result. */
  label?: string;
  pastCalls?: readonly PastCall[];
  /** Also runs the user's own hooks that are the same on both sides. */
  includesGlobal?: boolean;
  /** How many events run at once. The default is one for each core. */
  jobs?: number;
  signal?: AbortSignal;
  /** Called once the revision is known to exist, and before any hook runs. */
  onStart?: () => void;
  onProgress?: (progress: DiffProgress) => void;
}
