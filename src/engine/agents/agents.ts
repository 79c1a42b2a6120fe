// The one table of other coding agents. The rules, the import and the installed bridge all read it.
// (The bridge is the script that runs an imported hook under Antigravity.)
// Events, tools and arguments are described in neutral terms, which a hook system maps to its own.

export const AGENT_IDS = ['claude', 'gemini', 'codex'] as const;
export type AgentId = (typeof AGENT_IDS)[number];

/** When an event fires, whatever its agent calls it. `after-tool` covers success and failure. */
export type CanonicalEvent =
  | 'start'
  | 'prompt'
  | 'before-model'
  | 'after-model'
  | 'before-tool'
  | 'tool-succeeded'
  | 'tool-failed'
  | 'after-tool'
  | 'stop';

/** What a tool does, whatever its agent calls it. */
export type ToolKind =
  | 'shell'
  | 'read'
  | 'write'
  | 'edit'
  | 'notebook'
  | 'list'
  | 'find'
  | 'grep'
  | 'fetch'
  | 'search'
  | 'subagent'
  | 'question';

/** What a tool's argument holds, whatever its agent calls it. */
export type ToolField =
  | 'command'
  | 'folder'
  | 'isDaemon'
  | 'path'
  | 'firstLine'
  | 'lastLine'
  | 'lineCount'
  | 'content'
  | 'oldText'
  | 'newText'
  | 'replaceAll'
  | 'instruction'
  | 'patch'
  | 'pattern'
  | 'url'
  | 'query'
  | 'prompt'
  | 'role'
  | 'subagentType'
  | 'questions';

export interface AgentTool {
  /** The names that a matcher can select it by. The first is the `tool_name` in payloads. */
  names: readonly [string, ...string[]];
  /** What each key of the payload's `tool_input` holds. */
  input: Readonly<Record<string, ToolField>>;
}

/** Enough about an agent to recognize its names in a hook file. */
export interface AgentNames {
  /** The events that the bridge translates. */
  events: Readonly<Record<string, CanonicalEvent>>;
  /** The events that the bridge doesn't translate. Null for one that has no canonical event. */
  otherEvents: Readonly<Record<string, CanonicalEvent | null>>;
  tools: Readonly<Partial<Record<ToolKind, AgentTool>>>;
}

/** An agent whose hooks can be imported. */
export interface Agent extends AgentNames {
  title: string;
  /** Relative to a project or the home folder. */
  settingsFiles: readonly string[];
  /** Relative to a plugin's folder. */
  pluginManifest?: string;
  /** The unit of a handler's `timeout`, and the timeout of a handler that sets none. */
  timeout: { unitMs: number; defaultMs: number };
  shell: { posix: string; win32: string };
  /** Environment variables that hold the project's folder. */
  projectVariables: readonly string[];
  /** The environment variable that holds the session's id. */
  sessionVariable?: string;
  /** Whether a matcher of plain names is a list of exact names, not a regular expression. */
  allowsNameListMatchers: boolean;
  /** Whether plain text on stdout is added as context, at a session's start or a prompt. */
  plainTextIsContext: boolean;
  /** Whether JSON on stdout counts as a reply even if the exit status isn't 0. */
  readsJsonOnAnyExit?: boolean;
  /** Whether the agent continues its turn when a stop hook replies with additional context. */
  stopContextContinuesTurn?: boolean;
  /** Whether the input's `cwd` is the folder that a shell command runs in. */
  cwdFollowsCommand?: boolean;
  /** The reply's key for changed tool input, and whether that is merged in or replaces it. */
  rewrite: { key: string; merges: boolean };
  /** How it names an MCP tool, with `{server}` and `{tool}` as placeholders. */
  mcpToolNameTemplate: string;
  /** The names of its tools that have no `ToolKind`. */
  otherTools: readonly string[];
}

const CLAUDE_EVENTS: Agent['events'] = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'tool-succeeded',
  PostToolUseFailure: 'tool-failed',
  Stop: 'stop',
};

