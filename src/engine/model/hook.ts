import type { Span } from '../text/span';
import type { Context } from './context';
import type { Finding } from './finding';

export type Scope = 'workspace' | 'global' | 'plugin';
export type HookState = 'active' | 'disabled' | 'shadowed' | 'dropped';

export interface Plugin {
  name: string;
  folder: string;
  enabled: boolean;
  /** Whether it lies where the host installs plugins, rather than in a project. */
  installed: boolean;
  /** The folder of the plugin that takes this one's place. */
  replacedBy: string | null;
}

/** Where a hook file lies, and what that means to its host. */
export interface ConfigLocation {
  system: string;
  path: string;
  scope: Scope;
  /**
   * `read`: the host reads it. `uninstalled`: a plugin's own repository, judged and replayed as if
   * installed. `misplaced`: meant for this host, which doesn't look here. `loose`: named by the
   * user, and judged by its content alone.
   */
  discovery: 'read' | 'uninstalled' | 'misplaced' | 'loose';
  /** The project folder that the file belongs to; null for the user's own files. */
  root: string | null;
  /** Where its commands run; null when that can't be known. */
  workingDirectory: string | null;
  plugin: Plugin | null;
}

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

export interface Hook<H extends Handler = Handler> {
  name: string;
  system: string;
  scope: Scope;
  file: string;
  /** The span of its name. */
  span: Span;
  state: HookState;
  /** Why it isn't active, as a sentence; or a remark on an active hook. */
  stateReason: string | null;
  /** Its own switch, whatever its state; null where the format has none. */
  enabled: boolean | null;
  /** Marks Hookbench's own recorder, which is never replayed and draws no findings. */
  isRecorder?: boolean;
  handlers: H[];
}

export interface HookFile<H extends Handler = Handler> extends ConfigLocation {
  /** Without a byte order mark. Every span counts in this text. */
  text: string;
  /** Null when Hookbench could not read the file, and so has no verdict. */
  loads: boolean | null;
  /** The first reason why it doesn't load, or could not be read. Its message omits the consequence. */
  failure: Finding | null;
  hooks: Hook<H>[];
  /** What a file with no hooks of its own is there for, as a sentence. */
  description?: string;
  /** Hooks that it puts to work, and that replaying it runs, wherever they are defined. */
  registers?: Hook[];
}

/** All the hooks that apply to a workspace, in every system. */
export interface HookSet {
  context: Context;
  files: HookFile[];
}

export function getHooks<H extends Handler>(files: readonly HookFile<H>[]): Hook<H>[] {
  return files.flatMap((file) => file.hooks);
}

/** A handler together with what holds it. */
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
