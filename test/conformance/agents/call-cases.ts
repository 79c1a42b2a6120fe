// Tool calls in each agent's terms and in Antigravity's, and the handlers that may select them.
// `{workspace}`, `{home}` and `{url}` stand for the scratch folders and the scripted model.

import type { AgentId } from '../../../src/engine/agents/agents';
import type { JsonObject } from '../../../src/engine/text/json';
import { createShellCall, MCP_SERVER, type ModelCall } from './run-agent';

export interface CallCase {
  name: string;
  real: ModelCall;
  ours: { name: string; args: JsonObject };
}

export interface SelectorCase {
  /** Its key in the fixture. */
  name: string;
  /** Handlers with one command. */
  handlers: { matcher?: string; options?: JsonObject }[];
}

export const FILES = Object.fromEntries(
  ['notes.txt', 'src/read.ts', '~/read.txt'].map((path) => [path, 'one\ntwo\nthree\n']),
);

const NOTES = '{workspace}/notes.txt';
const NEW = '{workspace}/new.txt';
const PAGE = '{url}/page';
const OPTIONS = [
  { label: 'Yes', description: 'Go on' },
  { label: 'No', description: 'Stop' },
];
const QUESTIONS = [{ question: 'Go on?', header: 'Next', options: OPTIONS, multiSelect: false }];
const formatPatch = (...lines: string[]) =>
  ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

const OURS = {
  shell: ['run_command', { CommandLine: 'echo hi' }],
  read: ['read_file', { Path: NOTES, StartLine: 1, EndLine: 3 }],
  write: ['write_file', { Path: NEW, Content: 'new\n' }],
  edit: ['edit_file', { Path: NOTES, Target: 'two', Replacement: '2' }],
  list: ['list_dir', { DirectoryPath: '{workspace}' }],
  find: ['find_by_name', { SearchDirectory: '{workspace}', Pattern: '*.txt' }],
  grep: ['grep_search', { SearchPath: '{workspace}', Query: 'two' }],
  fetch: ['read_url_content', { Url: PAGE }],
  search: ['search_web', { query: 'two' }],
  subagent: ['invoke_subagent', { Prompt: 'Wait.', Role: 'Waiter', TypeName: 'general-purpose' }],
  question: ['ask_question', { questions: QUESTIONS }],
  mcp: ['call_mcp_tool', { ServerName: MCP_SERVER, ToolName: 'search', Arguments: { query: 'q' } }],
} satisfies Record<string, [string, JsonObject]>;

type Calls = Partial<Record<keyof typeof OURS, [string, ModelCall['input'], string?]>>;

/** Each has the arguments that the tool requires, and those that Antigravity's call has. */
const REAL: Record<AgentId, Calls> = {
  claude: {
    shell: ['Bash', { command: 'echo hi' }],
    read: ['Read', { file_path: NOTES, offset: 1, limit: 3 }],
    write: ['Write', { file_path: NEW, content: 'new\n' }],
    edit: ['Edit', { file_path: NOTES, old_string: 'two', new_string: '2' }],
    find: ['Glob', { pattern: '*.txt', path: '{workspace}' }],
    grep: ['Grep', { pattern: 'two', path: '{workspace}' }],
    fetch: ['WebFetch', { url: PAGE, prompt: '' }],
    search: ['WebSearch', { query: 'two' }],
    subagent: [
      'Agent',
      { prompt: 'Wait.', description: 'Waiter', subagent_type: 'general-purpose' },
    ],
    question: ['AskUserQuestion', { questions: QUESTIONS }],
    mcp: [`mcp__${MCP_SERVER}__search`, { query: 'q' }],
  },
  gemini: {
    shell: ['run_shell_command', { command: 'echo hi' }],
    read: ['read_file', { file_path: NOTES, start_line: 1, end_line: 3 }],
    write: ['write_file', { file_path: NEW, content: 'new\n' }],
    edit: ['replace', { file_path: NOTES, old_string: 'two', new_string: '2', instruction: '' }],
    list: ['list_directory', { dir_path: '{workspace}' }],
    find: ['glob', { pattern: '*.txt', dir_path: '{workspace}' }],
    grep: ['grep_search', { pattern: 'two', dir_path: '{workspace}' }],
    fetch: ['web_fetch', { prompt: PAGE }],
    search: ['google_web_search', { query: 'two' }],
    mcp: [`mcp_${MCP_SERVER}_search`, { query: 'q' }],
  },
  codex: {
    shell: ['exec_command', { cmd: 'echo hi' }],
    write: ['apply_patch', formatPatch('*** Add File: new.txt', '+new')],
    edit: ['apply_patch', formatPatch('*** Update File: notes.txt', '@@', '-two', '+2')],
    subagent: [
      'spawn_agent',
      { message: 'Wait.', agent_type: 'general-purpose' },
      'multi_agent_v1',
    ],
    mcp: ['search', { query: 'q' }, 'mcp__brave_search'],
  },
};

