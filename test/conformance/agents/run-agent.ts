// Runs one prompt in a real Claude Code, Gemini CLI or Codex, whose model follows a script.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { AgentId } from '../../../src/engine/agents/agents';
import type { JsonObject } from '../../../src/engine/text/json';
import type { Files, Sandbox } from '../../support/sandbox';
import { runOffline } from '../support/offline';
import type { InstalledProgram } from '../support/programs';

/** A tool call as the agent's model makes it. The agent really runs it, so it must be harmless. */
export interface ModelCall {
  name: string;
  /** Text for a tool that takes no JSON. */
  input: JsonObject | string;
  namespace?: string;
}

/** What the model does when it is asked. Without a call, it ends its turn. */
export interface ModelStep {
  call?: ModelCall;
  /** Written first, relative to the workspace. So one conversation can try many hook scripts. */
  files?: Record<string, string>;
}

export interface Conversation {
  /** The value of `hooks` in the agent's user settings. */
  hooks: object;
  steps: ModelStep[];
  /** Whether to start the server `MCP_SERVER`. With it, Claude Code has a user to ask. */
  hasMcp?: boolean;
  /** The folder in the workspace that the agent starts in. */
  start?: string;
  /** Runs once the agent's user settings are written. */
  prepare?: () => Promise<unknown>;
}

export interface ConversationResult {
  /** The body of each request to the model. There are fewer than steps if the turn ended early. */
  requests: string[];
  /** What the agent printed. */
  output: string;
}

interface Launch {
  command: string[];
  env: Record<string, string>;
  files: Files;
}

interface AgentDriver {
  /** In arguments, variables and calls, `{url}` becomes the model's address. */
  getLaunch(program: InstalledProgram, hooks: object, mcp: McpServer | null): Launch;
  /** The server-sent events of one response. `id` is different for each. */
  getEvents(call: ModelCall | undefined, id: string): JsonObject[];
}

interface McpServer {
  command: string;
  args: string[];
}

export const PROMPT = 'Follow the script.';
export const ANSWER = 'Done.';
export const MCP_SERVER = 'brave-search';
/** In the workspace. It gets the input of each call that the user was asked about. */
export const QUESTIONS_FILE = 'questions.jsonl';

const CLAUDE: AgentDriver = {
  getLaunch: ({ bin }, hooks, mcp) => ({
    command: [
      join(bin, 'claude'),
      ...['-p', PROMPT, '--permission-mode', 'default'],
      ...['--allowedTools', 'Bash,Read,Write,Edit,Glob,Grep'],
      ...(mcp
        ? [
            ...['--mcp-config', JSON.stringify({ mcpServers: { [MCP_SERVER]: mcp } })],
            ...['--permission-prompt-tool', `mcp__${MCP_SERVER}__confirm`],
          ]
        : []),
    ],
    env: {
      ANTHROPIC_BASE_URL: '{url}',
      ANTHROPIC_API_KEY: 'unused',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    files: { '~/.claude/settings.json': { hooks } },
  }),
  getEvents(call, id): JsonObject[] {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [block, delta]: [JsonObject, JsonObject] = call
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: ANSWER },
        ];
    return [
      { type: 'message_start', message: { id, role: 'assistant', model: 'm', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const GEMINI: AgentDriver = {
  getLaunch: ({ bin, folder }, hooks, mcp) => ({
    command: [join(bin, 'gemini'), '-p', PROMPT, '--yolo', '-m', 'gemini-2.5-flash'],
    env: {
      GOOGLE_GEMINI_BASE_URL: '{url}',
      GEMINI_API_KEY: 'unused',
      // These two only shorten its start.
      GEMINI_CLI_NO_RELAUNCH: 'true',
      NODE_COMPILE_CACHE: join(folder, 'compile-cache'),
    },
    files: {
      '~/.gemini/settings.json': {
        // Gemini CLI would wait for the user's answer for ever, so this hook ends its own parent.
        hooks: {
          Notification: [
            { hooks: [{ type: 'command', command: `cat >> ${QUESTIONS_FILE}; kill $PPID` }] },
          ],
          ...hooks,
        },
        mcpServers: mcp ? { [MCP_SERVER]: mcp } : {},
        model: { disableLoopDetection: true },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } },
      },
    },
  }),
  getEvents(call) {
    const part: JsonObject = call
      ? { functionCall: { name: call.name, args: call.input } }
      : { text: ANSWER };
    return [{ candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [part] } }] }];
  },
};

const CODEX: AgentDriver = {
  getLaunch: ({ bin }, hooks, mcp) => ({
    command: [
      join(bin, 'codex'),
      'exec',
      // Codex's own flags for unattended runs. The hooks and the calls are the test's.
      ...['--sandbox', 'danger-full-access', '--dangerously-bypass-hook-trust'],
      ...['-c', 'model_providers.scripted.base_url="{url}/v1"', PROMPT],
    ],
    env: {},
    files: {
      '~/.codex/hooks.json': { hooks },
      '~/.codex/config.toml': [
        'model = "gpt-5.5"',
        'model_provider = "scripted"',
        'analytics.enabled = false',
        'features.plugins = false',
        'model_providers.scripted = { name = "scripted", wire_api = "responses" }',
        mcp
          ? `mcp_servers.${MCP_SERVER} = { required = true, command = ${JSON.stringify(mcp.command)}, args = ${JSON.stringify(mcp.args)} }`
          : '',
      ].join('\n'),
    },
  }),
  getEvents(call, id): JsonObject[] {
    const item: JsonObject = !call
      ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] }
      : typeof call.input === 'string'
        ? { type: 'custom_tool_call', call_id: id, name: call.name, input: call.input }
        : {
            type: 'function_call',
            call_id: id,
            name: call.name,
            namespace: call.namespace ?? null,
            arguments: JSON.stringify(call.input),
          };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id } },
    ];
  },
};

const DRIVERS: Record<AgentId, AgentDriver> = { claude: CLAUDE, gemini: GEMINI, codex: CODEX };

export function createShellCall(agent: AgentId, command: string): ModelCall {
  if (agent === 'codex') return { name: 'exec_command', input: { cmd: command, login: false } };
  return { name: agent === 'claude' ? 'Bash' : 'run_shell_command', input: { command } };
}

/** The agent works in the sandbox's workspace, and has its home. */
export async function runAgent(
  program: InstalledProgram,
  box: Sandbox,
  { hooks, steps, hasMcp, start = '.', prepare }: Conversation,
): Promise<ConversationResult> {
  const driver = DRIVERS[program.id as AgentId];
  const args = [join(__dirname, 'mcp-server.mjs'), box.path(QUESTIONS_FILE)];
  const mcp = hasMcp ? { command: process.execPath, args } : null;
  const { files, ...launch } = driver.getLaunch(program, hooks, mcp);
  box.write({ ...files, [QUESTIONS_FILE]: '' });
  execFileSync('git', ['init', '-q', box.workspace], { env: box.env });
  await prepare?.();

  const formatResponse = (call: ModelCall | undefined, id: string): string =>
    driver
      .getEvents(call, id)
      .map(
        (event) =>
          `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
      )
      .join('');
  const script = {
    ...launch,
    steps: steps.map(({ call, files }, at) => ({
      files,
      response: formatResponse(call, `s${at}`),
    })),
    lastResponse: formatResponse(undefined, 'last'),
  };
  const output = await runOffline([process.execPath, join(__dirname, 'driver.mjs')], {
    home: box.home,
    cwd: box.path(start),
    input: JSON.stringify(script),
  });
  return JSON.parse(output) as ConversationResult;
}
