// The one table of other coding agents. The rules, the import and the installed bridge all read it.
// (The bridge is the script that runs an imported hook under Antigravity.)
// Events, tools and arguments are described in neutral terms, which a hook system maps to its own.

import type { JsonObject } from '../text/json';
import { compileRustPattern } from './rust-pattern';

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
  /** Keys that the bridge can't fill in, but that the guard reads. `includes` holds globs of files. */
  otherInput?: Readonly<Record<string, ToolField | 'includes'>>;
  /** Keys that a script can count on, with the value for a call that has none. */
  defaults?: Readonly<Record<string, string | boolean>>;
  /** Those of `names` that people still write, but that select nothing in the agent any more. */
  retiredNames?: readonly string[];
  /** The one of `names` that the tool has only on Windows. */
  windowsName?: string;
}

export type Decision = 'deny' | 'ask' | 'allow';

/** A fault for which an agent ignores a whole JSON reply. The bridge has a function for each. */
export type ReplyCheck =
  | 'wrong-type'
  | 'null'
  | 'no-event-name'
  | 'unknown-decision'
  | 'unknown-key'
  | 'unsupported-key'
  | 'no-reason'
  | 'stray-reason'
  | 'unpaired-rewrite';

/** How an agent reads a script's result. The conformance suite holds this to the real programs. */
export interface ReplyRules {
  /** Whether stderr is the reply when stdout is empty. */
  readsStderr?: boolean;
  readsJsonOnAnyExit?: boolean;
  skipsBom?: boolean;
  /** Whether a JSON string that holds JSON counts as what it holds. */
  decodesTwice?: boolean;
  /** Output that matches, but is no JSON object, is a failure and not plain text. */
  brokenJson?: RegExp;
  /** The exit statuses that refuse; whether they need text; whether any JSON reply outranks them. */
  refusal: { statuses: '2' | '2 and up'; needsText?: boolean; yieldsToJson?: boolean };
  checks: readonly ReplyCheck[];
  /** Whether `hookSpecificOutput` is dropped when it names another event. */
  checksEventName?: boolean;
  /** The values of `decision`, and of `permissionDecision`. `defer` refuses and ends the turn. */
  decisions: Readonly<Record<string, Decision>>;
  permissionDecisions: Readonly<Record<string, Decision | 'defer'>>;
  /** Where `"continue": false` ends the turn, or else only sends its reason to the model. */
  halts: Readonly<
    Partial<Record<CanonicalEvent, 'at once' | 'after the call' | 'tells the model'>>
  >;
  /** Where `additionalContext` reaches the model. At a stop, it keeps the agent working. */
  takesContext: readonly CanonicalEvent[];
  /** Whether plain text on stdout is added as context, at a session's start or a prompt. */
  textIsContext?: boolean;
  /** Where `"onFailure": "block"` turns a failure into a refusal. */
  failureBlocks: readonly CanonicalEvent[];
  /** Whether the model is then shown the script's output. */
  quotesFailure?: boolean;
  /** Whether a refusal loses the context that comes with it. */
  refusalDropsContext?: boolean;
  /** The key for a tool's new input, which replaces the old. */
  rewriteKey: string;
}

