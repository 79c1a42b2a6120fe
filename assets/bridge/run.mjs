// Hookbench bridge, version 2. @generated: do not edit.
// It lets Antigravity run a hook that was written for another agent, and needs only Node.
// "node run.mjs SOURCE ID" runs the handler ID of sources/SOURCE.json.
// "hookbench import" replaces this file. To change a hook, edit its source and import it again.
//
// -----------------------------------------------------------------------------
// Hookbench
//
// MIT License
//
// Copyright (c) 2026 The Hookbench authors
//
// Permission is hereby granted, free of charge, to any person obtaining a copy
// of this software and associated documentation files (the "Software"), to deal
// in the Software without restriction, including without limitation the rights
// to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
// copies of the Software, and to permit persons to whom the Software is
// furnished to do so, subject to the following conditions:
//
// The above copyright notice and this permission notice shall be included in all
// copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
// IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
// FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
// AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
// LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
// OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
// SOFTWARE.
//
// Checksum e91caadc: Hookbench replaces or deletes this file only if it is unchanged.
/* eslint-disable */

// src/runtime/bridge/formats.ts
var RECORD_VERSION = 1;
var FEEDBACK_EVENT = 'feedback';
var LOG_FILE = 'bridge.jsonl';

// src/runtime/bridge/handler.ts
import { existsSync as existsSync2, readFileSync as readFileSync2 } from 'node:fs';
import { resolve } from 'node:path';