const CLAUDE: Agent = {
  title: 'Claude Code',
  settingsFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  pluginManifest: '.claude-plugin/plugin.json',
  events: CLAUDE_EVENTS,
  otherEvents: {
    PermissionRequest: null,
    SessionEnd: null,
    PreCompact: null,
    PostCompact: null,
    Notification: null,
    SubagentStart: null,
    SubagentStop: null,
    StopFailure: null,
    Setup: null,
  },
  timeout: { unitMs: 1000, defaultMs: 600_000 },
  shell: { posix: 'sh', win32: 'bash' },
  projectVariables: ['CLAUDE_PROJECT_DIR'],
  allowsNameListMatchers: true,
  plainTextIsContext: true,
  readsJsonOnAnyExit: true,
  stopContextContinuesTurn: true,
  cwdFollowsCommand: true,
  rewrite: { key: 'updatedInput', merges: false },
  mcpToolNameTemplate: 'mcp__{server}__{tool}',
  tools: {
    shell: { names: ['Bash'], input: { command: 'command', run_in_background: 'isDaemon' } },
    read: {
      names: ['Read'],
      input: { file_path: 'path', offset: 'firstLine', limit: 'lineCount' },
    },
    write: { names: ['Write'], input: { file_path: 'path', content: 'content' } },
    edit: {
      names: ['Edit', 'MultiEdit'],
      input: {
        file_path: 'path',
        old_string: 'oldText',
        new_string: 'newText',
        replace_all: 'replaceAll',
      },
    },
    notebook: { names: ['NotebookEdit'], input: {} },
    list: { names: ['LS'], input: { path: 'path' } },
    find: { names: ['Glob'], input: { pattern: 'pattern', path: 'path' } },
    grep: { names: ['Grep'], input: { pattern: 'pattern', path: 'path' } },
    fetch: { names: ['WebFetch'], input: { url: 'url' } },
    search: { names: ['WebSearch'], input: { query: 'query' } },
    subagent: {
      names: ['Agent', 'Task'],
      input: { prompt: 'prompt', description: 'role', subagent_type: 'subagentType' },
    },
    question: { names: ['AskUserQuestion'], input: { questions: 'questions' } },
  },
  otherTools: ['TodoWrite', 'Skill', 'ExitPlanMode', 'EnterPlanMode', 'PowerShell'],
};

const GEMINI: Agent = {
  title: 'Gemini CLI',
  settingsFiles: ['.gemini/settings.json'],
  events: {
    SessionStart: 'start',
    BeforeAgent: 'prompt',
    BeforeTool: 'before-tool',
    AfterTool: 'after-tool',
    AfterAgent: 'stop',
  },
  otherEvents: {
    BeforeModel: 'before-model',
    AfterModel: 'after-model',
    BeforeToolSelection: null,
    SessionEnd: null,
    PreCompress: null,
    Notification: null,
  },
  timeout: { unitMs: 1, defaultMs: 60_000 },
  shell: { posix: 'bash', win32: 'powershell' },
  projectVariables: ['GEMINI_PROJECT_DIR', 'GEMINI_CWD', 'CLAUDE_PROJECT_DIR'],
  sessionVariable: 'GEMINI_SESSION_ID',
  allowsNameListMatchers: false,
  plainTextIsContext: false,
  rewrite: { key: 'tool_input', merges: true },
  mcpToolNameTemplate: 'mcp_{server}_{tool}',
  tools: {
    shell: {
      names: ['run_shell_command'],
      input: { command: 'command', dir_path: 'folder', is_background: 'isDaemon' },
    },
    read: {
      names: ['read_file'],
      input: { file_path: 'path', start_line: 'firstLine', end_line: 'lastLine' },
    },
    write: { names: ['write_file'], input: { file_path: 'path', content: 'content' } },
    edit: {
      names: ['replace'],
      input: {
        file_path: 'path',
        old_string: 'oldText',
        new_string: 'newText',
        allow_multiple: 'replaceAll',
        instruction: 'instruction',
      },
    },
    list: { names: ['list_directory'], input: { dir_path: 'path' } },
    find: { names: ['glob'], input: { pattern: 'pattern', dir_path: 'path' } },
    grep: {
      names: ['grep_search', 'search_file_content'],
      input: { pattern: 'pattern', dir_path: 'path' },
    },
    fetch: { names: ['web_fetch'], input: { prompt: 'url', url: 'url' } },
    search: { names: ['google_web_search'], input: { query: 'query' } },
    question: { names: ['ask_user'], input: { questions: 'questions' } },
  },
  otherTools: [
    'read_many_files',
    'save_memory',
    'write_todos',
    'activate_skill',
    'enter_plan_mode',
    'exit_plan_mode',
  ],
};

