// goldengoose's hook files as they are decoded, with the JSON nodes that rules and edits need.
import type { Finding } from '../../model/finding';
import type { Handler, HookFile } from '../../model/hook';
import type { JsonNode } from '../../text/json-document';

export const SYSTEM_ID = 'goldengoose';

/** An item of an event's array. Each is one hook with one handler. */
export interface GoldengooseHandler extends Handler {
  timeoutMs: number;
  name: string;
  nameNode: JsonNode | null;
  /** A project's hook overrides the user's hook with the same event and normalized name. */
  normalizedName: string;
  node: JsonNode;
}

export interface Config {
  root: JsonNode | null;
  handlers: GoldengooseHandler[];
  loadErrors: Finding[];
}

export interface GoldengooseFile extends HookFile<GoldengooseHandler> {
  /** Each reason for goldengoose to drop the file. The rules add the consequence. */
  loadErrors: Finding[];
}
