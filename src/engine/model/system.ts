// A hook system is one program that runs hooks (its host), with its own files, events and replies.
import type { ProcessRunner } from '../process/runner';
import type { Variables } from '../shell/model';
import type { JsonObject } from '../text/json';
import type { Context } from './context';
import type { EventSummary, ToolInfo } from './event';
import type { Finding, RuleInfo } from './finding';
import type { ConfigLocation, HandlerRef, HookFile, HookSet } from './hook';
import type { HookEditing } from './hook-edit';
import type { ProbeSupport, TestSupport } from './probe';
import type { Step, Trace } from './trace';

export interface EventInfo {
  name: string;
  /** Completes "Fires …". */
  fires: string;
  /** Whether it is about a tool call, and so whether its handlers have matchers. */
  hasTool: boolean;
  /** Markdown: what a hook receives, and what it may reply. */
  payload: string;
  replies: string;
}

export interface Matcher {
  /** Why the pattern is invalid. An invalid matcher selects nothing. */
  error: string | null;
  /** Set for a pattern that is too costly to run, and so selects nothing here. It completes "It is …". */
  exceededLimit?: string;
  selects(tool: string): boolean;
}

export interface ReplayOptions {
  dryRun?: boolean;
  /** Runs only the handlers that this accepts; the others are listed as skipped. */
  only?: (ref: HandlerRef) => boolean;
  /** Aborting ends the running processes, and the replay rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called as each handler starts, before its step has any results. */
  onStepStart?: (step: Step) => void;
}

export interface ReplayRun extends ReplayOptions {
  context: Context;
  runner: ProcessRunner;
}

/** Replays a series of events. It may keep state, or a process, between them. */
export interface Replayer {
  replay(event: string, payload: JsonObject): Promise<Trace>;
  close?(): Promise<void>;
}

/** Shared code, the extension and the command line know a system only through this. */
export interface HookSystem<File extends HookFile = HookFile> {
  id: string;
  title: string;
  /** Matches the base names of its hook files. */
  fileName: RegExp;
  /** A cheap check of a file with such a name, for a system that owns only some of them. */
  mayOwn?(path: string, context: Context): boolean;
  /** Whether it reads a file that the user names and that no system's `fileName` matches. */
  acceptsAnyFileName?: boolean;
  /** Whether its events are offered even in a workspace that has none of its files. */
  isAlwaysShown?: boolean;
  /** Whether `--fix` writes its workspace file when no file is named. */
  isFixedByDefault?: boolean;
  events: readonly EventInfo[];
  getTools(context: Context): ToolInfo[];
  compileMatcher?(pattern: string | null): Matcher;
  /** A JSON Schema that completes and explains the keys of its files, and asserts nothing. */
  getKeySchema?(): JsonObject;

  /** The files that apply to the workspace, highest precedence first. */
  discover(context: Context): ConfigLocation[] | Promise<ConfigLocation[]>;
  /** Classifies a file that `discover` didn't find; null if it doesn't belong to this system. */
  recognize(path: string, context: Context): ConfigLocation | null;
  /** Files and folders, existing or not, a change to which may change what `discover` finds. */
  getWatchedPaths(context: Context): string[];
  /**
   * Only for a system whose `discover` scans the whole workspace, which editors put off until it
   * matters. Such a system keeps its scan in the memo, under its own id. This drops what the scan
   * knows about a path that changed on disk, and returns whether its hooks may have changed.
   */
  invalidateScan?(path: string, context: Context): boolean;
  /** Loads the files together, since one can shadow another. */
  load(locations: readonly ConfigLocation[], context: Context): File[] | Promise<File[]>;
  check(file: File, set: HookSet): Finding[];
  /** Every rule that `check` can report, for `--ignore` and the reference page. */
  rules?: readonly RuleInfo[];
  /** What is known of the variables that the file's commands get. */
  getVariables?(file: File, context: Context): Variables;
  /** The scripts behind a handler whose command only wraps another one. */
  getWrappedScripts?(ref: HandlerRef, context: Context): { path: string; exists: boolean }[];

  /** The handlers that an event would run, in order, if none ended the chain. */
  plan(files: readonly File[], event: string, tool: string | null): HandlerRef[];
  startReplay(files: readonly File[], run: ReplayRun): Replayer;
  /** A harmless payload. */
  createSample(event: string, tool: string | null, context: Context): JsonObject;
  /** The events that a payload can be, by the name it gives or else by its shape. */
  identify(payload: JsonObject): string[];
  /** What a list shows of a payload, beside the event's name. */
  summarizePayload?(payload: JsonObject): EventSummary;
  /** The workspace folders that a payload names, as paths on the machine that sent it. */
  getWorkspaces(payload: JsonObject): string[];

  editing?: HookEditing;
  probeSupport: ProbeSupport;
  testSupport: TestSupport;
}
