// A hook system is a program that runs hooks, such as Antigravity, with its own files, events and
// reply format. This is the interface that each one implements.
import type { ProcessRunner } from '../process/runner';
import type { Variables } from '../shell/model';
import type { JsonObject } from '../text/json';
import type { Context } from './context';
import type { DiffSupport } from './diff';
import type { EventSummary, ToolInfo, Try } from './event';
import type { Finding, RuleInfo } from './finding';
import type { GuardHandler } from './guard';
import type { ConfigLocation, HandlerRef, HookFile, HookSet } from './hook';
import type { HookEditing } from './hook-edit';
import type { ProbeSupport, TestSupport } from './probe';
import type { HookEvent, Note, Step, Trace } from './trace';
import type { Unchecked } from './unchecked';

export interface EventInfo {
  name: string;
  /** When the event fires, worded to follow "Fires", as in "before a tool call". */
  fires: string;
  /** `fires` in a few words, for the Hooks view. The tools follow a tool event's, as in "before". */
  timing?: string;
  /** Whether the event is about a tool call. Only then do its handlers have matchers. */
  hasTool: boolean;
  /** For an event that a prompt sets off: the payload's field that holds it. */
  promptField?: string;
  /** Markdown that describes what a hook receives. */
  payload: string;
  /** Markdown that describes what a hook may reply. */
  replies: string;
  /** As JSON: the telling part of a payload, and a reply that has an effect. */
  examples?: { payload: string | null; reply: string | null };
}

/** A compiled pattern that decides which tools a handler runs for. */
export interface Matcher {
  /** Why the pattern is invalid, or null. An invalid pattern matches no tool. */
  error: string | null;
  /** The size limit that the pattern exceeds, worded to follow "It is". It then matches no tool. */
  exceededLimit?: string;
  matches(tool: string): boolean;
}

export interface ReplayOptions {
  /** Lists the handlers that would run, and runs none. */
  dryRun?: boolean;
  /** Runs only the handlers for which this returns true; the others are listed as skipped. */
  only?: (ref: HandlerRef) => boolean;
  /** Aborting ends the running processes, and the replay rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called as each handler starts, before its step has any results. A null timeout means none. */
  onStepStart?: (step: Step, timeoutMs: number | null) => void;
  /** Called as a handler prints. This and `onStepEnd` get the same object as `onStepStart`. */
  onStepOutput?: (step: Step, stream: 'stdout' | 'stderr', text: string) => void;
  onStepEnd?: (step: Step) => void;
  /** Keeps the scratch folder's files in each step's `launch`. */
  keepsScratchFiles?: boolean;
  /** Called before each handler's process starts. Null runs it as usual. */
  debug?: (ref: HandlerRef, env: NodeJS.ProcessEnv, run: ReplayRuntime) => DebugRun | null;
}

/** How a process that is debugged differs from an ordinary one. It also has no timeout. */
export interface DebugRun {
  /** Null if the command stays as it is. */
  command: string | null;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** Removes what the debugger itself printed. */
  cleanStderr(bytes: Buffer): Buffer;
  getNotes(): Note[];
  close(): void;
}

/** The options of a replay, with the context and the runner that starts its processes. */
export interface ReplayRuntime extends ReplayOptions {
  context: Context;
  runner: ProcessRunner;
}

/** Replays a series of events. It may keep state, or a process, between them. */
export interface Replayer {
  replay(event: string, payload: JsonObject): Promise<Trace>;
  close?(): Promise<void>;
}

/** For a system some of whose handlers read their rules from a JSON file, their policy. */
export interface PolicySupport {
  /** Null for a handler that has none. The file need not exist. */
  getPath(ref: HandlerRef, context: Context): string | null;
  /** The hook file that would name a policy at this path; null if none is ever put there. */
  getHookFilePath(path: string): string | null;
  check(
    path: string,
    readers: readonly HandlerRef[],
    context: Context,
  ): Promise<Pick<HookFile, 'text' | 'loads'> & { findings: Finding[] }>;
}

