import type { ProcessRunner } from '../process/runner';
import type { Variables } from '../shell/model';
import type { JsonObject } from '../text/json';
import type { Context } from './context';
import type { EventSummary } from './event';
import type { Finding, RuleInfo } from './finding';
import type { ConfigLocation, HandlerRef, HookFile, HookSet } from './hook';
import type { HookEditing } from './hook-edit';
import type { HookEvent, Step, Trace } from './trace';

export interface EventInfo {
  name: string;
  /** Completes "Fires …". */
  fires: string;
  /** Whether it is about a tool call, and so whether its handlers have matchers. */
  hasTool: boolean;
  /** Markdown: what arrives, and what a hook may answer. */
  payload: string;
  replies: string;
}

export interface ToolInfo {
  name: string;
  summary: string;
  /** Null when only the name is known. */
  args: string[] | null;
  /** The same tool's names in other versions of the host. */
  aliases: readonly string[];
  /** Whether the host version in force sends this name. */
  isCurrent: boolean;
}

export interface Matcher {
  /** Why the host refuses the pattern. An invalid matcher selects nothing. */
  error: string | null;
  /** Set for a pattern that is too costly to run, and so selects nothing here. It completes "It is …". */
  exceededLimit?: string;
  selects(tool: string): boolean;
}

export interface ReplayOptions {
  dryRun?: boolean;
  /** Runs only the handlers that this accepts; the others are listed as skipped. */
  only?: (declared: HandlerRef) => boolean;
  /** Aborting ends the running processes, and the replay rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called as each handler starts, with its step as yet unfilled. */
  onStepStart?: (step: Step) => void;
}

export interface ReplayRun extends ReplayOptions {
  context: Context;
  runner: ProcessRunner;
}

/** Replays a run of events, and may remember earlier ones or keep a process for them. */
export interface Replayer {
  replay(event: string, payload: JsonObject): Promise<Trace>;
  close?(): Promise<void>;
}

/** One host's hooks. `core` and the fronts know a system only through this. */
export interface HookSystem<File extends HookFile = HookFile> {
  id: string;
  title: string;
  /** Matches the base names of its hook files. */
  fileName: RegExp;
  /** A quick look at a file of such a name, for a system that owns only some of them. */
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

  /** The files that apply to the workspace, strongest first. */
  discover(context: Context): ConfigLocation[] | Promise<ConfigLocation[]>;
  /** What a file that discovery didn't find is to this system; null if none of its business. */
  recognize(path: string, context: Context): ConfigLocation | null;
  /** Files and folders, existing or not, a change to which may change what `discover` finds. */
  getWatchedPaths(context: Context): string[];
  /** Loads the files together, since one can shadow another. */
  load(places: readonly ConfigLocation[], context: Context): File[] | Promise<File[]>;
  check(file: File, set: HookSet): Finding[];
  /** Every rule that `check` can report, for `--ignore` and the reference page. */
  rules?: readonly RuleInfo[];
  /** What is known of the variables that the file's commands get. */
  getVariables?(file: File, context: Context): Variables;
  /** The scripts behind a handler whose command only wraps another one. */
  getWrappedScripts?(declared: HandlerRef, context: Context): { path: string; exists: boolean }[];

  /** The handlers that an event would run, in order, if none ended the chain. */
  plan(files: readonly File[], event: string, tool: string | null): HandlerRef[];
  startReplay(files: readonly File[], run: ReplayRun): Replayer;
  /** A harmless payload. */
  createSample(event: string, tool: string | null, context: Context): JsonObject;
  /** The events that a payload can be, by the name it gives or else by its shape. */
  identify(payload: JsonObject): string[];
  /** What a list shows of a payload, beside the event's name. */
  summarizePayload?(payload: JsonObject): EventSummary;
  /** The workspace folders that a payload names, as its own machine spelt them. */
  getWorkspaces(payload: JsonObject): string[];
  /** Another system's event in this one's terms; null if it has no counterpart. */
  translate?(event: HookEvent): HookEvent | null;

  editing?: HookEditing;
  probeSupport?: ProbeSupport;
}

/** What tests and probes must know of a host to treat its hooks fairly. All of it is optional. */
export interface ProbeSupport {
  /** Makes the host's own files that a sample names, such as a transcript, real inside `folder`. */
  stage?(payload: JsonObject, folder: string): JsonObject;
  /**
   * Forms of a sample whose tool call names a file, the most lifelike first. Nothing may be made
   * in the workspace, so each is unlike a real call in some way, and a hook need only survive one.
   */
  withRealFile?(sample: HookEvent, folder: string): JsonObject[];
  /** A sample that is just as harmless, but that a guard is likely to refuse; or null. */
  decoy?(sample: HookEvent): JsonObject | null;
  /** The event as it comes after `times` earlier ones in a turn; null if it doesn't come again. */
  repeat?(payload: JsonObject, times: number): JsonObject | null;
  /** Names that the host can send, beyond its known tools, and that the matcher may select. */
  openToolNames?(matcher: string): string[];
  /** Why a handler with this source would find nothing in calls to these tools; or null. */
  misreading?(source: string, tools: readonly string[]): string | null;
  /** Dotted paths of fields that mean nothing outside their own conversation. */
  localFields?: readonly string[];
  /** Fields that differ from event to event, and that few hooks read. */
  incidentalFields?: readonly string[];
}
