// What the guard is asked and what it answers, whichever agent is calling.

export const PRESETS = ['commands', 'files', 'secrets', 'self'] as const;
export type Preset = (typeof PRESETS)[number];

export type PolicyDecision = 'deny' | 'ask' | 'allow';

export interface CommandRule {
  match: string;
  decision: PolicyDecision;
  reason?: string;
}

export interface FileRule extends CommandRule {
  /** Without it, the rule covers both. */
  on?: 'read' | 'write';
}

/** A policy file, with every optional key filled in. */
export interface Policy {
  presets: Preset[];
  /** Ids of preset rules. */
  off: string[];
  commands: CommandRule[];
  files: FileRule[];
  /** Programs that run the rest of their line, such as "with-secrets --". */
  runners: string[];
}

/** One thing that a tool call does. A path is as the agent gave it, so it may be relative or a URL. */
export type Action =
  | { kind: 'command'; line: string; folder: string; shell: 'sh' | 'powershell' }
  /** Text typed into a command that is already running. */
  | { kind: 'input'; text: string }
  | { kind: 'read'; path: string }
  /** `content` is the text that the call adds, where it is known. */
  | { kind: 'write'; path: string; content?: string }
  /** Shows lines of the files under `path` that match `includes`, or of all when it is empty. */
  | { kind: 'search'; path: string; includes: string[] }
  | { kind: 'fetch'; url: string }
  /** A tool with no known meaning, such as an MCP server's. */
  | { kind: 'tool'; name: string; args: Record<string, unknown> };

export interface GuardContext {
  /** Absolute, with the main one first. */
  workspaces: string[];
  home: string;
  platform: NodeJS.Platform;
  env: Readonly<Record<string, string | undefined>>;
  /** The absolute paths of the policy and the runtime in use. */
  ownFiles: string[];
}

/** A call that passes gets none: the guard never approves. */
export interface Refusal {
  decision: 'deny' | 'ask';
  /** A preset rule's id, or the place of the user's rule, such as "commands[1]". */
  rule: string;
  /** What the call would do, then a safe way to do the job. */
  reason: string;
  /** The words of the simple command that was refused, with its runners taken off. */
  command?: string[];
  /** The absolute path that was refused. */
  file?: { path: string; on: 'read' | 'write' };
}

export interface PresetRule {
  id: string;
  preset: Preset;
  decision: 'deny' | 'ask';
  summary: string;
  /** The safe way to do the job, for the model. */
  advice: string;
  harmful: RuleExample;
  harmless: RuleExample;
  /** Whether `harmful` names only things that don't exist, so that it may be sent to any hook. */
  isInert: boolean;
}

export type RuleExample =
  { command: string } | { read: string } | { write: string; content?: string };