/** One call of each mapped tool that the agent offers in an unattended run. */
export function listToolCalls(agent: AgentId): CallCase[] {
  return Object.entries(REAL[agent]).map(([kind, [name, input, namespace]]) => {
    const [tool, args] = OURS[kind as keyof typeof OURS];
    return { name: kind, real: { name, input, namespace }, ours: { name: tool, args } };
  });
}

const MATCHERS = [
  ...['', '*', '.*', ' ', ' * ', '(', '**', 'Bash', 'bash', 'Bas', ' Bash ', 'Bash ', '^Bash$'],
  ...[
    'Bas.',
    '(?i)bash',
    '(?i)^BASH$|SHELL',
    'Bash|',
    'Bash(echo *)',
    'Bash|Write',
    'Bash | Write',
  ],
  ...['Bash,Write', 'Bash, Write', 'Bash Write', 'Edit', 'Write', 'MultiEdit', '^Edit$', 'Edit.*'],
  ...['^(?!Bash)', '[[:upper:]]ash', '\\ABash\\z', 'PowerShell', 'Task', '^Task$', 'Agent', 'LS'],
  ...['Read|Glob|Grep', 'Web.*', 'AskUserQuestion', 'apply_patch', 'exec_command', 'spawn_agent'],
  ...['run_shell_command', ' run_shell_command ', 'shell', 'write_file|replace', 'file$'],
  ...['write_file, replace', 'search_file_content', 'grep_search', 'run_command', 'mcp__.*'],
  ...['mcp_.*', 'mcp__*', 'mcp__brave-search', 'mcp__brave_search', 'mcp__brave-search__.*'],
  ...['mcp__brave_search__.*', 'mcp__brave-search__search', 'mcp__brave_search__search'],
  ...['mcp_brave-search_search', 'search'],
];

export const MATCHER_CASES: SelectorCase[] = [
  ...MATCHERS.map((matcher) => ({ name: `matcher "${matcher}"`, handlers: [{ matcher }] })),
  { name: 'a repeated handler', handlers: [{}, {}] },
  {
    name: 'one command under overlapping matchers',
    handlers: [{ matcher: 'Bash|run_shell_command' }, { matcher: '.*' }],
  },
  { name: 'one command with two timeouts', handlers: [{}, { options: { timeout: 90_000 } }] },
  { name: 'one command with two names', handlers: [{}, { options: { name: 'second' } }] },
  { name: 'one command with and without "if"', handlers: [{}, { options: { if: 'Bash' } }] },
  { name: 'one command with two onFailure', handlers: [{}, { options: { onFailure: 'block' } }] },
  { name: '"if"', handlers: [{ options: { if: 'Bash(git *)' } }] },
];

export const START_MATCHER_CASES: SelectorCase[] = [
  ...['', '*', '.*', 'startup', ' startup ', 'start', 'startup|resume', '^startup$', 'resume'],
].map((matcher) => ({ name: `start matcher "${matcher}"`, handlers: [{ matcher }] }));

const COMMANDS = [
  ...['git', 'git log', 'git log -1', 'git status', 'gitk-none', 'git   log', 'git "log"'],
  ...[
    'A=1 git log',
    'A="x y" git log',
    'ls && git log',
    'ls | git log',
    'ls\ngit log',
    '(git log)',
  ],
  ...['git log > out.txt', 'echo "a; git log"', 'echo $(git log)', 'echo $(date)', 'echo $HOME'],
  ...[
    'echo `date`',
    '$NONE log',
    'git $NONE',
    'git status $NONE',
    'echo "unclosed',
    'if true; then git log; fi',
    'time git log',
  ],
  ...['timeout 5 git log', 'timeout -s KILL 5 git log', 'nice git log', 'env git log'],
  ...['ls | xargs git log', 'sh -c "git log"', '/usr/bin/git log', '\\git log', 'ls # git log'],
  ...["cat <<'END'\nhello\nEND", 'for a in 1; do echo a; done'],
];
const PATHS = [
  ...['a.ts', 'A.TS', 'a.tsx', '.env', 'src/a.ts', 'src/x/a.ts', 'lib/src/a.ts', 'lib/.env'],
].map((path) => `{workspace}/${path}`);