/** How an agent reads a matcher. What is not a list is a regular expression, with no anchors. */
export interface MatcherRules {
  /** A matcher of this form is a list of exact names. */
  list?: RegExp;
  isTrimmed?: boolean;
  /** Rust's syntax has flags such as (?i), and no look-around. */
  syntax: 'javascript' | 'rust';
  /** Whether a SessionStart matcher is always one exact name. */
  isExactAtStart?: boolean;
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
  /** Whether they may hold comments. */
  allowsComments?: boolean;
  /** The environment variable that moves the user's own settings out of the home folder. */
  settingsVariable: string;
  /** What the user must do before it runs a hook that was added to its settings. */
  approval?: string;
  /** Relative to a plugin's folder. */
  pluginManifest?: string;
  /** The unit of a handler's `timeout`, and the timeout of a handler that sets none. */
  timeout: { unitMs: number; defaultMs: number; promptDefaultMs?: number };
  shell: { posix: string; win32: string };
  /** Whether a hook's command always starts in the project's folder, and never in a subfolder. */
  runsInProject?: boolean;
  /** Environment variables that hold the project's folder. */
  projectVariables: readonly string[];
  /** The environment variable that holds the session's id. */
  sessionVariable?: string;
  matchers: MatcherRules;
  /** Whether it reads a handler's `if`. */
  hasConditions?: boolean;
  /** Of the handlers that an event selects, only one runs of those that are equal in these keys. */
  repeatKeys?: readonly ('command' | 'args' | 'shell' | 'if' | 'name')[];
  replies: ReplyRules;
  /** The keys of a script's input that not every agent sends, and the events that have them. */
  inputKeys: Readonly<Record<string, readonly CanonicalEvent[]>>;
  /** `tool_response` with nothing in it, since Antigravity doesn't send a tool's output. */
  emptyResponse: string | Readonly<Record<string, string>>;
  /** Whether the input's `cwd` is the folder that a shell command runs in. */
  cwdFollowsCommand?: boolean;
  /** How it names an MCP tool, with `{server}` and `{tool}` as placeholders. */
  mcpToolNameTemplate: string;
  /** In the name of an MCP server or tool, these characters become `_`. */
  mcpReplaced?: RegExp;
  /** Its tool that shows every file that matches a list of globs. */
  readManyTool?: { name: string; globsKey: string };
  /** The names of its tools that have no `ToolKind`. */
  otherTools: readonly string[];
}

/** Claude Code's names, which Codex took over. */
const SHARED_EVENTS: Agent['events'] = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'tool-succeeded',
  Stop: 'stop',
};

const TOOL_EVENTS = ['before-tool', 'tool-succeeded', 'tool-failed', 'after-tool'] as const;
const TURN_EVENTS = ['prompt', ...TOOL_EVENTS, 'stop'] as const;
const ALL_EVENTS = ['start', ...TURN_EVENTS] as const;

const CLAUDE: Agent = {
  title: 'Claude Code',
  settingsFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  settingsVariable: 'CLAUDE_CONFIG_DIR',
  pluginManifest: '.claude-plugin/plugin.json',
  events: { ...SHARED_EVENTS, PostToolUseFailure: 'tool-failed' },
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
  timeout: { unitMs: 1000, defaultMs: 600_000, promptDefaultMs: 30_000 },
  shell: { posix: 'sh', win32: 'bash' },
  projectVariables: ['CLAUDE_PROJECT_DIR'],
  matchers: { list: /^[\w\- ,|]+$/, syntax: 'javascript' },
  hasConditions: true,
  repeatKeys: ['command', 'args', 'shell', 'if'],
  replies: {
    readsJsonOnAnyExit: true,
    skipsBom: true,
    brokenJson: /^\{[^]*\}$/,
    refusal: { statuses: '2' },
    checks: ['wrong-type', 'null', 'no-event-name', 'unknown-decision'],
    checksEventName: true,
    decisions: { block: 'deny', approve: 'allow' },
    permissionDecisions: { deny: 'deny', ask: 'ask', allow: 'allow', defer: 'defer' },
    halts: {
      prompt: 'at once',
      'before-tool': 'after the call',
      'tool-succeeded': 'at once',
      stop: 'at once',
    },
    takesContext: ALL_EVENTS,
    textIsContext: true,
    failureBlocks: ['prompt', ...TOOL_EVENTS],
    quotesFailure: true,
    rewriteKey: 'updatedInput',
  },
  inputKeys: {
    prompt_id: TURN_EVENTS,
    permission_mode: TURN_EVENTS,
    model: [...TOOL_EVENTS, 'stop'],
    tool_use_id: TOOL_EVENTS,
    last_assistant_message: ['stop'],
    background_tasks: ['stop'],
    session_crons: ['stop'],
  },
  emptyResponse: {},
  cwdFollowsCommand: true,
  mcpToolNameTemplate: 'mcp__{server}__{tool}',
  tools: {
    shell: {
      names: ['Bash', 'PowerShell'],
      windowsName: 'PowerShell',
      input: { command: 'command', run_in_background: 'isDaemon' },
    },
    read: {
      names: ['Read'],
      input: { file_path: 'path', offset: 'firstLine', limit: 'lineCount' },
    },
    write: { names: ['Write'], input: { file_path: 'path', content: 'content' } },
    edit: {
      names: ['Edit', 'MultiEdit'],
      retiredNames: ['MultiEdit'],
      defaults: { replace_all: false },
      input: {
        file_path: 'path',
        old_string: 'oldText',
        new_string: 'newText',
        replace_all: 'replaceAll',
      },
    },
    notebook: {
      names: ['NotebookEdit'],
      input: {},
      otherInput: { notebook_path: 'path', new_source: 'content' },
    },
    list: { names: ['LS'], input: { path: 'path' } },
    find: { names: ['Glob'], input: { pattern: 'pattern', path: 'path' } },
    grep: {
      names: ['Grep'],
      input: { pattern: 'pattern', path: 'path' },
      otherInput: { glob: 'includes' },
    },
    fetch: { names: ['WebFetch'], input: { url: 'url' }, defaults: { prompt: '' } },
    search: { names: ['WebSearch'], input: { query: 'query' } },
    subagent: {
      names: ['Agent', 'Task'],
      input: { prompt: 'prompt', description: 'role', subagent_type: 'subagentType' },
    },
    question: { names: ['AskUserQuestion'], input: { questions: 'questions' } },
  },
  otherTools: ['TodoWrite', 'Skill', 'ExitPlanMode', 'EnterPlanMode'],
};