/** Code that isn't specific to one system uses a system only through this interface. */
export interface HookSystem<File extends HookFile = HookFile> {
  id: string;
  /** The name shown to users. */
  title: string;
  /** Matches the base names of its hook files. */
  fileName: RegExp;
  /** A quick test for a system whose `fileName` also matches files without hooks, such as `*.py`. */
  mayHaveHooks?(path: string, context: Context): boolean;
  /** A quick test for a file that may be one of its own, although `fileName` doesn't match. */
  mayOwnPath?(path: string): boolean;
  /** Whether it loads a file given on the command line whose name matches no system's `fileName`. */
  acceptsAnyFileName?: boolean;
  /** Whether its events are offered even in a workspace that has none of its files. */
  isAlwaysShown?: boolean;
  /** Whether `check --fix` changes its workspace file when the command line names no file. */
  isFixedByDefault?: boolean;
  events: readonly EventInfo[];
  getTools(context: Context): ToolInfo[];
  compileMatcher?(pattern: string | null): Matcher;
  /** A JSON Schema for completions and hovers on its files' keys. It doesn't validate. */
  getKeySchema?(): JsonObject;

  /** The files that apply to the workspace, highest precedence first. */
  discover(context: Context): ConfigLocation[] | Promise<ConfigLocation[]>;
  /** The location of a file that `discover` didn't find, or null if it isn't this system's. */
  recognize(path: string, context: Context): ConfigLocation | null;
  /** The files and folders that `discover` depends on, including those that don't exist yet. */
  getWatchedPaths(context: Context): string[];
  /**
   * Only for a system whose `discover` scans the whole workspace, and caches the result in
   * `context.memo` under the system's id. Removes a changed path from that cache, and returns
   * whether any hooks may have changed.
   */
  invalidateScan?(path: string, context: Context): boolean;
  /** Loads the files together, since a hook in one can override a hook in another. */
  load(locations: readonly ConfigLocation[], context: Context): File[] | Promise<File[]>;
  /** What may hold hooks for this workspace, and is not among the loaded files. */
  findSkipped?(files: readonly File[], context: Context): Unchecked[] | Promise<Unchecked[]>;
  /** The files whose active hooks wait for the user to trust their folder. */
  findUntrusted?(files: readonly File[], context: Context): Unchecked[];
  /** Why a file that the user named gets no verdict. Null unless it is another program's. */
  describeForeignFile?(file: File, context: Context): Unchecked | null;
  /** The system's own faults, in the selected version and platform, that affect these hooks. */
  describeKnownFaults?(files: readonly File[], context: Context): Note | null;
  check(file: File, set: HookSet): Finding[];
  /** Whether the agent's action is refused when this handler fails. */
  blocksOnFailure?(handler: File['hooks'][number]['handlers'][number], context: Context): boolean;
  /** Whether its author tried to turn the handler off, in a way that the system ignores. */
  isMarkedOff?(handler: File['hooks'][number]['handlers'][number]): boolean;
  /** Every rule that `check` can report, for `--ignore` and the reference page. */
  rules?: readonly RuleInfo[];
  /** The environment variables that the file's commands get, as far as they are known. */
  getVariables?(file: File, context: Context): Variables;
  /** The scripts that a wrapper command runs, such as the original script of an imported hook. */
  getWrappedScripts?(ref: HandlerRef, context: Context): { path: string; exists: boolean }[];
  /** The files that define an imported handler, the one to edit first. Empty for any other. */
  getOrigins?(ref: HandlerRef, context: Context): string[];
  /** The runtime and the policy of a handler that runs the guard. Null for any other. */
  findGuard?(ref: HandlerRef, context: Context): GuardHandler | null;

  /** The handlers that an event would run, in order, unless one of them stops the rest. */
  plan(files: readonly File[], event: string, tool: string | null): HandlerRef[];
  startReplay(files: readonly File[], run: ReplayRuntime): Replayer;
  /** A made-up payload for the event, which is safe to send to real hooks. */
  createSample(event: string, tool: string | null, context: Context): JsonObject;
  /** The event that it would send for a typed command, path or prompt. Throws an InputError. */
  createTryEvent?(typed: Try, context: Context): HookEvent;
  /** The names of the events that a payload may belong to, by its event name or else its fields. */
  identify(payload: JsonObject): string[];
  /** A short description of a payload, for a list of events. */
  summarizePayload?(payload: JsonObject): EventSummary;
  /** The workspace folders that a payload names, as paths on the machine that sent it. */
  getWorkspaces(payload: JsonObject): string[];

  /** Missing for a system whose files Hookbench can't edit. */
  editing?: HookEditing;
  policies?: PolicySupport;
  probeSupport: ProbeSupport;
  testSupport: TestSupport;
  /** Missing for a system that has no calls or policies of its own to compare. */
  loadDiffSupport?: () => Promise<DiffSupport>;
}
