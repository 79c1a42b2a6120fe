import type { SourceHandler } from '../../../../runtime/bridge/formats';
import type { AgentId } from '../../../agents/agents';
import type { FileChange } from '../../../edit/file-update';
import type { ConfigLocation } from '../../../model/hook';
import type { JsonValue } from '../../../text/json';
import type { SourceEnvironment } from '../bridges/source-command';

export interface ImportRequest {
  /** Absolute: another agent's file, or a plugin's folder. */
  path: string;
  global?: boolean;
  /** For a file whose place and events don't tell. */
  agent?: AgentId;
}

export type Fidelity = 'exact' | 'approximate' | 'left-out';

/** One handler of the source, and what becomes of it. */
export interface ImportedHook {
  /** The source's own event, matcher and command. */
  event: string;
  matcher: string | null;
  command: string;
  fidelity: Fidelity;
  /** How it differs, or why it is left out. */
  notes: string[];
  /** The named hook that it becomes; null when it is left out. */
  name: string | null;
  enabled: boolean;
}

/** A part of a plugin other than its hooks. */
export interface PluginPart {
  kind: string;
  name: string;
  fidelity: Fidelity;
  note: string;
}

export interface ImportPlan {
  source: string;
  agent: AgentId;
  agentTitle: string;
  /** The hooks.json that gets the hooks. */
  file: string;
  /** Set when the source is that file itself: where its present text is kept. */
  keptAs: string | null;
  /** Whether the same source could be imported with `global` instead. */
  canGoGlobal: boolean;
  hooks: ImportedHook[];
  /** The names of earlier imported hooks that go. */
  removed: string[];
  parts: PluginPart[];
  warnings: string[];
  /** Only the files that change. */
  changes: FileChange[];
}

/** A handler as its file has it, with all that applies to it from around. */
export interface ParsedHandler {
  event: string;
  matcher: JsonValue | undefined;
  definition: JsonValue;
  /** A later key of the same name takes its place, or it lies outside `hooks`. */
  isIgnored: boolean;
  isDisabled: boolean;
}

/** What is being imported, and where to. */
export interface ImportContext extends SourceEnvironment {
  /** The file or folder that is read now. */
  source: string;
  /** How the record names it. */
  sourceId: string;
  /** The start of the hooks' names, unless another source has it. */
  key: string;
  target: ConfigLocation;
  /** The bridge's folder, from that of hooks.json. */
  bridgePath: string;
  /** Set when the source is that hooks.json itself: the file that keeps its text. */
  keptAs: string | null;
  handlers: ParsedHandler[];
  warnings: string[];
}

/** A handler that can be bridged. */
export interface BridgedHook {
  sourceHandler: SourceHandler;
  event: string;
  matcher: string | null;
  /** What to call it. */
  slug: string;
  enabled: boolean;
}

/** A bridged hook with the id that links its command in hooks.json to its entry in the record. */
export interface IdentifiedHook extends BridgedHook {
  id: string;
}
