// Hook files, hooks and handlers, in the form that every hook system loads them into.
import type { Span } from '../text/span';
import type { Context } from './context';
import type { Finding } from './finding';
import type { Unchecked } from './unchecked';

/** `agent`: it applies only within a custom agent. */
export type Scope = 'workspace' | 'global' | 'plugin' | 'agent';
/** `shadowed`: a hook of the same name overrides it. `dropped`: its file doesn't load. */
export type HookState = 'active' | 'disabled' | 'shadowed' | 'dropped';

export interface Plugin {
  name: string;
  folder: string;
  enabled: boolean;
  /** Whether it is where its system installs plugins, rather than in a project. */
  installed: boolean;
  /** The folder of the plugin that overrides this one, if any. */
  replacedBy: string | null;
}

/** Where a hook file is, and whether its system reads it there. */
export interface ConfigLocation {
  system: string;
  path: string;
  scope: Scope;
  /**
   * - `read`: it is in a location that the system reads.
   * - `uninstalled`: it is in a plugin's source folder, and is checked and replayed as if installed.
   * - `misplaced`: it has the system's format, but the system doesn't look in this location.
   * - `standalone`: the user named it, and only its content is checked, not its location.
   * - `definition`: it holds no hooks but names hook files, as a custom agent's own file does.
   */
  discovery: 'read' | 'uninstalled' | 'misplaced' | 'standalone' | 'definition';
  /** The project folder that the file belongs to; null for the user's own files. */
  root: string | null;
  /** Where its commands run; null when that can't be known. */
  workingDirectory: string | null;
  plugin: Plugin | null;
  /** For the scope `agent`: the names of the custom agents that it belongs to. */
  agents?: string[];
}

/** One command that runs on one event. */
export interface Handler {
  /** Unique within its hook file, and the same until the hook is edited. */
  id: string;
  event: string;
  matcher: string | null;
  command: string;
  /** What to show in place of a command that only wraps another one. */
  label: string | null;
  timeoutMs: number | null;
  span: Span;
  /** The spans of values, quotes included. */
  commandSpan: Span | null;
  matcherSpan: Span | null;
  timeoutSpan: Span | null;
}

/** A named set of handlers, which is enabled and disabled as a whole. */
export interface Hook<H extends Handler = Handler> {
  name: string;
  system: string;
  scope: Scope;
  /** The path of the hook file. */
  file: string;
  /** The span of its name. */
  span: Span;
  state: HookState;
  /** A sentence that explains the state, such as why the hook isn't active. */
  stateReason: string | null;
  /** Its own `enabled` setting, whatever its state; null where the format has none. */
  enabled: boolean | null;
  /** Marks Hookbench's own recorder, which is never replayed or checked. */
  isRecorder?: boolean;
  handlers: H[];
}

export interface HookFile<H extends Handler = Handler> extends ConfigLocation {
  /** Without a byte order mark. Every span's offset is relative to this text. */
  text: string;
  /** Whether the system loads the file. Null if Hookbench could not read it. */
  loads: boolean | null;
  /**
   * The first reason why the file doesn't load or couldn't be read. Its message omits the
   * consequence.
   */
  failure: Finding | null;
  hooks: Hook<H>[];
  /** A sentence that says what the file is for, if it defines no hooks itself. */
  description?: string;
  /**
   * For hooks written as code: those that this file passes to an agent, wherever they are defined.
   * Replaying the file runs them.
   */
  registeredHooks?: Hook[];
}

/** All the hooks that apply to a workspace, in every system. */
export interface HookSet {
  context: Context;
  files: HookFile[];
  /** What discovery saw and left out of `files`. `getUnchecked` adds the files that don't load. */
  skipped?: readonly Unchecked[];
}

export function getHooks<H extends Handler>(files: readonly HookFile<H>[]): Hook<H>[] {
  return files.flatMap((file) => file.hooks);
}

/** A handler together with its hook and its file. */
export interface HandlerRef<H extends Handler = Handler> {
  file: HookFile<H>;
  hook: Hook<H>;
  handler: H;
}

export function getHandlers<H extends Handler>(files: readonly HookFile<H>[]): HandlerRef<H>[] {
  return files.flatMap((file) =>
    file.hooks.flatMap((hook) => hook.handlers.map((handler) => ({ file, hook, handler }))),
  );
}