const CODEX: Agent = {
  title: 'Codex',
  settingsFiles: ['.codex/hooks.json'],
  pluginManifest: '.codex-plugin/plugin.json',
  events: CLAUDE_EVENTS,
  otherEvents: {},
  timeout: { unitMs: 1000, defaultMs: 600_000 },
  shell: { posix: 'bash', win32: 'cmd' },
  projectVariables: [],
  allowsNameListMatchers: true,
  plainTextIsContext: true,
  rewrite: { key: 'updatedInput', merges: false },
  mcpToolNameTemplate: 'mcp__{server}__{tool}',
  tools: {
    shell: { names: ['Bash'], input: { command: 'command' } },
    // Codex writes and edits with one tool, and accepts Claude Code's two names as aliases of it.
    write: {
      names: ['apply_patch', 'Write', 'Edit'],
      input: { command: 'patch', file_path: 'path', content: 'content' },
    },
    edit: {
      names: ['apply_patch', 'Edit', 'Write'],
      input: { command: 'patch', file_path: 'path', old_string: 'oldText', new_string: 'newText' },
    },
    subagent: {
      names: ['spawn_agent', 'Agent'],
      input: { message: 'prompt', agent_type: 'subagentType' },
    },
  },
  otherTools: ['update_plan'],
};

/** Cursor's hooks can't be imported, but people paste them, so the rules know its names. */
const CURSOR: AgentNames = {
  events: {},
  otherEvents: {
    beforeSubmitPrompt: 'prompt',
    beforeShellExecution: 'before-tool',
    beforeMCPExecution: 'before-tool',
    beforeReadFile: 'before-tool',
    afterShellExecution: 'after-tool',
    afterMCPExecution: 'after-tool',
    afterFileEdit: 'after-tool',
  },
  tools: { shell: { names: ['Shell'], input: {} } },
};

export const AGENTS: Readonly<Record<AgentId, Agent>> = {
  claude: CLAUDE,
  gemini: GEMINI,
  codex: CODEX,
};

/** Where two agents use one name, the earlier agent's meaning is assumed. */
export const KNOWN_AGENTS: readonly AgentNames[] = [CLAUDE, GEMINI, CODEX, CURSOR];

/** Variables that only other agents and editors set. */
export const FOREIGN_VARIABLES =
  /^(CLAUDE_(PROJECT_DIR|PLUGIN_\w+|ENV_FILE|FILE_PATHS?|TOOL_\w+|SESSION_ID)|GEMINI_(CWD|SESSION_ID)|(GEMINI|CURSOR|FACTORY)_(PROJECT_DIR|PLUGIN_ROOT)|extensionPath|workspace(Folder|Path|Root))$/;

/** Folders whose hook files belong to another agent. */
export const FOREIGN_FOLDERS =
  /^\.(claude|codex|cursor|github|windsurf|factory|kiro|copilot)(-plugin)?$/;

/** A folder with one of these is another agent's plugin, with its hooks in `hooks/hooks.json`. */
export const FOREIGN_MANIFESTS = [
  '.claude-plugin/plugin.json',
  '.codex-plugin/plugin.json',
  '.cursor-plugin/plugin.json',
  'gemini-extension.json',
];

export function isAgentId(name: unknown): name is AgentId {
  return typeof name === 'string' && Object.hasOwn(AGENTS, name);
}

/** Null for an event that the bridge doesn't translate. */
export function getCanonicalEvent({ events }: Agent, event: string): CanonicalEvent | null {
  return (Object.hasOwn(events, event) && events[event]) || null;
}

export function isToolEvent(event: CanonicalEvent | null): boolean {
  return event?.includes('tool') ?? false;
}

/** The kinds of an agent's tools that have a name for which `isSelected` holds. */
export function getToolKinds(
  { tools }: AgentNames,
  isSelected: (name: string) => boolean,
): ToolKind[] {
  return (Object.keys(tools) as ToolKind[]).filter((kind) => tools[kind]?.names.some(isSelected));
}

/** The names that a matcher lists. Null if its agent reads it as a regular expression. */
export function parseMatcherList(matcher: string | undefined, agent: Agent): string[] | null {
  if (!agent.allowsNameListMatchers || !matcher || !/^[\w\- ,|]+$/.test(matcher)) return null;
  return matcher
    .split(/[|,]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Tests a matcher as its own agent would. Throws for an invalid regular expression. */
export function testMatcher(matcher: string | undefined, name: string, agent: Agent): boolean {
  if (!matcher || matcher === '*') return true;
  return parseMatcherList(matcher, agent)?.includes(name) ?? new RegExp(matcher).test(name);
}

/** The variables by which an agent tells a command where its project and its plugin are. */
export function getFolderVariables(
  agent: Agent,
  project: string | null,
  plugin: string | null,
): Record<string, string> {
  return {
    ...(project !== null &&
      Object.fromEntries(agent.projectVariables.map((name) => [name, project]))),
    ...(plugin !== null && { CLAUDE_PLUGIN_ROOT: plugin, PLUGIN_ROOT: plugin }),
  };
}
