// Antigravity's hooks.json as it is decoded, with the JSON nodes that rules and edits need.
// "Agy" in a name is short for Antigravity, after its command, `agy`.
import type { Finding } from '../../model/finding';
import type { Handler, Hook, HookFile } from '../../model/hook';
import type { JsonDocument, JsonNode, Property } from '../../text/json-document';
import type { AgentDefinition } from './discovery/agent-definition';
import type { EventFact } from './facts/events';

export const SYSTEM_ID = 'antigravity';

/** The hook that records events. Hooks run in name order, and the "!" puts this one first. */
export const RECORDER_NAME = '!hookbench-recorder';

export interface AgyHandler extends Handler {
  timeoutMs: number;
  type: 'command' | 'prompt';
  node: JsonNode;
  /** The name that Antigravity's error messages give it. */
  agyId: string;
}

/** An item of a tool event's array: a matcher, and the handlers that run for the tools it selects. */
export interface MatcherGroup {
  node: JsonNode;
  matcher: JsonNode | null;
  /**
   * Set when a handler was written where a group belongs: its `command`. Antigravity reads such an
   * item as an empty group, so the command never runs.
   */
  directCommand: string | null;
  handlers: AgyHandler[];
}

export interface EventEntry {
  /** What is known about the event: its row in `EVENTS`. */
  fact: EventFact;
  property: Property;
  /** Empty for an event that takes handlers directly. */
  groups: MatcherGroup[];
  /** The key is repeated, so a group may have the matcher or the handlers of an earlier one. */
  isMerged: boolean;
  handlers: AgyHandler[];
}

/** A hook as Antigravity decodes it: where a key is duplicated, only the one that takes effect. */
export interface HookEntry {
  name: string;
  property: Property;
  enabled: boolean;
  events: EventEntry[];
}

export interface Config {
  document: JsonDocument;
  entries: HookEntry[];
  /** Each reason for Antigravity to drop the file. Its rule adds the consequence and the fixes. */
  loadErrors: Finding[];
}

export type AgyHook = Hook<AgyHandler>;
export interface AgyFile extends HookFile<AgyHandler>, Config {
  isUtf16: boolean;
  /** Set for a custom agent's own file. */
  agent?: AgentDefinition;
}
