import type { JsonObject } from '../../../text/json';

export interface ToolFact {
  name: string;
  summary: string;
  /** Harmless arguments, with `${workspace}` to fill in. Null when only the name is known. */
  sample: JsonObject | null;
  /** Antigravity's names for the same tool, where they differ. */
  aliases: readonly string[];
}

export const DEFAULT_TOOL = 'run_command';

const SAMPLE_FILE = '${workspace}/hookbench-sample.txt';

function defineTool(
  name: string,
  summary: string,
  sample: JsonObject | null,
  ...aliases: string[]
): ToolFact {
  return { name, summary, sample, aliases };
}

/** The members of the SDK's `BuiltinTools`. */
export const TOOLS: readonly ToolFact[] = [
  defineTool(DEFAULT_TOOL, 'Runs a shell command', { CommandLine: 'echo hello' }),
  defineTool('view_file', 'Reads a file', { AbsolutePath: '${workspace}/README.md' }, 'read_file'),
  defineTool(
    'create_file',
    'Writes a file',
    { TargetFile: SAMPLE_FILE, CodeContent: 'hello\n' },
    'write_to_file',
    'write_file',
  ),
  defineTool(
    'edit_file',
    'Replaces text in a file',
    { TargetFile: SAMPLE_FILE, TargetContent: 'hello', ReplacementContent: 'hello, world' },
    'replace_file_content',
    'multi_replace_file_content',
  ),
  defineTool('list_directory', 'Lists a folder', { DirectoryPath: '${workspace}' }, 'list_dir'),
  defineTool(
    'search_directory',
    'Searches in files',
    { SearchPath: '${workspace}', Query: 'hello' },
    'grep_search',
  ),
  defineTool(
    'find_file',
    'Finds files by name',
    { SearchDirectory: '${workspace}', Pattern: '*.md' },
    'find_by_name',
  ),
  defineTool('search_web', 'Searches the web', { query: 'semantic versioning' }),
  defineTool('read_url_content', 'Fetches a page', { Url: 'https://example.com/' }),
  defineTool('ask_question', 'Asks the user', null),
  defineTool('invoke_subagent', 'Starts a subagent', null),
  defineTool('run_workflow', 'Runs a workflow script', null),
  defineTool('generate_image', 'Generates an image', null),
  defineTool('schedule', 'Schedules a prompt', null),
  defineTool('finish', 'Ends the turn with a structured result', null),
];

/** Finds a tool by the SDK's name for it, or by Antigravity's. */
export function findTool(name: string): ToolFact | undefined {
  return TOOLS.find((known) => known.name === name || known.aliases.includes(name));
}