// src/engine/agents/rust-pattern.ts
var REPLACEMENTS = {
  '\\A': '^',
  '\\z': '$',
  '(?P<': '(?<',
  '[:alnum:]': 'A-Za-z0-9',
  '[:alpha:]': 'A-Za-z',
  '[:digit:]': '0-9',
  '[:lower:]': 'a-z',
  '[:upper:]': 'A-Z',
  '[:word:]': '\\w',
};
function compileRustPattern(pattern) {
  let flags = /\\p\{/i.test(pattern) ? 'u' : '';
  const source = pattern.replace(/\\.|\[:\w+:\]|\(\?(?:P<|<?[=!]|[imsuU-]+[:)])/g, (token) => {
    if (/^\(\?<?[=!]|^\\[1-9]/.test(token)) throw new SyntaxError(`Rust has no ${token}`);
    const [, given, end] = /^\(\?([imsuU-]+)([:)])$/.exec(token) ?? [];
    if (given === void 0) return REPLACEMENTS[token] ?? token;
    if (/^[^-]*i/.test(given) && !flags.includes('i')) flags += 'i';
    return end === ':' ? '(?:' : '';
  });
  return new RegExp(source, flags);
}

// src/engine/agents/agents.ts
var SHARED_EVENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'tool-succeeded',
  Stop: 'stop',
};
var TOOL_EVENTS = ['before-tool', 'tool-succeeded', 'tool-failed', 'after-tool'];
var TURN_EVENTS = ['prompt', ...TOOL_EVENTS, 'stop'];
var ALL_EVENTS = ['start', ...TURN_EVENTS];
var CLAUDE = {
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
  timeout: { unitMs: 1e3, defaultMs: 6e5, promptDefaultMs: 3e4 },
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
var GEMINI = {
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
  timeout: { unitMs: 1, defaultMs: 6e4 },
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
var CODEX = {
  title: 'Codex',
  settingsFiles: ['.codex/hooks.json'],
  settingsVariable: 'CODEX_HOME',
  approval:
    "Codex skips a new or changed hook until you trust it, with /hooks. It must trust a hook's project too.",
  pluginManifest: '.codex-plugin/plugin.json',
  events: SHARED_EVENTS,
  otherEvents: {},
  timeout: { unitMs: 1e3, defaultMs: 6e5 },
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
var AGENTS = {
  claude: CLAUDE,
  gemini: GEMINI,
  codex: CODEX,
};
function getCanonicalEvent({ events }, event) {
  return (Object.hasOwn(events, event) && events[event]) || null;
}
function isToolEvent(event) {
  return event?.includes('tool') ?? false;
}
function parseMatcherList(matcher, agent) {
  if (!matcher || !agent.matchers.list?.test(matcher)) return null;
  return matcher
    .split(/[|,]/)
    .map((name) => name.trim())
    .filter(Boolean);
}
function testMatcher(matcher, name, agent) {
  const { isTrimmed, syntax } = agent.matchers;
  const text = isTrimmed ? matcher?.trim() : matcher;
  if (!text || text === '*') return true;
  const compile = syntax === 'rust' ? compileRustPattern : RegExp;
  return parseMatcherList(text, agent)?.includes(name) ?? compile(text).test(name);
}
function isRefusalStatus(status, { replies }) {
  return status === 2 || (status > 2 && replies.refusal.statuses === '2 and up');
}
function parseCondition(condition) {
  const [, tool = condition, pattern = ''] = /^([^(]+)\((.*)\)$/s.exec(condition) ?? [];
  return { tool, pattern: pattern === '' || pattern === '*' ? null : pattern };
}
function getFolderVariables(agent, project, plugin) {
  return {
    ...(project !== null &&
      Object.fromEntries(agent.projectVariables.map((name) => [name, project]))),
    ...(plugin !== null && { CLAUDE_PLUGIN_ROOT: plugin, PLUGIN_ROOT: plugin }),
  };
}

// src/runtime/bridge/state.ts
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
var getScratch = () => process.env.HOOKBENCH_SCRATCH;
function appendLog(entry) {
  const scratch = getScratch();
  if (scratch)
    appendFileSync(
      join(scratch, LOG_FILE),
      `${JSON.stringify(entry)}
`,
    );
}
function logNote(level, text) {
  if (getScratch()) appendLog({ level, text });
  else if (level === 'warning') console.error(text);
}
function createStateFolder(...names) {
  const folder = getStatePath(...names);
  mkdirSync(folder, { recursive: true, mode: 448 });
  return folder;
}
function getStatePath(...names) {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = getScratch() || XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state');
  return join(base, 'hookbench-bridge', ...names);
}
function getFeedbackPath({ sourceKey }, { conversationId }) {
  const bridge = new URL('notes.mjs', import.meta.url).href;
  const owner = JSON.stringify([bridge, sourceKey, conversationId]);
  return getStatePath(`${createHash('sha256').update(owner).digest('hex')}.jsonl`);
}
function saveFeedback(source, payload, { texts, halts }) {
  if (texts.length === 0 && !halts) return;
  if (!source.hasFeedbackHook) {
    const request = halts ? 'end the turn' : 'add context';
    return logNote(
      'warning',
      `The script asked to ${request}, which Antigravity can't do at this event.`,
    );
  }
  try {
    createStateFolder();
    appendFileSync(
      getFeedbackPath(source, payload),
      `${JSON.stringify({ texts, halts })}
`,
    );
    logNote('info', `Saved for the next model call: ${texts.join('\n') || 'the end of the turn'}`);
  } catch (error) {
    logNote('warning', `The script's message for the model was lost: ${error.message}`);
  }
}
function takeFeedback(source, payload) {
  const path = getFeedbackPath(source, payload);
  if (!existsSync(path)) return { texts: [], halts: false };
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  rmSync(path);
  const saved = lines.map((line) => JSON.parse(line));
  return {
    texts: [...new Set(saved.flatMap(({ texts }) => texts))],
    halts: saved.some(({ halts }) => halts),
  };
}

// src/runtime/bridge/handler.ts
function readRecord(sourceKey) {
  const text = readFileSync2(new URL(`sources/${sourceKey}.json`, import.meta.url), 'utf8');
  return JSON.parse(text.replace(/^\uFEFF/, ''));
}
function loadHandler(record, { sourceKey, id, hooksFolder }, payload) {
  const name = `sources/${sourceKey}.json`;
  const source =
    record.version === RECORD_VERSION && Object.hasOwn(record.handlers, id) && record.handlers[id];
  if (!source) {
    throw new Error(`${name} has no version ${RECORD_VERSION} handler "${id}". Import again.`);
  }
  const agent = AGENTS[record.agent];
  const handlers = Object.entries(record.handlers);
  const project =
    record.project === null ? findOpenProject(payload) : resolve(hooksFolder, record.project);
  const plugin = record.plugin === null ? null : resolve(hooksFolder, record.plugin);
  const folders = getFolderVariables(agent, project, plugin);
  if (plugin !== null) {
    const data = process.env.PLUGIN_DATA || createStateFolder('plugin-data', sourceKey);
    Object.assign(folders, { CLAUDE_PLUGIN_DATA: data, PLUGIN_DATA: data });
  }
  const session = agent.sessionVariable ? { [agent.sessionVariable]: payload.conversationId } : {};
  return {
    ...source,
    if: agent.hasConditions ? source.if : void 0,
    agent,
    canonicalEvent: getCanonicalEvent(agent, source.event),
    sourceKey,
    project,
    folders,
    env: { ...process.env, PWD: project, ...folders, ...session, ...source.env },
    hasFeedbackHook: handlers.some(([, { event }]) => event === FEEDBACK_EVENT),
    hooksFolder,
    earlier: handlers.slice(
      0,
      handlers.findIndex(([other]) => other === id),
    ),
  };
}
function findOpenProject({ workspacePaths, cwd }) {
  const roots = workspacePaths ?? [];
  const candidates = [...roots.filter((root) => root === cwd), ...roots, cwd];
  return candidates.find((folder) => folder && existsSync2(folder)) ?? process.cwd();
}

// src/runtime/bridge/input.ts
import { createHash as createHash2 } from 'node:crypto';
import { resolve as resolve2, sep } from 'node:path';
function getSkipReason({ canonicalEvent: event }, payload) {
  const { toolCall, invocationNum = 0, error, terminationReason = '' } = payload;
  if (event === null) return 'its agent has no such event';
  if (isToolEvent(event) && !toolCall) return 'the payload names no tool';
  if (event === 'prompt' && invocationNum > 0) return "this is not a turn's first model call";
  if (event === 'tool-succeeded' && error) return 'the tool failed';
  if (event === 'tool-failed' && !error) return 'the tool did not fail';
  const isCutShort = event === 'stop' && /^(ERROR|USER_CANCELED)$/i.test(terminationReason);
  return isCutShort ? 'the turn was cut short' : null;
}
function createInput(handler, payload, part) {
  const { agent, canonicalEvent } = handler;
  const optional = Object.entries(getOptionalFields(payload)).filter(
    ([key]) => canonicalEvent && agent.inputKeys[key]?.includes(canonicalEvent),
  );
  return {
    session_id: payload.conversationId ?? '',
    transcript_path: payload.transcriptPath ?? '',
    cwd: getCwd(handler, part?.fields?.folder),
    hook_event_name: handler.event,
    ...(part && { tool_name: part.names[0], tool_input: part.input }),
    ...getEventFields(handler, payload),
    ...Object.fromEntries(optional),
  };
}
function getOptionalFields(payload) {
  const turn = JSON.stringify([payload.conversationId, payload.lastUserInput]);
  const turnId = createHash2('sha256').update(turn).digest('hex').slice(0, 32);
  return {
    turn_id: turnId,
    prompt_id: turnId,
    permission_mode: 'default',
    model: payload.modelName ?? '',
    timestamp: /* @__PURE__ */ new Date().toISOString(),
    tool_use_id: payload.toolCall?.id ?? `step-${payload.stepIdx ?? 0}`,
    prompt: getPrompt(payload),
    prompt_response: '',
    last_assistant_message: '',
    background_tasks: [],
    session_crons: [],
  };
}
function getPrompt({ lastUserInput }) {
  const text = lastUserInput ?? '';
  return /<USER_REQUEST>([^]*?)<\/USER_REQUEST>/.exec(text)?.[1]?.trim() ?? text;
}
function getCwd({ agent, project }, folder) {
  if (!agent.cwdFollowsCommand || typeof folder !== 'string') return project;
  const entered = resolve2(project, folder);
  return entered.startsWith(project + sep) ? entered : project;
}
function getEventFields({ agent, canonicalEvent }, payload) {
  const { executionNum = 0, continuationActive, error } = payload;
  const response = agent.emptyResponse;
  switch (canonicalEvent) {
    case 'start':
      return { source: 'startup' };
    case 'prompt':
      return { prompt: getPrompt(payload) };
    case 'tool-succeeded':
    case 'after-tool':
      return {
        tool_response:
          error && typeof response === 'object'
            ? { ...response, error: { message: error } }
            : response,
      };
    case 'tool-failed':
      return { error, is_interrupt: false };
    case 'stop':
      return { stop_hook_active: executionNum > 0 || continuationActive === true };
    default:
      return {};
  }
}

// src/engine/text/json.ts
function isJsonObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

// src/runtime/bridge/payload.ts
async function readPayload() {
  const chunks = [];
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    chunks.push(chunk);
    if (!chunk.trimEnd().endsWith('}')) continue;
    const payload = parseObject(chunks.join(''));
    if (payload) return payload;
  }
  throw new Error('stdin held no JSON object.');
}
function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return isJsonObject(value) ? value : null;
  } catch {
    return null;
  }
}

// src/runtime/bridge/reply.ts
import { isDeepStrictEqual } from 'node:util';
var NO_REASON = 'A hook refused this, and gave no reason.';
function createInjectReply(texts, halts = false) {
  if (texts.length === 0 && !halts) return null;
  return {
    ...(texts.length > 0 && { injectSteps: texts.map((userMessage) => ({ userMessage })) }),
    ...(halts && { terminationBehavior: 'terminate' }),
  };
}
function createReply(handler, payload, results) {
  const denials = results.filter(({ decision }) => decision === 'deny');
  const reasons = denials.map(({ reason }) => reason ?? NO_REASON);
  const contexts = results.flatMap(({ context }) => context ?? []);
  const halts = results.some((result) => result.halts);
  const [shown] = denials.map(({ reason, message }) => reason ?? message ?? NO_REASON);
  switch (handler.canonicalEvent) {
    case 'start':
      if (halts) saveFeedback(handler, payload, { texts: [], halts });
      else if (shown !== void 0)
        logNote('warning', `A hook can't block the start of a conversation: ${shown}`);
      return createInjectReply(contexts);
    case 'prompt':
      if (shown === void 0) return createInjectReply(contexts);
      return {
        injectSteps: [{ errorMessage: { userMessage: shown } }],
        terminationBehavior: 'terminate',
      };
    case 'stop': {
      if (shown === void 0 || halts) return null;
      const texts = [...denials.flatMap(({ reason }) => reason ?? []), ...contexts];
      return { decision: 'continue', reason: texts.join('\n') || NO_REASON };
    }
    case 'before-tool':
      saveFeedback(handler, payload, { texts: contexts, halts });
      if (shown === void 0 && !(halts && !handler.hasFeedbackHook))
        return createPermitReply(payload.toolCall?.args ?? {}, results);
      return { decision: 'deny', reason: shown ?? results[0]?.reason ?? NO_REASON };
    default:
      saveFeedback(handler, payload, { texts: [...reasons, ...contexts], halts });
      return null;
  }
}
function createPermitReply(args, results) {
  const rewritten = structuredClone(args);
  for (const { part, rewrite } of results) {
    if (!part || !rewrite) continue;
    if (!part.applyRewrite(rewrite, rewritten)) {
      const reason = `A hook changed this call in a way that can't be applied here. Make it again as: ${JSON.stringify(rewrite)}`;
      return { decision: 'deny', reason };
    }
  }
  const changes = Object.entries(rewritten).filter(
    ([key, value]) => !isDeepStrictEqual(value, args[key]),
  );
  const strictest =
    results.find(({ decision }) => decision === 'ask') ??
    results.find(({ decision }) => decision === 'allow');
  if (!strictest && changes.length === 0) return null;
  return {
    decision: strictest?.decision ?? 'allow',
    reason: strictest?.reason ?? (strictest?.decision === 'ask' ? strictest.message : void 0),
    ...(changes.length > 0 && { overwrite: Object.fromEntries(changes) }),
  };
}

// src/runtime/bridge/reply-checks.ts
var TYPES = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'string',
  systemMessage: 'string',
  reason: 'string',
  hookSpecificOutput: 'object',
  additionalContext: 'string',
  permissionDecisionReason: 'string',
  updatedInput: 'object',
};
var COMMON_KEYS = ['continue', 'stopReason', 'suppressOutput', 'systemMessage'];
var CONTEXT_KEYS = ['hookEventName', 'additionalContext'];
var PERMISSION_KEYS = ['permissionDecision', 'permissionDecisionReason', 'updatedInput'];
var isGiven = (value) => value !== void 0 && value !== null;
function findTypedKey({ output, specific }, isWrong) {
  const entries = [
    ...Object.entries(output).filter(
      ([key]) => ![...CONTEXT_KEYS, ...PERMISSION_KEYS].includes(key),
    ),
    ...Object.entries(specific),
  ];
  return entries.find(
    ([key, value]) => Object.hasOwn(TYPES, key) && isWrong(value, TYPES[key] ?? ''),
  )?.[0];
}
var CHECKS = {
  'wrong-type'(reply) {
    const key = findTypedKey(reply, (value, type) => value !== null && typeof value !== type);
    return key && `"${key}" must be of type ${TYPES[key]}.`;
  },
  null(reply) {
    const key = findTypedKey(reply, (value) => value === null);
    return key && `"${key}" is null. Leave it out.`;
  },
  'no-event-name': ({ output, specific, event }) =>
    isJsonObject(output.hookSpecificOutput) &&
    typeof specific.hookEventName !== 'string' &&
    `"hookSpecificOutput" needs "hookEventName": "${event}".`,
  'unknown-decision': (reply) => describeUnknownDecision(reply),
  'unknown-key'({ output, specific, canonicalEvent: event }) {
    const known = [
      ...COMMON_KEYS,
      ...(event === 'start' ? [] : ['decision', 'reason']),
      ...(event === 'stop' ? [] : ['hookSpecificOutput']),
    ];
    const knownInside = [...CONTEXT_KEYS, ...(event === 'before-tool' ? PERMISSION_KEYS : [])];
    const key =
      Object.keys(output).find((one) => !known.includes(one)) ??
      Object.keys(specific).find((one) => !knownInside.includes(one));
    return key !== void 0 && `The key ${JSON.stringify(key)} is not allowed there. Remove it.`;
  },
  'unsupported-key'({ output, canonicalEvent: event }) {
    const key =
      (event === 'before-tool' && output.continue === false && 'continue') ||
      (event === 'before-tool' && isGiven(output.stopReason) && 'stopReason') ||
      (event?.includes('tool') && output.suppressOutput === true && 'suppressOutput');
    return key && `"${key}" is not supported for this event. Remove it.`;
  },
  'no-reason'({ output, specific }) {
    const isBlank = (value) => !String(value ?? '').trim();
    if (isGiven(specific.permissionDecision)) {
      const isMissing2 =
        specific.permissionDecision === 'deny' && isBlank(specific.permissionDecisionReason);
      return isMissing2 && 'A denial needs a "permissionDecisionReason".';
    }
    const isMissing =
      output.decision === 'block' && output.continue !== false && isBlank(output.reason);
    return isMissing && 'A denial needs a "reason".';
  },
  'stray-reason': ({ output, specific, canonicalEvent }) =>
    canonicalEvent?.includes('tool') &&
    isGiven(output.reason) &&
    output.continue !== false &&
    !isGiven(output.decision ?? specific.permissionDecision) &&
    'It has a "reason" but no "decision".',
  'unpaired-rewrite': ({ specific }) =>
    isGiven(specific.updatedInput) !== (specific.permissionDecision === 'allow') &&
    '"updatedInput" and "permissionDecision": "allow" work only together.',
};
function checkReply(reply) {
  for (const name of reply.agent.replies.checks) {
    const fault = CHECKS[name](reply);
    if (fault) return fault;
  }
  return void 0;
}
function describeUnknownDecision({ output, specific, agent, canonicalEvent }) {
  const { decisions, permissionDecisions } = agent.replies;
  const describe = (key, value, known) => {
    if (!isGiven(value) || Object.hasOwn(known, String(value))) return void 0;
    const choices = Object.keys(known).map((word) => `"${word}"`);
    return choices.length === 0
      ? `It doesn't read "${key}". Use "decision".`
      : `"${key}" is ${JSON.stringify(value)}, but must be one of ${choices.join(', ')}.`;
  };
  return (
    describe('decision', output.decision, decisions) ??
    (canonicalEvent === 'before-tool'
      ? describe('permissionDecision', specific.permissionDecision, permissionDecisions)
      : void 0)
  );
}

// src/runtime/bridge/result.ts
var DENIAL = /["'](permissionD|d)ecision\\?["']\s*:\s*\\?["'](deny|block)|"continue"\s*:\s*false/i;
var MAX_QUOTED_LENGTH = 2e3;
function parseResult(handler, result) {
  const parsed = result.exitCode === null ? {} : parseExit(handler, result, result.exitCode);
  const { agent, canonicalEvent: event, onFailure } = handler;
  const { failureBlocks, quotesFailure, refusalDropsContext } = agent.replies;
  if (parsed.decision === 'deny')
    return refusalDropsContext && event !== 'start' ? { ...parsed, context: void 0 } : parsed;
  const failure = describeFailure(result, parsed);
  if (failure && onFailure === 'block' && event && failureBlocks.includes(event)) {
    if (!quotesFailure) logNote('warning', failure);
    const reason = quotesFailure ? failure : 'A hook failed, and is set to block when it fails.';
    return { decision: 'deny', reason, halts: event === 'start' };
  }
  const warning = describeIgnored(handler, result, parsed, failure);
  if (warning) logNote('warning', warning);
  return parsed;
}
function parseExit(handler, result, status) {
  const { readsStderr, readsJsonOnAnyExit, refusal, textIsContext } = handler.agent.replies;
  const [stdout, stderr] = [result.stdout.trim(), result.stderr.trim()];
  const text = stdout || (readsStderr ? stderr : '');
  const output = parseOutput(handler, readsStderr ? text : result.stdout);
  const parsed =
    isJsonObject(output) && (status === 0 || readsJsonOnAnyExit)
      ? parseJson(handler, output)
      : null;
  if (isRefusalStatus(status, handler.agent)) {
    if (output !== void 0 && refusal.yieldsToJson)
      return { hint: 'It printed JSON, so its exit status is not read.', ...parsed };
    const reason = (parsed?.decision === 'deny' && parsed.reason) || (readsStderr ? text : stderr);
    return reason || !refusal.needsText
      ? { ...parsed, decision: 'deny', reason: reason || void 0 }
      : { hint: 'Print a reason on stderr.' };
  }
  if (parsed) return parsed;
  if (isJsonObject(output)) return { hint: 'A JSON reply counts only with exit status 0.' };
  const hint = DENIAL.test(stderr)
    ? 'Print the reply on stdout, and nothing else.'
    : 'Print one JSON object and nothing else.';
  if (handler.agent.replies.brokenJson?.test(text))
    return { fault: `It is not valid JSON. ${hint}` };
  const opensTurn = handler.canonicalEvent === 'start' || handler.canonicalEvent === 'prompt';
  return { hint, context: status === 0 && textIsContext && opensTurn ? getText(text) : void 0 };
}
function parseOutput({ agent }, text) {
  const { decodesTwice, skipsBom } = agent.replies;
  if (!skipsBom && text.startsWith('\uFEFF')) return void 0;
  try {
    const value = JSON.parse(text.trim());
    return decodesTwice && typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return void 0;
  }
}
function getText(value) {
  return typeof value === 'string' && value.trim() ? value : void 0;
}
function parseJson(handler, output) {
  const { agent, event, canonicalEvent } = handler;
  const { replies } = agent;
  const given = isJsonObject(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  const checked = { output, specific: given, agent, event, canonicalEvent };
  const fault = checkReply(checked);
  if (fault) return { fault };
  const isMisnamed = replies.checksEventName && (given.hookEventName ?? event) !== event;
  const specific = isMisnamed ? {} : given;
  const message = getText(output.systemMessage);
  if (message) logNote('info', `Antigravity can't show a hook's message to the user: ${message}`);
  const { decision, reason } = readDecision({ ...checked, specific });
  const halt = output.continue === false && canonicalEvent ? replies.halts[canonicalEvent] : void 0;
  const takesContext = canonicalEvent !== null && replies.takesContext.includes(canonicalEvent);
  const context = takesContext ? getText(specific.additionalContext) : void 0;
  const rewrite = specific[replies.rewriteKey];
  const stopReason = getText(output.stopReason);
  const isDeferred = decision === 'defer';
  const isDenied =
    isDeferred || (halt && halt !== 'after the call') || (canonicalEvent === 'stop' && context);
  return {
    decision: isDenied ? 'deny' : decision,
    reason: halt === 'tells the model' ? (reason ?? stopReason) : ((halt && stopReason) ?? reason),
    message,
    context,
    halts: halt === 'at once' || halt === 'after the call' || isDeferred,
    rewrite: isJsonObject(rewrite) ? rewrite : void 0,
    fault: isMisnamed ? `"hookEventName" must be "${event}".` : void 0,
    hint: describeUnknownDecision(checked) ?? describeMisplacedKey(checked, context),
  };
}
function readDecision({ output, specific, agent, canonicalEvent }) {
  const lookUp = (words, word) =>
    typeof word === 'string' && Object.hasOwn(words, word) ? words[word] : void 0;
  const { decisions, permissionDecisions } = agent.replies;
  const general = lookUp(decisions, output.decision);
  const permission =
    canonicalEvent === 'before-tool'
      ? lookUp(permissionDecisions, specific.permissionDecision)
      : void 0;
  const reason = getText(output.reason);
  return permission && (general !== 'deny' || permission === 'deny')
    ? { decision: permission, reason: getText(specific.permissionDecisionReason) ?? reason }
    : { decision: general, reason: general && reason };
}
function describeMisplacedKey({ output, specific, agent, event, canonicalEvent }, context) {
  const { rewriteKey } = agent.replies;
  const outside = ['permissionDecision', 'additionalContext', rewriteKey].find(
    (key) => key in output,
  );
  if (outside) return `"${outside}" is not read outside "hookSpecificOutput".`;
  const unread = [
    ...(canonicalEvent === 'before-tool' ? [] : ['permissionDecision']),
    ...['updatedInput', 'tool_input'].filter((key) => key !== rewriteKey),
    ...(context ? [] : ['additionalContext']),
  ].find((key) => specific[key]);
  return unread && `"${unread}" is not read for ${event}.`;
}
function describeFailure({ timedOut, exitCode, stdout, stderr }, { fault }) {
  const quote = (text) => text.trim().slice(0, MAX_QUOTED_LENGTH);
  if (exitCode === 0)
    return fault ? `The hook's reply is invalid. ${fault} It printed: ${quote(stdout)}` : null;
  const failure = timedOut ? 'ran out of time' : `failed (exit status ${exitCode})`;
  return `The hook's script ${failure}. ${timedOut ? '' : quote(stderr)}`.trim();
}
function describeIgnored(
  { agent, event, canonicalEvent, hasFeedbackHook },
  { exitCode, stdout, stderr },
  { fault, hint, halts, context, rewrite, decision },
  failure,
) {
  if (halts) {
    return canonicalEvent === 'before-tool' && hasFeedbackHook
      ? `"continue": false doesn't stop this call, in ${agent.title} either. The turn ends after it. Deny the call too.`
      : null;
  }
  const cause = fault ?? hint;
  if (exitCode === 2 || DENIAL.test(stdout) || DENIAL.test(stderr)) {
    const why = cause ?? failure ?? `It has no effect for ${event}.`;
    return `${agent.title} ignores this denial, so it has no effect here either. ${why}`;
  }
  if (fault || (cause && /"(decision|hookSpecificOutput|additionalContext)"/.test(stdout)))
    return `${agent.title} ignores this reply, so it has no effect here either. ${cause}`;
  const isUsed = decision ?? context ?? rewrite;
  return failure && !isUsed ? `The agent continues, as in ${agent.title}. ${failure}` : null;
}

// src/runtime/bridge/script.ts
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';

// src/runtime/bridge/shell.ts
import { existsSync as existsSync3 } from 'node:fs';
import { delimiter, join as join2 } from 'node:path';
function getCommandLine({ command, commandWindows, args, shell, agent, folders }) {
  const isWindows = process.platform === 'win32';
  const expand = (word) => word.replace(/\$\{(\w+)\}/g, (all, name) => folders[name] ?? all);
  if (args) return [expand(command), ...args.map(expand)];
  const line = (isWindows && commandWindows) || command;
  const wanted = shell ?? agent.shell[isWindows ? 'win32' : 'posix'];
  if (wanted === 'cmd') return ['cmd.exe', '/d', '/s', '/c', `"${line}"`];
  const program = wanted === 'powershell' ? null : findPosixShell(wanted);
  if (program) return [program, '-c', quoteFolderVariables(line, folders)];
  const script = line.replace(/\$\{(\w+)\}|\$(\w+)/g, (all, braced, bare) =>
    Object.hasOwn(folders, braced ?? bare) ? `\${env:${braced ?? bare}}` : all,
  );
  return [
    isWindows ? 'powershell.exe' : 'pwsh',
    '-NoProfile',
    '-Command',
    `${script}
exit $LASTEXITCODE`,
  ];
}
function findPosixShell(wanted) {
  const { PATH = '', ProgramFiles = '', CLAUDE_CODE_GIT_BASH_PATH: chosen = '' } = process.env;
  if (process.platform === 'win32')
    return [chosen, join2(ProgramFiles, 'Git', 'bin', 'bash.exe')].find(existsSync3);
  const candidates = wanted === 'bash' ? [...PATH.split(delimiter), '/bin'] : [];
  return candidates.map((folder) => join2(folder || '/bin', 'bash')).find(existsSync3) ?? '/bin/sh';
}
function quoteFolderVariables(line, folders) {
  if (line.includes('<<') || (line.includes('"') && /\$\(|`/.test(line))) return line;
  return line.replace(
    /'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$\{(\w+)\}|\$(\w+)/gs,
    (token, braced, bare) => {
      if (Object.hasOwn(folders, braced ?? bare)) return `"${token}"`;
      const root = token.startsWith("'") && folders.CLAUDE_PLUGIN_ROOT?.replaceAll("'", `'\\''`);
      return root ? token.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => root) : token;
    },
  );
}

// src/runtime/bridge/script.ts
var IS_WINDOWS = process.platform === 'win32';
var MAX_OUTPUT_LENGTH = 16 * 1024 * 1024;
var WRAPPER_SCRIPT = `
  mark=$1; shift
  { read -r _ <&3 || kill -9 0; } >/dev/null 2>&1 &
  exec 3<&-
  command -p cat | {
    { "$@" 4>&-; end="$mark$?;"; printf %s "$end"; printf %s "$end" >&2; } 2>&1 >&4 | command -p cat >&2
  } 4>&1 | command -p cat`;
function runScript(handler, input, timeoutMs) {
  return supervise(handler, input, timeoutMs).catch(({ message }) => ({
    exitCode: null,
    timedOut: false,
    stdout: '',
    stderr: message,
  }));
}
function supervise(handler, input, timeoutMs) {
  return new Promise((resolve4) => {
    const marker = randomUUID();
    const child = startScript(handler, marker);
    const finish = (exitCode, more = {}) => {
      clearTimeout(timer);
      release(child);
      resolve4({ exitCode, timedOut: false, stdout: stdout.text, stderr: stderr.text, ...more });
    };
    const timer = setTimeout(() => {
      kill(child);
      finish(null, { timedOut: true });
    }, timeoutMs);
    const onMarker = () => {
      if (stdout.status !== null && stderr.status !== null) finish(stdout.status);
    };
    const stdout = collectOutput(child.stdout, marker, onMarker);
    const stderr = collectOutput(child.stderr, marker, onMarker);
    child.on('error', (error) => finish(null, { stderr: error.message }));
    child.on('close', (exitCode) => finish(IS_WINDOWS ? exitCode : null));
    for (const stream of child.stdio) stream?.on('error', () => {});
    child.stdin.end(input);
  });
}
function startScript(handler, marker) {
  const [program, ...args] = getCommandLine(handler);
  const options = { cwd: handler.project, env: handler.env };
  if (IS_WINDOWS) {
    const windowsVerbatimArguments = program === 'cmd.exe';
    return spawn(program, args, { ...options, windowsHide: true, windowsVerbatimArguments });
  }
  return spawn('/bin/sh', ['-c', WRAPPER_SCRIPT, 'sh', marker, program, ...args], {
    ...options,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
}
function collectOutput(stream, marker, onEnd) {
  const output = { text: '', status: null };
  const ending = new RegExp(`${marker}(\\d+);`);
  let [tail, length] = ['', 0];
  stream.setEncoding('utf8').on('data', (chunk) => {
    if (output.status !== null) return;
    if (length < MAX_OUTPUT_LENGTH) output.text += chunk;
    const found = ending.exec(tail + chunk);
    if (found) {
      output.text = output.text.slice(0, length - tail.length + found.index);
      output.status = Number(found[1]);
      onEnd();
    }
    length += chunk.length;
    tail = (tail + chunk).slice(-2 * marker.length);
  });
  return output;
}
function kill({ pid }) {
  if (pid === void 0) return;
  try {
    if (IS_WINDOWS) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    else process.kill(-pid, 'SIGKILL');
  } catch {}
}
function release(child) {
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  const control = child.stdio[3];
  if (control?.writable) control.end('\n', () => control.destroy());
  child.unref();
}

// src/runtime/bridge/select.ts
import { readFileSync as readFileSync3 } from 'node:fs';
import { join as join3 } from 'node:path';
import { isDeepStrictEqual as isDeepStrictEqual3 } from 'node:util';

// src/engine/systems/antigravity/facts/other-agents.ts
var NEAREST_EVENTS = {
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
var REPLACE_ARGS = {
  path: 'TargetFile',
  oldText: 'TargetContent',
  newText: 'ReplacementContent',
  replaceAll: 'AllowMultiple',
  instruction: 'Instruction',
};
var TOOL_MAPPINGS = {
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

// src/runtime/bridge/condition.ts
import { homedir as homedir2 } from 'node:os';
import { posix } from 'node:path';
function matchesCondition(handler, { names, fields }) {
  if (handler.if === void 0) return true;
  const { tool, pattern } = parseCondition(handler.if);
  const isMatch =
    names.includes(tool) &&
    (pattern === null || matchesFields(pattern, fields ?? {}, handler.project));
  if (!isMatch)
    logNote('info', `The script was not run: its condition ${handler.if} doesn't match.`);
  return isMatch;
}
function matchesFields(pattern, { command, path, pattern: searched }, project) {
  if (typeof command === 'string') return matchesCommand(pattern, command);
  if (typeof searched === 'string') return compileWildcard(pattern).test(searched);
  return typeof path === 'string' && matchesPath(pattern, path, project);
}
var escapeRegExp = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
function compileWildcard(pattern) {
  const [, stem = pattern, rest] = /^(.*)([ :]\*)$/s.exec(pattern) ?? [];
  return new RegExp(
    `^${stem.split('*').map(escapeRegExp).join('.*')}${rest ? '( .*)?' : ''}$`,
    's',
  );
}
var TOKENS = /(?<=^|\s)#[^\n]*|'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|&>|[ \t]+|./gs;
var COMMAND_PREFIX =
  /^(?:(?:\w+=(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])*|if|then|elif|else|while|until|do|time|[!{]) )+/;
var WRAPPER =
  /^(?:(?:timeout|env|nice|nohup|stdbuf|xargs|command|builtin|noglob)(?: (?:[-\d]|\w+=)\S*)* )+/;
var REDIRECTION = / \d?(?:&?>>?|<)&? ?\S+/g;
var MAX_WRAPPER_WORDS = 20;
function matchesCommand(pattern, line) {
  const commands = splitCommands(line);
  const namesOnlyProgram = /^[^\s*]+[ :]?\*$/.test(pattern);
  const expands = /[$`]/.test(line.replace(/'[^']*'|\$HOME\b/g, ''));
  if (commands === null || (expands && !namesOnlyProgram)) return true;
  const rule = compileWildcard(pattern);
  const unquote = (text) => text.replace(/['"\\]/g, '');
  const hidden = line.includes('<<')
    ? line
        .split('\n')
        .slice(1)
        .flatMap((one) => splitCommands(unquote(one)) ?? [])
    : [];
  const spellings = [...commands, ...hidden].flatMap((one) => [
    one,
    unquote(one).replace(WRAPPER, ''),
    unquote(one).replace(WRAPPER, '').replace(REDIRECTION, ''),
  ]);
  return (
    spellings.some((command) => command.startsWith('$') || rule.test(command)) ||
    commands.map(unquote).some((one) => matchesBehindWrapper(one, rule))
  );
}
function matchesBehindWrapper(command, rule) {
  if (!WRAPPER.exec(command)?.[0].includes(' -')) return false;
  const words = command.split(' ');
  return words.slice(0, MAX_WRAPPER_WORDS).some((_, at) => rule.test(words.slice(at).join(' ')));
}
function splitCommands(line) {
  const commands = [''];
  const nested = [];
  for (const [token] of line.matchAll(TOKENS)) {
    if (token.startsWith('#') && token.length > 1) continue;
    if (token === '"' || token === "'") return null;
    if (/^[;|&\n()`]$/.test(token)) commands.push('');
    else commands[commands.length - 1] += /^([ \t]|\\\n)/.test(token) ? ' ' : token;
    const substitution = /^"[^]*?(?:\$\(|`)([^]*)"$/.exec(token)?.[1];
    const inner = substitution === void 0 ? [] : splitCommands(substitution);
    if (inner === null) return null;
    for (const command of inner) nested.push(command);
  }
  return [...commands.map((command) => command.trim().replace(COMMAND_PREFIX, '')), ...nested];
}
var GLOB_PARTS = {
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '?': '[^/]',
};
function toRulePath(path) {
  return /^[a-z]:[\\/]/i.test(path) ? `/${path[0]}${path.slice(2)}`.replaceAll('\\', '/') : path;
}
function matchesPath(pattern, path, project) {
  const [, start = '', glob = ''] = /^(\/\/|~\/|\.?\/)?(.*?)\/?$/s.exec(pattern) ?? [];
  const base = { '//': '/', '~/': homedir2() }[start] ?? project;
  const relativePath = posix.relative(
    toRulePath(base).toLowerCase(),
    toRulePath(path).toLowerCase(),
  );
  if (relativePath.startsWith('../'))
    return compileWildcard(pattern).test(toRulePath(path)) && start === '';
  const isAnywhere = (start === '' || start === './') && !glob.includes('/');
  const source = glob.replace(
    /\*\*\/?|\[[^\]]+\]|./gs,
    (part) => GLOB_PARTS[part] ?? (part.length > 1 ? part.replace('[!', '[^') : escapeRegExp(part)),
  );
  try {
    return new RegExp(`${isAnywhere ? '(^|/)' : '^'}${source}(/|$)`, 'is').test(relativePath);
  } catch {
    return true;
  }
}

// src/runtime/bridge/tool-call.ts
import { relative, resolve as resolve3 } from 'node:path';
import { isDeepStrictEqual as isDeepStrictEqual2 } from 'node:util';
function translateCall(handler, call) {
  const [name, args] = [call.name, call.args ?? {}];
  return (
    translateBuiltIn(handler, name, args) ?? [
      translateMcp(handler, name, args) ?? passThrough([name], args),
    ]
  );
}
function translateBuiltIn(handler, name, args) {
  const { agent, project } = handler;
  const mapping = TOOL_MAPPINGS[name];
  const tool = mapping && agent.tools[mapping.kind];
  if (!tool) return null;
  const { args: argumentNames, listArgument = '' } = mapping;
  const names = getToolNames(handler, tool);
  if (argumentNames === null) return [passThrough(names, args)];
  const list = listArgument && args[listArgument];
  const items = Array.isArray(list) && list.length > 0 ? list : [null];
  return items.map((item, index) => {
    const fields = readFields(mapping, { ...args, ...item }, project);
    const input = { ...tool.defaults };
    for (const [key, field] of Object.entries(tool.input)) {
      if (fields[field] !== void 0) input[key] = fields[field];
    }
    const applyRewrite = (changed, target) => {
      const setField = (field, value) => {
        const argument = argumentNames[field];
        if (argument === void 0) return;
        const holder = item && !(argument in args) ? target[listArgument][index] : target;
        if (holder) holder[argument] = value;
      };
      for (const key of getChangedKeys(input, changed)) {
        const [field, value] = [tool.input[key], changed[key]];
        if (field === 'patch' || (value === void 0 && isRequired(key, field))) return false;
        if (value === void 0 || !field || !(field in argumentNames || field === 'lineCount')) {
          logNote('info', `The rewrite of "${key}" is ignored: Antigravity has no such argument.`);
        } else {
          setField(
            field,
            field === 'path' || field === 'folder' ? resolve3(project, String(value)) : value,
          );
        }
        if (Number.isInteger(changed.limit) && (field === 'lineCount' || field === 'firstLine')) {
          setField('lastLine', Number(changed.offset ?? 1) + Number(changed.limit) - 1);
        }
      }
      return true;
    };
    return { names, input, fields, applyRewrite };
  });
}
function getToolNames(
  { agent, matcher, if: condition },
  { names: [first, ...others], retiredNames, windowsName },
) {
  const wantsWindowsName =
    windowsName !== void 0 &&
    process.platform === 'win32' &&
    (!testMatcher(matcher, first, agent) || condition?.startsWith(windowsName));
  if (wantsWindowsName) return [windowsName];
  return [first, ...others.filter((name) => name !== windowsName && !retiredNames?.includes(name))];
}
function isRequired(key, field) {
  const required = [
    'command',
    'content',
    'oldText',
    'newText',
    'pattern',
    'url',
    'query',
    'prompt',
  ];
  return key === 'file_path' || required.includes(field ?? '');
}
function readFields(mapping, args, project) {
  const fields = Object.fromEntries(
    Object.entries(mapping.args ?? {}).map(([field, argument]) => [field, args[argument]]),
  );
  if (typeof fields.path === 'string') fields.path = resolve3(project, fields.path);
  if (fields.lastLine)
    fields.lineCount = Number(fields.lastLine) - Number(fields.firstLine ?? 1) + 1;
  if (mapping.kind === 'write' || mapping.kind === 'edit')
    fields.patch = createPatch(mapping, fields, project);
  return fields;
}
function createPatch({ kind }, fields, project) {
  const prefixLines = (prefix, text) => {
    const lines = text ? String(text).replace(/\n$/, '').split('\n') : [];
    return lines.map((line) => prefix + line);
  };
  const relativePath = relative(project, String(fields.path ?? ''));
  const path = relativePath.startsWith('..') ? fields.path : relativePath;
  const body =
    kind === 'write'
      ? [`*** Add File: ${path}`, ...prefixLines('+', fields.content)]
      : [
          `*** Update File: ${path}`,
          '@@',
          ...prefixLines('-', fields.oldText),
          ...prefixLines('+', fields.newText),
        ];
  return ['*** Begin Patch', ...body, '*** End Patch'].join('\n');
}
function translateMcp({ agent, matcher, sourceKey }, name, args) {
  const scope = matcher?.includes(`mcp__plugin_${sourceKey}_`) ? `plugin_${sourceKey}_` : '';
  const formatName = (server, tool) =>
    agent.mcpToolNameTemplate.replace(/\{(\w+)\}/g, (_, key) => {
      const word = key === 'server' ? `${scope}${server}` : `${tool}`;
      return agent.mcpReplaced ? word.replace(agent.mcpReplaced, '_') : word;
    });
  if (name === 'call_mcp_tool') {
    const given = args.Arguments;
    const input = isJsonObject(given) ? given : (parseObject(String(given)) ?? {});
    return {
      names: [formatName(args.ServerName, args.ToolName)],
      input,
      applyRewrite(changed, target) {
        if (!isDeepStrictEqual2(changed, input)) target.Arguments = changed;
        return true;
      },
    };
  }
  const words = name.startsWith('mcp_') ? name.split('_').slice(1) : [];
  const candidates = words
    .slice(1)
    .map((_, at) => formatName(words.slice(0, at + 1).join('_'), words.slice(at + 1).join('_')));
  const chosen =
    candidates.find((candidate) => testMatcher(matcher, candidate, agent)) ?? candidates[0];
  return chosen === void 0 ? null : passThrough([chosen], args);
}
function passThrough(names, input) {
  return {
    names,
    input,
    // Antigravity merges a rewrite into the arguments, so a rewrite can't remove one.
    applyRewrite(changed, target) {
      Object.assign(target, changed);
      return Object.keys(input).every((key) => key in changed);
    },
  };
}
function getChangedKeys(before, after) {
  return Object.keys({ ...before, ...after }).filter(
    (key) => !isDeepStrictEqual2(before[key], after[key]),
  );
}

// src/runtime/bridge/select.ts
function selectParts(handler, payload) {
  const skip = (reason) => {
    logNote('info', `The script was not run: ${reason}.`);
    return [];
  };
  const skipReason = getSkipReason(handler, payload);
  if (skipReason !== null) return skip(`${skipReason}, so ${handler.event} would not fire`);
  const call = (isToolEvent(handler.canonicalEvent) && payload.toolCall) || null;
  const parts = call && translateCall(handler, call);
  if (call && !matchesTool(handler, call))
    return skip(`its matcher doesn't select ${parts?.[0]?.names[0]}`);
  if (isRepeat(handler, call))
    return skip(`another hook has the same command, and ${handler.agent.title} runs that once`);
  return parts?.filter((part) => matchesCondition(handler, part)) ?? [null];
}
function matchesTool(handler, call) {
  const { matcher, agent } = handler;
  const names = translateCall(handler, call)[0]?.names ?? [];
  return (
    names.some((name) => testMatcher(matcher, name, agent)) ||
    (parseMatcherList(matcher, agent)?.includes(call.name) ?? false)
  );
}
function isRepeat(handler, call) {
  const { repeatKeys } = handler.agent;
  if (!repeatKeys) return false;
  return handler.earlier.some(
    ([id, other]) =>
      other.event === handler.event &&
      repeatKeys.every((key) => isDeepStrictEqual3(other[key], handler[key])) &&
      (!call || matchesTool({ ...handler, matcher: other.matcher }, call)) &&
      isCalled(handler, id, call),
  );
}
function isCalled({ hooksFolder, sourceKey, canonicalEvent }, id, call) {
  const runsIt = ({ matcher, hooks, command }) =>
    hooks
      ? hooks.some(runsIt) &&
        (matcher === '*' || new RegExp(`^(?:${matcher})$`).test(call?.name ?? ''))
      : (command?.endsWith(`/run.mjs ${sourceKey} ${id}`) ?? false);
  try {
    const text = readFileSync3(join3(hooksFolder, 'hooks.json'), 'utf8').trim();
    const hooks = JSON.parse(text);
    return Object.values(hooks).some((hook) => {
      const entries = canonicalEvent && hook[NEAREST_EVENTS[canonicalEvent]];
      return hook.enabled !== false && Array.isArray(entries) && entries.some(runsIt);
    });
  } catch {
    return false;
  }
}

// src/runtime/bridge/main.ts
var GRACE_MS = 5e3;
var DEBUG_TIMEOUT_MS = 2 ** 31 - 1;
async function runBridge(sourceKey, id) {
  const payload = await readPayload();
  const handler = loadHandler(
    readRecord(sourceKey),
    { sourceKey, id, hooksFolder: process.cwd() },
    payload,
  );
  if (handler.event === FEEDBACK_EVENT) {
    const { texts, halts } = takeFeedback(handler, payload);
    return createInjectReply(texts, halts);
  }
  const parts = selectParts(handler, payload);
  return createReply(handler, payload, await runParts(parts, handler, payload));
}
async function runParts(parts, handler, payload) {
  const deadline = Date.now() + handler.timeoutMs + GRACE_MS;
  const results = [];
  let hasHung = false;
  for (const part of parts) {
    const sent = JSON.stringify(createInput(handler, payload, part));
    const timeoutMs = process.env.HOOKBENCH_DEBUG
      ? DEBUG_TIMEOUT_MS
      : Math.max(1, Math.min(handler.timeoutMs, deadline - Date.now()));
    const result = await runScript(handler, sent, timeoutMs);
    appendLog({ sent, ...result });
    if (result.timedOut && timeoutMs < handler.timeoutMs) {
      logNote('warning', 'Time ran out before the script had seen every part of this call.');
      const reason = 'A hook ran out of time to check all of this call. Make it in smaller parts.';
      return hasHung ? results : [...results, { part, decision: 'deny', reason }];
    }
    hasHung ||= result.timedOut;
    const parsed = parseResult(handler, result);
    results.push({ part, ...parsed });
    if (handler.canonicalEvent === 'before-tool' && parsed.decision === 'deny') break;
  }
  return results;
}
try {
  const [sourceKey = '', id = ''] = process.argv.slice(2);
  const reply = await runBridge(sourceKey, id);
  if (reply) process.stdout.write(JSON.stringify(reply));
} catch (error) {
  console.error(`Hookbench's bridge failed: ${error.message}`);
  process.exitCode = 1;
}
