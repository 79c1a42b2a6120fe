// Antigravity's hooks.json as it is decoded, with the JSON nodes that rules and edits need.
import type { Finding } from '../../model/finding';
import type { Handler, Hook, HookFile } from '../../model/hook';
import type { JsonDocument, JsonNode, Property } from '../../text/json-document';
import type { EventFact } from './facts/events';

export const SYSTEM_ID = 'antigravity';

/** The recorder's name sorts before any that starts with a letter or a digit. */
export const RECORDER_NAME = '!hookbench-recorder';

export interface AgyHandler extends Handler {
  timeoutMs: number;
  type: 'command' | 'prompt';
  node: JsonNode;
  /** The name that Antigravity's error messages give it. */
  agyId: string;
}

/** An item of a tool event's array. */
export interface Group {
  node: JsonNode;
  matcher: JsonNode | null;
  /**
   * The item's own `command`, if it is a handler and not a group. Antigravity reads it as an empty
   * group.
   */
  directCommand: string | null;
  handlers: AgyHandler[];
}

export interface EventEntry {
  fact: EventFact;
  property: Property;
  /** Empty for an event that takes handlers directly. */
  groups: Group[];
  handlers: AgyHandler[];
}

/** A hook as Antigravity decodes it: of duplicate keys, only the ones that win. */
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
}
