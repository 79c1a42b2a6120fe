import type { Fix } from '../../model/finding';
import type { Handler, HookFile } from '../../model/hook';
import type { JsonNode } from '../../text/json-document';
import type { Span } from '../../text/span';

export const SYSTEM_ID = 'goldengoose';

/** Each entry of an event's array is one hook with one handler. */
export interface Entry extends Handler {
  timeoutMs: number;
  name: string;
  nameNode: JsonNode | null;
  /** The normalised name, by which a project's hook overrides the user's. */
  key: string;
  node: JsonNode;
}

/** One reason for goldengoose to refuse a file. */
export interface Rejection {
  rule:
    | 'team-syntax'
    | 'team-version'
    | 'team-unknown-key'
    | 'team-shape'
    | 'team-name'
    | 'team-timeout';
  /** A clause with no capital and no full stop. */
  reason: string;
  cure: string;
  isInferred: boolean;
  span: Span;
  hook: string | null;
  fixes: Fix[];
}

export interface Config {
  root: JsonNode | null;
  entries: Entry[];
  rejections: Rejection[];
}

export interface TeamFile extends HookFile<Entry> {
  rejections: Rejection[];
}
