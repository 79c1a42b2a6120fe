// The tools that Antigravity's agent can call, with a harmless sample call for each.
import type { ValueType } from '../../../model/event';
import type { JsonObject } from '../../../text/json';
import type { Fact } from './fact';

export interface ToolFact extends Fact {
  name: string;
  summary: string;
  /** Harmless arguments, with `${workspace}` to fill in. Null when only the name is known. */
  sample: JsonObject | null;
  /** Arguments that a call may have, but the sample leaves out. */
  optional?: string[];
  /** Tools of one family do the same job under different names. */
  family?: 'read' | 'write' | 'edit';
}

/** The optional arguments that aren't text. These types are inferred from their names. */
export const OPTIONAL_ARGUMENT_TYPES: Record<string, ValueType> = {
  StartLine: 'number',
  EndLine: 'number',
  MaxIterations: 'number',
  Overwrite: 'boolean',
  IsSkillFile: 'boolean',
  RunPersistent: 'boolean',
  IsDaemon: 'boolean',
  ImagePaths: 'list',
  Includes: 'list',
  Subagents: 'list',
  ConversationIds: 'list',
};

export const DEFAULT_TOOL = 'run_command';

/** Eagerly loaded MCP tools are named `mcp_<server>_<tool>`, so the set of names is open. */
export const MCP_PREFIX = 'mcp_';

/** The command line renamed its file tools at about this version. The app and IDE may lag. */
const TOOLS_RENAMED = '1.4.3';

const README = '${workspace}/README.md';
const SAMPLE_FILE = '${workspace}/hookbench-sample.txt';
const CHUNK = {
  TargetContent: 'hello',
  ReplacementContent: 'hello, world',
  AllowMultiple: false,
  StartLine: 1,
  EndLine: 1,
};
const EDIT_DESCRIPTION = {
  Instruction: 'Extend the greeting',
  Description: 'Extends the greeting',
};

function defineTool(
  name: string,
  summary: string,
  sample: JsonObject | null,
  extra: Partial<ToolFact> = {},
): ToolFact {
  return { name, summary, sample, evidence: 'measured', ...extra };
}

const FILE_TOOLS = [
  defineTool(
    'read_file',
    'Reads a file',
    { Path: README },
    { family: 'read', since: TOOLS_RENAMED, optional: ['StartLine', 'EndLine'] },
  ),
  defineTool(
    'write_file',
    'Writes a file',
    { Path: SAMPLE_FILE, Content: 'hello\n' },
    { family: 'write', since: TOOLS_RENAMED, optional: ['Overwrite'] },
  ),
  defineTool(
    'edit_file',
    'Replaces text in a file',
    { Path: SAMPLE_FILE, Target: 'hello', Replacement: 'hello, world' },
    { family: 'edit', since: TOOLS_RENAMED },
  ),
  defineTool(
    'view_file',
    'Reads a file',
    { AbsolutePath: README },
    { family: 'read', before: TOOLS_RENAMED, optional: ['StartLine', 'EndLine', 'IsSkillFile'] },
  ),
  defineTool(
    'write_to_file',
    'Writes a file',
    {
      TargetFile: SAMPLE_FILE,
      CodeContent: 'hello\n',
      Overwrite: false,
      Description: 'Adds a greeting',
    },
    { family: 'write', before: TOOLS_RENAMED },
  ),
  defineTool(
    'replace_file_content',
    'Replaces text in a file',
    { TargetFile: SAMPLE_FILE, ...CHUNK, ...EDIT_DESCRIPTION },
    { family: 'edit', before: TOOLS_RENAMED },
  ),
  defineTool(
    'multi_replace_file_content',
    'Replaces several pieces of a file',
    { TargetFile: SAMPLE_FILE, ReplacementChunks: [CHUNK], ...EDIT_DESCRIPTION },
    { family: 'edit', before: TOOLS_RENAMED },
  ),
];

