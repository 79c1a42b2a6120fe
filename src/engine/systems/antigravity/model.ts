import type { Handler, Hook, HookFile } from '../../model/hook';
import type { JsonDocument, JsonNode, Property } from '../../text/json-document';
import type { Span } from '../../text/span';
import type { EventFact } from './facts/events';

export const SYSTEM_ID = 'antigravity';

/** The recorder's name sorts before any that starts with a letter or a digit. */
export const RECORDER_NAME = '!hookbench-recorder';

export interface AgyHandler extends Handler {
  timeoutMs: number;
  type: 'command' | 'prompt';
  node: JsonNode;
  /** The name that the host's error messages give it. */
  hostId: string;
}

/** An item of a tool event's array. */
export interface Group {
  node: JsonNode;
  matcher: JsonNode | null;
  /** Set when the item is a handler in a group's place, which the host takes for an empty group. */
  strayCommand: string | null;
  handlers: AgyHandler[];
}

export interface EventEntry {
  fact: EventFact;
  property: Property;
  /** Empty for an event that takes handlers directly. */
  groups: Group[];
  handlers: AgyHandler[];
}

/** A hook as the host decodes it: of duplicate keys, only the ones that win. */
export interface HookEntry {
  name: string;
  property: Property;
  enabled: boolean;
  events: EventEntry[];
}

export type RejectionKind =
  | 'encoding'
  | 'bom'
  | 'empty'
  | 'comment'
  | 'trailing-comma'
  | 'syntax'
  | 'root-type'
  | 'top-level-event'
  | 'top-level-value'
  | 'wrong-type'
  | 'timeout-value'
  | 'handler-type'
  | 'command-with-prompt'
  | 'group-under-flat-event'
  | 'missing-command';

/** One reason for the host to drop a whole file. */
export interface Rejection {
  kind: RejectionKind;
  /** A clause with no capital and no full stop. */
  reason: string;
  suggestion: string;
  isInferred: boolean;
  span: Span;
  /** The property, value or handler at fault, for a fix to work on. */
  node: JsonNode | null;
  hook: string | null;
}

export interface Config {
  document: JsonDocument;
  entries: HookEntry[];
  rejections: Rejection[];
}

export type AgyHook = Hook<AgyHandler>;
export interface AgyFile extends HookFile<AgyHandler>, Config {}
