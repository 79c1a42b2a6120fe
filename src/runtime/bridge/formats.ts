// The files by which Hookbench and an installed bridge talk to each other. Both import this module.

import type { AgentId } from '../../engine/agents/agents';

/**
 * In the bridge's header. Raise it when a release changes the bridge, so that no older one replaces
 * it.
 */
export const BRIDGE_VERSION = 2;

export const RECORD_VERSION = 1;

/** A handler as its own agent defined it. */
export interface SourceHandler {
  event: string;
  matcher?: string;
  if?: string;
  /** Only for an agent that tells two handlers with one command apart by it. */
  name?: string;
  command: string;
  /** With these, `command` is a program that is started with no shell. */
  args?: string[];
  commandWindows?: string;
  shell?: string;
  env?: Record<string, string>;
  onFailure?: string;
  timeoutMs: number;
}

/** `sources/KEY.json`: the handlers of one imported file. Folders are relative to hooks.json. */
export interface SourceRecord {
  version: number;
  agent: AgentId;
  /** The imported file. It identifies the record when that file is imported again. */
  source: string;
  /** Where the commands run; null for whichever workspace is open. */
  project: string | null;
  plugin: string | null;
  /** The servers that the import put into a plugin's mcp_config.json. */
  mcpServers?: string[];
  handlers: Record<string, SourceHandler>;
  /** Fingerprints of the source's other handlers, so that `check` doesn't take them for new ones. */
  leftOut?: string[];
}

/**
 * The event of a handler that runs no script, but tells the model what scripts said about a tool
 * call.
 */
export const FEEDBACK_EVENT = 'feedback';

export interface ScriptResult {
  /** Null if the script did not start, or timed out. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/** One run of a script: its stdin, and what came back. */
export interface Exchange extends ScriptResult {
  sent: string;
}

/** During a replay, the bridge appends to this file in the scratch folder. */
export const LOG_FILE = 'bridge.jsonl';

/** One line of that file. The replay turns an entry with a `level` into a note. */
export type LogEntry = Exchange | { level: 'info' | 'warning'; text: string };
