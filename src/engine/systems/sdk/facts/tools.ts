import type { JsonObject } from '../../../text/json';

export interface ToolFact {
  name: string;
  summary: string;
  /** Harmless arguments, with `${workspace}` to fill in. Null when only the name is known. */
  sample: JsonObject | null;
  /** What hooks.json hooks know it as, where that differs. */
  aliases: readonly string[];
}

export const DEFAULT_TOOL = 'run_command';

const NOTES = '${workspace}/hookbench-sample.txt';

function tool(
  name: string,
  summary: string,
  sample: JsonObject | null,
  ...aliases: string[]
): ToolFact {
  return { name, summary, sample, aliases };
}

/** The members of the SDK's `BuiltinTools`. */
export const TOOLS: readonly ToolFact[] = [
  tool(DEFAULT_TOOL, 'Runs a shell command', { CommandLine: 'echo hello' }),
  tool('view_file', 'Reads a file', { AbsolutePath: '${workspace}/README.md' }, 'read_file'),
  tool(
    'create_file',
    'Writes a file',
    { TargetFile: NOTES, CodeContent: 'hello\n' },
    'write_to_file',
    'write_file',
  ),
  tool(
    'edit_file',
    'Replaces text in a file',
    { TargetFile: NOTES, TargetContent: 'hello', ReplacementContent: 'hello, world' },
    'replace_file_content',
    'multi_replace_file_content',
  ),
  tool('list_directory', 'Lists a folder', { DirectoryPath: '${workspace}' }, 'list_dir'),
  tool(
    'search_directory',
    'Searches in files',
    { SearchPath: '${workspace}', Query: 'hello' },
    'grep_search',
  ),
  tool(
    'find_file',
    'Finds files by name',
    { SearchDirectory: '${workspace}', Pattern: '*.md' },
    'find_by_name',
  ),
  tool('search_web', 'Searches the web', { query: 'semantic versioning' }),
  tool('read_url_content', 'Fetches a page', { Url: 'https://example.com/' }),
  tool('ask_question', 'Asks the user', null),
  tool('invoke_subagent', 'Starts a subagent', null),
  tool('run_workflow', 'Runs a workflow script', null),
  tool('generate_image', 'Makes a picture', null),
  tool('schedule', 'Schedules a prompt', null),
  tool('finish', 'Ends the turn with a structured result', null),
];

/** Finds a tool by the SDK's name for it, or by Antigravity's. */
export function toolKnownAs(name: string): ToolFact | undefined {
  return TOOLS.find((known) => known.name === name || known.aliases.includes(name));
}