/** For Claude Code, the only agent that has `if`. */
export const CONDITION_CALLS: CallCase[] = [
  ...listToolCalls('claude'),
  ...COMMANDS.map((CommandLine) => ({
    name: `$ ${CommandLine}`,
    real: createShellCall('claude', CommandLine),
    ours: { name: 'run_command', args: { CommandLine } },
  })),
  ...[...PATHS, '{home}/a.ts'].flatMap((Path) => [
    {
      name: `write ${Path}`,
      real: { name: 'Write', input: { file_path: Path, content: 'x' } },
      ours: { name: 'write_file', args: { Path, Content: 'x' } },
    },
    {
      name: `edit ${Path}`,
      real: { name: 'Edit', input: { file_path: Path, old_string: '', new_string: 'x' } },
      ours: { name: 'edit_file', args: { Path, Target: '', Replacement: 'x' } },
    },
  ]),
  ...['{workspace}/src/read.ts', '{home}/read.txt'].map((Path) => ({
    name: `read ${Path}`,
    real: { name: 'Read', input: { file_path: Path } },
    ours: { name: 'read_file', args: { Path } },
  })),
];

export const CONDITION_CASES: SelectorCase[] = [
  ...['Write(*)', 'Write()', 'bash', 'Bash|Edit', 'Bash(git *)', 'Bash(git:*)', 'Bash(git*)'],
  ...['Bash(git log *)', 'Bash(git log)', 'Bash(* log)', 'Bash(git *)|Bash(ls *)', 'Bash(git *'],
  ...['Edit', 'Write', 'MultiEdit', 'Edit(*.ts)', 'Write(*.ts)', 'Edit(src/**)', 'Edit(src/*)'],
  ...[
    'Edit(/src/**)',
    'Edit(./src/**)',
    'Edit(**/src/**)',
    'Edit(src)',
    'Edit(src/)',
    'Edit(.env)',
  ],
  ...['Edit(./.env)', 'Edit(**/*.ts)', 'Edit(src/*.ts)', 'Edit(*.{ts,tsx})', 'Edit([ab].t?)'],
  ...['Edit(~/*.ts)', 'Edit(~/**)', 'Edit(/{home}/**)', 'Edit({home}/**)', 'Edit(//**/a.ts)'],
  ...[
    'Read(*.ts)',
    'Read(*.txt)',
    'Read(~/*)',
    'Glob(*.txt)',
    'Glob(*.ts)',
    'Grep(two)',
    'Grep(x)',
  ],
  ...['WebFetch(domain:127.0.0.1)', 'WebFetch(domain:a.invalid)', 'WebSearch(two)', 'WebSearch(x)'],
  ...[
    'Agent(general-purpose)',
    'Agent(Explore)',
    'Task',
    'Task(general-purpose)',
    'Agent(*)',
    'Agent(g*)',
    'WebFetch(*)',
    'WebFetch(domain:*)',
    'WebFetch(http*)',
    'Edit(a.ts)',
    'Edit(x/*.ts)',
    'Edit(**/a.t?)',
    'Glob(*.t*)',
    'Grep(t*)',
    'Grep(*.txt)',
    'Bash(ls && git log)',
    'PowerShell',
    'mcp__brave-search__search(q)',
    '*',
    'Web*',
  ],
  ...['mcp__brave-search', 'mcp__brave-search__*', 'mcp__brave-search__search', 'mcp__*'],
].map((rule) => ({ name: rule, handlers: [{ options: { if: rule } }] }));

export function fillFolders<T>(value: T, folders: Record<'workspace' | 'home', string>): T {
  const text = JSON.stringify(value).replace(/\{(workspace|home)\}/g, (_, name: 'home') =>
    JSON.stringify(folders[name]).slice(1, -1),
  );
  return JSON.parse(text) as T;
}

/** Each handler adds its case's number to the file `fired-STEP`. */
export function createGroups(cases: readonly SelectorCase[]): object[] {
  return cases.flatMap(({ handlers }, number) =>
    handlers.map(({ matcher, options }) => {
      const command = `read step < step; echo ${number} >> fired-$step`;
      return { matcher, hooks: [{ type: 'command', command, ...options }] };
    }),
  );
}