const REMOVED_FROM_DEFAULT_SET = { before: '1.2.7' };
const OTHER_TOOLS = [
  defineTool(
    'search_web',
    'Searches the web',
    { query: 'semantic versioning' },
    { optional: ['domain'] },
  ),
  defineTool('read_url_content', 'Fetches a page', { Url: 'https://example.com/' }),
  defineTool(
    'generate_image',
    'Generates an image',
    { Prompt: 'A blue square', ImageName: 'square' },
    { optional: ['ImagePaths'] },
  ),
  defineTool('ask_question', 'Asks the user', { questions: [{ question: 'Shall I go on?' }] }),
  defineTool('ask_permission', 'Asks for a permission', {
    Action: 'read_file',
    Target: README,
    Reason: 'To summarise it',
  }),
  defineTool('list_permissions', 'Lists the permissions granted', {}),
  defineTool(
    'manage_task',
    'Manages a background task',
    { Action: 'list' },
    { optional: ['TaskId', 'Input'] },
  ),
  defineTool(
    'schedule',
    'Schedules a prompt',
    { Prompt: 'Say hello', DurationSeconds: 60 },
    { optional: ['CronExpression', 'MaxIterations'] },
  ),
  defineTool(
    'invoke_subagent',
    'Starts a subagent',
    { Prompt: 'Summarise the README.', Role: 'Reader', TypeName: 'research' },
    { optional: ['Subagents'] },
  ),
  defineTool('define_subagent', 'Defines a kind of subagent', {
    name: 'reader',
    description: 'Reads files',
    system_prompt: 'Read and summarise.',
  }),
  defineTool(
    'manage_subagents',
    'Manages subagents',
    { Action: 'list' },
    { optional: ['ConversationIds'] },
  ),
  defineTool('send_message', 'Sends a message to another agent', {
    Recipient: 'reader',
    Message: 'Hello',
  }),
  defineTool('call_mcp_tool', 'Calls a tool of an MCP server', {
    ServerName: 'sample',
    ToolName: 'ping',
    Arguments: {},
  }),
  defineTool('list_resources', "Lists an MCP server's resources", { ServerName: 'sample' }),
  defineTool('read_resource', "Reads an MCP server's resource", {
    ServerName: 'sample',
    Uri: 'sample://greeting',
  }),
  defineTool(
    'list_dir',
    'Lists a folder',
    { DirectoryPath: '${workspace}' },
    REMOVED_FROM_DEFAULT_SET,
  ),
  defineTool(
    'find_by_name',
    'Finds files by name',
    { SearchDirectory: '${workspace}', Pattern: '*.md' },
    REMOVED_FROM_DEFAULT_SET,
  ),
  defineTool(
    'grep_search',
    'Searches in files',
    { SearchPath: '${workspace}', Query: 'hello' },
    { ...REMOVED_FROM_DEFAULT_SET, optional: ['Includes'] },
  ),
];

const BROWSER_TOOLS = `
  browser_click_element browser_drag_pixel_to_pixel browser_get_dom browser_get_network_request
  browser_input browser_list_network_requests browser_mouse_down browser_mouse_up
  browser_move_mouse browser_press_key browser_refresh_page browser_resize_window browser_scroll
  browser_scroll_dom browser_select_option browser_subagent capture_browser_console_logs
  capture_browser_screenshot click_browser_pixel execute_browser_javascript list_browser_pages
  open_browser_url read_browser_page`;
const RARE_TOOLS = `
  ask_custom_permission command_status delete_knowledge finish manage_inbox notebook_edit
  notebook_execution run_workflow sed_file send_command_input swarm update_steps wait
  wait_5_seconds`;

function defineToolsByName(names: string, summary: string): ToolFact[] {
  return names
    .trim()
    .split(/\s+/)
    .map((name) => defineTool(name, summary, null));
}

export const TOOLS: readonly ToolFact[] = [
  defineTool(
    DEFAULT_TOOL,
    'Runs a shell command',
    { CommandLine: 'echo hello', WaitMsBeforeAsync: 5000 },
    { optional: ['Cwd', 'RunPersistent', 'IsDaemon'] },
  ),
  ...FILE_TOOLS,
  ...OTHER_TOOLS,
  ...defineToolsByName(BROWSER_TOOLS, 'Controls the browser'),
  ...defineToolsByName(RARE_TOOLS, 'Known by name only'),
];

export function findToolFact(name: string): ToolFact | undefined {
  return TOOLS.find((known) => known.name === name);
}

/** The other names of the same tool. */
export function getAliases({ name, family }: ToolFact): string[] {
  const members = family ? TOOLS.filter((other) => other.family === family) : [];
  return members.map((other) => other.name).filter((other) => other !== name);
}