const GEMINI: Agent = {
  title: 'Gemini CLI',
  settingsFiles: ['.gemini/settings.json'],
  allowsComments: true,
  settingsVariable: 'GEMINI_CLI_HOME',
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
  runsInProject: true,
  projectVariables: ['GEMINI_PROJECT_DIR', 'GEMINI_CWD', 'CLAUDE_PROJECT_DIR'],
  sessionVariable: 'GEMINI_SESSION_ID',
  matchers: { isTrimmed: true, syntax: 'javascript', isExactAtStart: true },
  repeatKeys: ['command', 'name'],
  replies: {
    readsStderr: true,
    readsJsonOnAnyExit: true,
    skipsBom: true,
    decodesTwice: true,
    refusal: { statuses: '2 and up', needsText: true, yieldsToJson: true },
    checks: [],
    decisions: { deny: 'deny', block: 'deny', ask: 'ask', allow: 'allow', approve: 'allow' },
    permissionDecisions: {},
    halts: {
      prompt: 'at once',
      'before-tool': 'at once',
      'after-tool': 'at once',
      stop: 'at once',
    },
    takesContext: ['start', 'prompt', 'after-tool'],
    refusalDropsContext: true,
    failureBlocks: [],
    rewriteKey: 'tool_input',
  },
  inputKeys: { timestamp: ALL_EVENTS, prompt: ['stop'], prompt_response: ['stop'] },
  emptyResponse: { llmContent: '', returnDisplay: '' },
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
      defaults: { instruction: '' },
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
      retiredNames: ['search_file_content'],
      otherInput: { include_pattern: 'includes' },
      input: { pattern: 'pattern', dir_path: 'path' },
    },
    fetch: { names: ['web_fetch'], input: { prompt: 'url' } },
    search: { names: ['google_web_search'], input: { query: 'query' } },
    question: { names: ['ask_user'], input: { questions: 'questions' } },
  },
  readManyTool: { name: 'read_many_files', globsKey: 'include' },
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
  settingsVariable: 'CODEX_HOME',
  approval:
    "Codex skips a new or changed hook until you trust it, with /hooks. It must trust a hook's project too.",
  pluginManifest: '.codex-plugin/plugin.json',
  events: SHARED_EVENTS,
  otherEvents: {},
  timeout: { unitMs: 1000, defaultMs: 600_000 },
  shell: { posix: 'bash', win32: 'powershell' },
  projectVariables: [],
  matchers: { list: /^[\w|]+$/, syntax: 'rust' },
  replies: {
    brokenJson: /^[{[]/,
    refusal: { statuses: '2', needsText: true },
    checks: [
      'wrong-type',
      'unknown-key',
      'no-event-name',
      'unknown-decision',
      'unsupported-key',
      'no-reason',
      'stray-reason',
      'unpaired-rewrite',
    ],
    decisions: { block: 'deny', approve: 'allow' },
    permissionDecisions: { deny: 'deny', allow: 'allow' },
    halts: {
      start: 'at once',
      prompt: 'at once',
      'tool-succeeded': 'tells the model',
      stop: 'at once',
    },
    takesContext: ['start', 'prompt', ...TOOL_EVENTS],
    textIsContext: true,
    failureBlocks: ALL_EVENTS,
    rewriteKey: 'updatedInput',
  },
  inputKeys: {
    turn_id: TURN_EVENTS,
    permission_mode: ALL_EVENTS,
    model: ALL_EVENTS,
    tool_use_id: TOOL_EVENTS,
    last_assistant_message: ['stop'],
  },
  emptyResponse: '',
  mcpToolNameTemplate: 'mcp__{server}__{tool}',
  mcpReplaced: /\W/g,
  tools: {
    shell: { names: ['Bash'], input: { command: 'command' } },
    // Codex writes and edits with one tool, and accepts Claude Code's two names as aliases of it.
    write: {
      names: ['apply_patch', 'Write', 'Edit'],
      input: { command: 'patch' },
    },
    edit: {
      names: ['apply_patch', 'Edit', 'Write'],
      input: { command: 'patch' },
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

export function turnsOffHooks({ disableAllHooks, hooksConfig }: JsonObject): boolean {
  return disableAllHooks === true || (hooksConfig as JsonObject | undefined)?.enabled === false;
}

export function isAgentId(name: unknown): name is AgentId {
  return typeof name === 'string' && Object.hasOwn(AGENTS, name);
}

/** Null for an event that the bridge doesn't translate. */
export function getCanonicalEvent({ events }: Agent, event: string): CanonicalEvent | null {
  return (Object.hasOwn(events, event) && events[event]) || null;
}

/** The event that comes before a tool call. */
export function getToolEvent({ events }: Agent): string {
  return Object.keys(events).find((name) => events[name] === 'before-tool') as string;
}

/** Whether a hook can have the agent ask its user about a call. */
export function canAsk({ replies }: Agent): boolean {
  return [replies.decisions, replies.permissionDecisions].some((known) => known.ask === 'ask');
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
  if (!matcher || !agent.matchers.list?.test(matcher)) return null;
  return matcher
    .split(/[|,]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Tests a matcher as its own agent would. Throws for an invalid regular expression. */
export function testMatcher(matcher: string | undefined, name: string, agent: Agent): boolean {
  const { isTrimmed, syntax } = agent.matchers;
  const text = isTrimmed ? matcher?.trim() : matcher;
  if (!text || text === '*') return true;
  const compile = syntax === 'rust' ? compileRustPattern : RegExp;
  return parseMatcherList(text, agent)?.includes(name) ?? compile(text).test(name);
}

/** Tests a SessionStart matcher against the way that a session began, such as `startup`. */
export function testStartMatcher(
  matcher: string | undefined,
  source: string,
  agent: Agent,
): boolean {
  return agent.matchers.isExactAtStart
    ? ['', '*', source].includes(matcher?.trim() ?? '')
    : testMatcher(matcher, source, agent);
}

export function isRefusalStatus(status: number, { replies }: Agent): boolean {
  return status === 2 || (status > 2 && replies.refusal.statuses === '2 and up');
}

/** Splits an `if`, such as `Bash(git *)`. The pattern is null if any call of the tool matches. */
export function parseCondition(condition: string): { tool: string; pattern: string | null } {
  const [, tool = condition, pattern = ''] = /^([^(]+)\((.*)\)$/s.exec(condition) ?? [];
  return { tool, pattern: pattern === '' || pattern === '*' ? null : pattern };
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
