// Maps Antigravity's events and tools to the neutral terms of engine/agents. It holds no other
// agent's names: the rules, the import and the bridge all look those up there.

import {
  getToolKinds,
  KNOWN_AGENTS,
  type CanonicalEvent,
  type ToolField,
  type ToolKind,
} from '../../../agents/agents';
import type { EventName } from './events';

export const NEAREST_EVENTS: Readonly<Record<CanonicalEvent, EventName>> = {
  start: 'SessionStart',
  prompt: 'PreInvocation',
  'before-model': 'PreInvocation',
  'after-model': 'PostInvocation',
  'before-tool': 'PreToolUse',
  'tool-succeeded': 'PostToolUse',
  'tool-failed': 'PostToolUse',
  'after-tool': 'PostToolUse',
  stop: 'Stop',
};

export interface ToolMapping {
  kind: ToolKind;
  /** The argument that holds each field. Null for a tool whose arguments are not known. */
  args: Readonly<Partial<Record<ToolField, string>>> | null;
  /** An argument that holds a list, each item of which would be a call of its own elsewhere. */
  listArgument?: string;
}

const REPLACE_ARGS = {
  path: 'TargetFile',
  oldText: 'TargetContent',
  newText: 'ReplacementContent',
  replaceAll: 'AllowMultiple',
  instruction: 'Instruction',
};

/** By tool name, for both generations of names. */
export const TOOL_MAPPINGS: Readonly<Record<string, ToolMapping>> = {
  run_command: {
    kind: 'shell',
    args: { command: 'CommandLine', folder: 'Cwd', isDaemon: 'IsDaemon' },
  },
  read_file: { kind: 'read', args: { path: 'Path', firstLine: 'StartLine', lastLine: 'EndLine' } },
  view_file: {
    kind: 'read',
    args: { path: 'AbsolutePath', firstLine: 'StartLine', lastLine: 'EndLine' },
  },
  write_file: { kind: 'write', args: { path: 'Path', content: 'Content' } },
  write_to_file: { kind: 'write', args: { path: 'TargetFile', content: 'CodeContent' } },
  edit_file: { kind: 'edit', args: { path: 'Path', oldText: 'Target', newText: 'Replacement' } },
  replace_file_content: { kind: 'edit', args: REPLACE_ARGS },
  multi_replace_file_content: {
    kind: 'edit',
    args: REPLACE_ARGS,
    listArgument: 'ReplacementChunks',
  },
  notebook_edit: { kind: 'notebook', args: null },
  list_dir: { kind: 'list', args: { path: 'DirectoryPath' } },
  find_by_name: { kind: 'find', args: { path: 'SearchDirectory', pattern: 'Pattern' } },
  grep_search: { kind: 'grep', args: { path: 'SearchPath', pattern: 'Query' } },
  read_url_content: { kind: 'fetch', args: { url: 'Url' } },
  search_web: { kind: 'search', args: { query: 'query' } },
  invoke_subagent: {
    kind: 'subagent',
    args: { prompt: 'Prompt', role: 'Role', subagentType: 'TypeName' },
    listArgument: 'Subagents',
  },
  ask_question: { kind: 'question', args: { questions: 'questions' } },
};

/** The argument of a search that holds the globs of the files to look in. */
export const FILTER_ARGUMENT = 'Includes';

/** By tool name, the argument that is typed into a running command. The second is inferred. */
export const INPUT_ARGUMENTS: Readonly<Record<string, string>> = {
  manage_task: 'Input',
  send_command_input: 'Input',
};

export function getToolsByKind(kinds: readonly ToolKind[]): string[] {
  return Object.entries(TOOL_MAPPINGS).flatMap(([name, { kind }]) =>
    kinds.includes(kind) ? [name] : [],
  );
}

let foreignEvents: Map<string, EventName | null> | undefined;

/**
 * Antigravity's nearest event to another agent's, in any letter case; null if it has none.
 * Undefined for an unknown name, and for one that Antigravity has too.
 */
export function mapForeignEvent(key: string): EventName | null | undefined {
  foreignEvents ??= new Map(
    KNOWN_AGENTS.toReversed()
      .flatMap(({ events, otherEvents }) => Object.entries({ ...events, ...otherEvents }))
      .flatMap(([name, event]) => {
        const nearest = event && NEAREST_EVENTS[event];
        return nearest === name ? [] : [[name.toLowerCase(), nearest] as const];
      }),
  );
  return foreignEvents.get(key.toLowerCase());
}

/** Antigravity's names for another agent's tool. Undefined if it has none, or has this name too. */
export function mapForeignTool(name: string): readonly string[] | undefined {
  if (Object.hasOwn(TOOL_MAPPINGS, name)) return undefined;
  for (const agent of KNOWN_AGENTS) {
    const kinds = getToolKinds(agent, (known) => known === name);
    if (kinds.length > 0) return getToolsByKind(kinds);
  }
  return undefined;
}
