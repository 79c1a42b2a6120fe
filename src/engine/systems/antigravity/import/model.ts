import type { SourceHandler } from '../../../../runtime/bridge/formats';
import type { AgentId } from '../../../agents/agents';
import type { FileChange } from '../../../edit/file-update';
import type { ConfigLocation } from '../../../model/hook';
import type { SourceEnvironment } from '../bridges/source-command';
import type { ParsedHandler } from '../bridges/source-file';

export interface ImportRequest {
  /** The absolute path of another agent's file, or of a plugin's folder. */
  path: string;
  global?: boolean;
  /** Overrides the agent that is detected from the file's location and events. */
  agent?: AgentId;
}

/** A `broken` hook is imported, but its script can't work until it is changed. */
export type Fidelity = 'exact' | 'approximate' | 'broken' | 'left-out';

/** One row of the report: a handler of the source, and how it is imported. */
export interface ImportedHook {
  /** The event, matcher and command are as the source has them. */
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

/** A part of a plugin or a settings file other than its hooks. */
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
  /** When the source is that hooks.json itself, the path of the copy that keeps its text. */
  keptAs: string | null;
  /** Whether the same source could be imported with `global` instead. */
  canGoGlobal: boolean;
  hooks: ImportedHook[];
  /** The names of the previously imported hooks that this import removes. */
  removed: string[];
  parts: PluginPart[];
  warnings: string[];
  /** Only the files that change. */
  changes: FileChange[];
}

/** What is being imported, and where to. */
export interface ImportContext extends SourceEnvironment {
  /** The absolute path of the file or folder being imported. */
  source: string;
  /** The source's path as the record stores it, which is the same on every machine. */
  sourceId: string;
  /** The preferred prefix of the hooks' names. It gets a number if another source uses it. */
  key: string;
  target: ConfigLocation;
  /** The bridge's folder, relative to the folder of hooks.json. */
  bridgePath: string;
  /** When the source is the target itself, the path of the copy that keeps its text. */
  keptAs: string | null;
  handlers: ParsedHandler[];
  protections: PluginPart[];
  warnings: string[];
}

/** A source handler, with the Antigravity event and matcher of the hook that will run it. */
export interface BridgedHook {
  sourceHandler: SourceHandler;
  event: string;
  matcher: string | null;
  /** The readable part of the hook's name. */
  slug: string;
  enabled: boolean;
}

/** A bridged hook with the id that links its command in hooks.json to its entry in the record. */
export interface IdentifiedHook extends BridgedHook {
  id: string;
}
