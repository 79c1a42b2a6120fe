import type { Finding } from '../../model/finding';
import type { ConfigLocation, Hook, HookFile } from '../../model/hook';
import type { Span } from '../../text/span';

export const SYSTEM_ID = 'sdk';

export interface SdkPlace extends ConfigLocation {
  /** Set on one file, when the scan that found it ended at its bounds. */
  reportsCutScan?: boolean;
}

/** How a function of the user's makes a hook from its class. */
export interface Construction {
  file: string;
  /** Python source, brackets included. Null if only that function could work them out. */
  arguments: string | null;
}

export interface Member {
  hook: Hook;
  construction: Construction | null;
}

/** A place where hooks are handed to an agent, such as `LocalAgentConfig(hooks=[...])`. */
export interface Registration {
  span: Span;
  /** In the order of the list. They may be defined in other files. */
  members: Member[];
  /** Whether the list may hold more than parsing can tell. */
  isOpen: boolean;
  /** Whether importing the file builds it, rather than a function that is called later. */
  isAtTopLevel: boolean;
}

export interface SdkFile extends HookFile {
  registrations: Registration[];
  /** Found while loading, so that no syntax tree outlives it. */
  faults: Finding[];
}

export function createHook(
  place: ConfigLocation,
  name: string,
  span: Span,
  command: string,
  events: readonly string[],
): Hook {
  return {
    name,
    system: place.system,
    scope: place.scope,
    file: place.path,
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
