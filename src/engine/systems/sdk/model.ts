// Hooks written in Python with the SDK, as found by parsing their files without running them.
import type { Finding } from '../../model/finding';
import type { ConfigLocation, Hook, HookFile } from '../../model/hook';
import type { Span } from '../../text/span';

export const SYSTEM_ID = 'sdk';

export interface SdkLocation extends ConfigLocation {
  /** Whether this file carries the finding that the workspace scan hit a limit. Only the first does. */
  reportsIncompleteScan?: boolean;
}

/** A call such as `Guard(limit=3)` inside a function. Importing the file doesn't run it, so a replay does. */
export interface ConstructorCall {
  file: string;
  /** The arguments' source text, in parentheses. Null if they use a local variable or make a call. */
  arguments: string | null;
}

/** An item of a `hooks=[...]` list. */
export interface ListedHook {
  hook: Hook;
  constructorCall: ConstructorCall | null;
}

/** A place where hooks are passed to an agent, such as `LocalAgentConfig(hooks=[...])`. */
export interface Registration {
  span: Span;
  /** In the order of the list. They may be defined in other files. */
  members: ListedHook[];
  /** Whether the list may hold hooks that parsing can't identify. */
  mayHaveMore: boolean;
  /** Whether the list is at module level, so that importing the file creates it. */
  isAtTopLevel: boolean;
}

export interface SdkFile extends HookFile {
  registrations: Registration[];
  /** The rules run while the file loads, so that the result needs no syntax tree. */
  findings: Finding[];
}

export function createHook(
  location: ConfigLocation,
  name: string,
  span: Span,
  command: string,
  events: readonly string[],
): Hook {
  return {
    name,
    system: location.system,
    scope: location.scope,
    file: location.path,
    span,
    state: 'active',
    stateReason: null,
    enabled: null,
    handlers: events.map((event) => ({
      id: `${event}:${name}:${span.offset}`,
      event,
      matcher: null,
      command,
      label: null,
      timeoutMs: null,
      span,
      commandSpan: null,
      matcherSpan: null,
      timeoutSpan: null,
    })),
  };
}
