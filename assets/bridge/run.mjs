// Hookbench bridge, version 2. @generated: do not edit.
// It lets Antigravity run a hook that was written for another agent, and needs only Node.
// "node run.mjs SOURCE ID" runs the handler ID of sources/SOURCE.json.
// "hookbench import" replaces this file. To change a hook, edit its source and import it again.
/* eslint-disable */

// src/engine/agents/agents.ts
var CLAUDE_EVENTS = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'tool-succeeded',
  PostToolUseFailure: 'tool-failed',
  Stop: 'stop',
};
var CLAUDE = {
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
  timeout: { unitMs: 1e3, defaultMs: 6e5 },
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
var GEMINI = {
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
  timeout: { unitMs: 1, defaultMs: 6e4 },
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
var CODEX = {
  title: 'Codex',
  settingsFiles: ['.codex/hooks.json'],
  pluginManifest: '.codex-plugin/plugin.json',
  events: CLAUDE_EVENTS,
  otherEvents: {},
  timeout: { unitMs: 1e3, defaultMs: 6e5 },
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
  if (!agent.allowsNameListMatchers || !matcher || !/^[\w\- ,|]+$/.test(matcher)) return null;
  return matcher
    .split(/[|,]/)
    .map((name) => name.trim())
    .filter(Boolean);
}
function testMatcher(matcher, name, agent) {
  if (!matcher || matcher === '*') return true;
  return parseMatcherList(matcher, agent)?.includes(name) ?? new RegExp(matcher).test(name);
}
function getFolderVariables(agent, project, plugin) {
  return {
    ...(project !== null &&
      Object.fromEntries(agent.projectVariables.map((name) => [name, project]))),
    ...(plugin !== null && { CLAUDE_PLUGIN_ROOT: plugin, PLUGIN_ROOT: plugin }),
  };
}

// src/runtime/bridge/condition.ts
import { homedir as homedir2 } from 'node:os';
import { isAbsolute, parse, relative, sep } from 'node:path';

// src/runtime/bridge/state.ts
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

// src/runtime/bridge/formats.ts
var RECORD_VERSION = 1;
var FEEDBACK_EVENT = 'feedback';
var LOG_FILE = 'bridge.jsonl';

// src/runtime/bridge/state.ts
var SCRATCH = process.env.HOOKBENCH_SCRATCH;
function appendLog(entry) {
  if (SCRATCH)
    appendFileSync(
      join(SCRATCH, LOG_FILE),
      `${JSON.stringify(entry)}
`,
    );
}
function logNote(level, text) {
  if (SCRATCH) appendLog({ level, text });
  else if (level === 'warning') console.error(text);
}
function createStateFolder(...names) {
  const folder = getStatePath(...names);
  mkdirSync(folder, { recursive: true, mode: 448 });
  return folder;
}
function getStatePath(...names) {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = SCRATCH || XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state');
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
      `The script asked to ${request}, which Antigravity can't do before a tool call.`,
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

// src/runtime/bridge/condition.ts
function matchesCondition(handler, { names, fields }) {
  if (handler.if === void 0) return true;
  const [, tool = handler.if, pattern = '*'] = /^([^(]+)\((.*)\)$/s.exec(handler.if) ?? [];
  const isTool = names.some(
    (name) => compileWildcard(tool).test(name) || name.startsWith(`${tool}__`),
  );
  const isMatch =
    isTool && (pattern === '*' || !fields || matchesFields(pattern, fields, handler.project));
  if (!isMatch)
    logNote('info', `The script was not run: its condition ${handler.if} doesn't match.`);
  return isMatch;
}
function matchesFields(pattern, { command, url, subagentType, path, pattern: searched }, project) {
  if (typeof command === 'string') return matchesCommand(pattern, command);
  if (typeof subagentType === 'string') return compileWildcard(pattern).test(subagentType);
  if (pattern.startsWith('domain:') && typeof url === 'string' && URL.canParse(url)) {
    return compileWildcard(pattern.slice('domain:'.length)).test(new URL(url).hostname);
  }
  return typeof path !== 'string' || searched !== void 0 || matchesPath(pattern, path, project);
}
var escapeRegExp = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
function compileWildcard(pattern) {
  const [, stem = pattern, rest] = /^(.*)([ :]\*)$/s.exec(pattern) ?? [];
  return new RegExp(
    `^${stem.split('*').map(escapeRegExp).join('.*')}${rest ? '( .*)?' : ''}$`,
    's',
  );
}
var TOKENS = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|&>|[ \t]+|./gs;
var COMMAND_PREFIX =
  /^(?:(?:\w+=(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])*|if|then|elif|else|while|until|do|time|[!{]) )+/;
var WRAPPER = /^(?:(?:timeout|nice|nohup|stdbuf|xargs|command|builtin|noglob)(?: [-\d]\S*)* )+/;
var MAX_WRAPPER_WORDS = 20;
function matchesCommand(pattern, line) {
  const commands = splitCommands(line);
  const namesOnlyProgram = /^\S+[ :]\*$/.test(pattern);
  const expands = /[$`]/.test(line.replace(/'[^']*'/g, ''));
  if (commands === null || (expands && !namesOnlyProgram)) return true;
  const rule = compileWildcard(pattern);
  const unquote = (text) => text.replace(/['"\\]/g, '');
  const hidden = /(^|\s)#|<</.test(line)
    ? line
        .split('\n')
        .slice(1)
        .flatMap((one) => splitCommands(unquote(one)) ?? [])
    : [];
  const spellings = [...commands, ...hidden].flatMap((one) => [
    one,
    unquote(one).replace(WRAPPER, ''),
  ]);
  return (
    [line.trim(), ...spellings].some((command) => command.startsWith('$') || rule.test(command)) ||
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
function matchesPath(pattern, path, project) {
  const [, start = '', glob = ''] = /^(\/\/|~\/|\.?\/)?(.*?)\/?$/s.exec(pattern) ?? [];
  const base = { '//': parse(path).root, '~/': homedir2() }[start] ?? project;
  const relativePath = relative(base, path).split(sep).join('/');
  const isAnywhere = start === '' && !glob.includes('/');
  if (!isAnywhere && (relativePath.startsWith('../') || isAbsolute(relativePath))) return false;
  const source = glob.replace(
    /\*\*\/?|\[[^\]]+\]|./gs,
    (part) => GLOB_PARTS[part] ?? (part.length > 1 ? part.replace('[!', '[^') : escapeRegExp(part)),
  );
  try {
    return new RegExp(`${isAnywhere ? '(^|/)' : '^'}${source}(/|$)`, 's').test(relativePath);
  } catch {
    return true;
  }
}

// src/runtime/bridge/handler.ts
import { existsSync as existsSync2, readFileSync as readFileSync2 } from 'node:fs';
import { resolve } from 'node:path';
function loadHandler(sourceKey, id, payload) {
  const name = `sources/${sourceKey}.json`;
  const text = readFileSync2(new URL(name, import.meta.url), 'utf8');
  const record = JSON.parse(text.replace(/^\uFEFF/, ''));
  const source =
    record.version === RECORD_VERSION && Object.hasOwn(record.handlers, id) && record.handlers[id];
  if (!source) {
    throw new Error(`${name} has no version ${RECORD_VERSION} handler "${id}". Import again.`);
  }
  const agent = AGENTS[record.agent];
  const project = record.project === null ? findOpenProject(payload) : resolve(record.project);
  const plugin = record.plugin === null ? null : resolve(record.plugin);
  const folders = getFolderVariables(agent, project, plugin);
  if (plugin !== null) {
    const data = process.env.PLUGIN_DATA || createStateFolder('plugin-data', sourceKey);
    Object.assign(folders, { CLAUDE_PLUGIN_DATA: data, PLUGIN_DATA: data });
  }
  const session = agent.sessionVariable ? { [agent.sessionVariable]: payload.conversationId } : {};
  return {
    ...source,
    agent,
    canonicalEvent: getCanonicalEvent(agent, source.event),
    sourceKey,
    project,
    folders,
    env: { ...process.env, PWD: project, ...folders, ...session, ...source.env },
    hasFeedbackHook: Object.values(record.handlers).some(({ event }) => event === FEEDBACK_EVENT),
  };
}
function findOpenProject({ workspacePaths, cwd }) {
  const roots = workspacePaths ?? [];
  const candidates = [...roots.filter((root) => root === cwd), ...roots, cwd];
  return candidates.find((folder) => folder && existsSync2(folder)) ?? process.cwd();
}

// src/runtime/bridge/input.ts
import { resolve as resolve2, sep as sep2 } from 'node:path';
function getSkipReason({ canonicalEvent: event }, payload) {
  const { toolCall, invocationNum = 0, error, terminationReason = '' } = payload;
  if (isToolEvent(event) && !toolCall) return 'the payload names no tool';
  if (event === 'prompt' && invocationNum > 0) return "this is not a turn's first model call";
  if (event === 'tool-succeeded' && error) return 'the tool failed';
  if (event === 'tool-failed' && !error) return 'the tool did not fail';
  const isCutShort = event === 'stop' && /^(ERROR|USER_CANCELED)$/i.test(terminationReason);
  return isCutShort ? 'the turn was cut short' : null;
}
function createInput(handler, payload, part) {
  return {
    session_id: payload.conversationId ?? '',
    transcript_path: payload.transcriptPath ?? '',
    cwd: getCwd(handler, part?.fields?.folder),
    hook_event_name: handler.event,
    permission_mode: 'default',
    model: payload.modelName,
    timestamp: /* @__PURE__ */ new Date().toISOString(),
    ...(part && {
      tool_name: part.names[0],
      tool_input: part.input,
      tool_use_id: payload.toolCall?.id ?? `step-${payload.stepIdx ?? 0}`,
    }),
    ...getEventFields(handler, payload),
  };
}
function getCwd({ agent, project }, folder) {
  if (!agent.cwdFollowsCommand || typeof folder !== 'string') return project;
  const entered = resolve2(project, folder);
  return entered.startsWith(project + sep2) ? entered : project;
}
function getEventFields({ canonicalEvent }, payload) {
  const { executionNum = 0, continuationActive, error } = payload;
  const text = payload.lastUserInput ?? '';
  const prompt = /<USER_REQUEST>([^]*?)<\/USER_REQUEST>/.exec(text)?.[1]?.trim() ?? text;
  switch (canonicalEvent) {
    case 'start':
      return { source: 'startup' };
    case 'prompt':
      return { prompt };
    case 'tool-succeeded':
      return { tool_response: {} };
    case 'tool-failed':
      return { error, is_interrupt: false };
    case 'after-tool':
      return {
        tool_response: {
          llmContent: '',
          returnDisplay: '',
          ...(error && { error: { message: error } }),
        },
      };
    case 'stop':
      return {
        // continuationActive has been seen wrongly false, and older versions lack it.
        stop_hook_active: executionNum > 0 || continuationActive === true,
        prompt,
        prompt_response: '',
        last_assistant_message: '',
      };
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
var DECISIONS = {
  deny: 'deny',
  block: 'deny',
  ask: 'ask',
  allow: 'allow',
  approve: 'allow',
};
var NO_REASON = 'A hook refused this, and gave no reason.';
function parseResult(handler, result) {
  const { exitCode, stdout, stderr } = result;
  const output = parseObject(stdout.trim());
  if (exitCode === 0)
    return output ? parseJson(handler, output) : parseText(handler, stdout.trim());
  if (exitCode === 2)
    return { decision: 'deny', reason: getText(stderr.trim()) ?? getReason(output) };
  const isRead = handler.agent.readsJsonOnAnyExit && exitCode !== null && output;
  const parsed = isRead ? parseJson(handler, output) : {};
  return Object.values(parsed).some(Boolean) ? parsed : handleFailure(handler, result);
}
function getText(value) {
  return typeof value === 'string' && value.trim() ? value : void 0;
}
function getSpecificOutput(output) {
  return isJsonObject(output?.hookSpecificOutput) ? output.hookSpecificOutput : {};
}
function getReason(output) {
  return getText(getSpecificOutput(output).permissionDecisionReason) ?? getText(output?.reason);
}
function parseText({ agent, canonicalEvent: event }, text) {
  if (agent.plainTextIsContext && (event === 'start' || event === 'prompt'))
    return { context: getText(text) };
  if (/"(permissionDecision|decision|hookSpecificOutput|continue)"/.test(text)) {
    logNote(
      'warning',
      `The script's reply is ignored, as in ${agent.title}. Print one JSON object and nothing else.`,
    );
  }
  return {};
}
function parseJson({ agent, canonicalEvent }, output) {
  const specific = getSpecificOutput(output);
  const given = specific.permissionDecision ?? output.decision;
  const decision = Object.hasOwn(DECISIONS, String(given)) ? DECISIONS[String(given)] : void 0;
  if (given && !decision) {
    logNote('warning', `The decision ${JSON.stringify(given)} is unknown, so it is ignored.`);
  }
  if (getText(output.systemMessage)) {
    logNote('info', `Antigravity can't show a hook's message to the user: ${output.systemMessage}`);
  }
  const halts = output.continue === false;
  const rewrite = specific[agent.rewrite.key];
  const context = getText(specific.additionalContext);
  const stopContext = canonicalEvent === 'stop' && agent.stopContextContinuesTurn && context;
  return {
    halts,
    decision: halts || stopContext ? 'deny' : decision,
    reason:
      (halts && getText(output.stopReason)) ||
      [getReason(output), stopContext].filter(Boolean).join('\n') ||
      void 0,
    context,
    rewrite: isJsonObject(rewrite) ? rewrite : void 0,
  };
}
function handleFailure(
  { onFailure, canonicalEvent: event, agent },
  { timedOut, exitCode, stderr },
) {
  const failure = timedOut ? 'ran out of time' : `failed (exit status ${exitCode})`;
  const reason = `The hook's script ${failure}. ${stderr.trim().slice(0, 2e3)}`.trim();
  if (onFailure === 'block' && (event === 'before-tool' || event === 'prompt'))
    return { decision: 'deny', reason };
  logNote('warning', `The agent continues, as in ${agent.title}. ${reason}`);
  return {};
}
function createInjectReply(texts, halts = false) {
  if (texts.length === 0 && !halts) return null;
  return {
    ...(texts.length > 0 && { injectSteps: texts.map((userMessage) => ({ userMessage })) }),
    ...(halts && { terminationBehavior: 'terminate' }),
  };
}
function createReply(handler, payload, results) {
  const denials = results.filter(({ decision }) => decision === 'deny');
  const reasons = denials.map(({ reason: reason2 }) => reason2 ?? NO_REASON);
  const contexts = results.flatMap(({ context }) => context ?? []);
  const halts = results.some((result) => result.halts);
  const [reason] = reasons;
  switch (handler.canonicalEvent) {
    case 'start':
      if (reason !== void 0)
        logNote('warning', `A hook can't block the start of a conversation: ${reason}`);
      return createInjectReply(contexts);
    case 'prompt':
      if (reason === void 0) return createInjectReply(contexts);
      return {
        injectSteps: [{ errorMessage: { userMessage: reason } }],
        terminationBehavior: 'terminate',
      };
    case 'stop':
      return reason === void 0 || halts ? null : { decision: 'continue', reason };
    case 'before-tool':
      saveFeedback(handler, payload, { texts: contexts, halts });
      return reason === void 0
        ? createPermitReply(handler, payload.toolCall?.args ?? {}, results)
        : { decision: 'deny', reason };
    default:
      saveFeedback(handler, payload, { texts: [...reasons, ...contexts], halts });
      return null;
  }
}
function createPermitReply({ agent }, args, results) {
  const rewritten = structuredClone(args);
  for (const { part, rewrite } of results) {
    if (!part || !rewrite) continue;
    const changed = agent.rewrite.merges ? { ...part.input, ...rewrite } : rewrite;
    if (!part.applyRewrite(changed, rewritten)) {
      const reason = `A hook changed this call in a way that can't be applied here. Make it again as: ${JSON.stringify(changed)}`;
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
    reason: strictest?.reason,
    ...(changes.length > 0 && { overwrite: Object.fromEntries(changes) }),
  };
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

// src/runtime/bridge/tool-call.ts
import { relative as relative2, resolve as resolve3 } from 'node:path';
import { isDeepStrictEqual as isDeepStrictEqual2 } from 'node:util';

// src/engine/systems/antigravity/facts/other-agents.ts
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

// src/runtime/bridge/tool-call.ts
function translateCall(handler, call) {
  const { matcher, agent } = handler;
  const [name, args] = [call.name, call.args ?? {}];
  const parts = translateBuiltIn(handler, name, args) ?? [
    translateMcp(handler, name, args) ?? passThrough([name], args),
  ];
  const names = parts[0]?.names ?? [name];
  const isSelected =
    names.some((known) => testMatcher(matcher, known, agent)) ||
    parseMatcherList(matcher, agent)?.includes(name);
  if (isSelected) return parts;
  logNote('info', `The script was not run: its matcher doesn't select ${names[0]}.`);
  return [];
}
function translateBuiltIn({ agent, project }, name, args) {
  const mapping = TOOL_MAPPINGS[name];
  const tool = mapping && agent.tools[mapping.kind];
  if (!tool) return null;
  const { args: argumentNames, listArgument = '' } = mapping;
  if (argumentNames === null) return [passThrough(tool.names, args)];
  const list = listArgument && args[listArgument];
  const items = Array.isArray(list) && list.length > 0 ? list : [null];
  return items.map((item, index) => {
    const fields = readFields(mapping, { ...args, ...item }, project);
    const input = {};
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
        if (field === 'patch' && value !== void 0) return false;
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
    return { names: tool.names, input, fields, applyRewrite };
  });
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
  const relativePath = relative2(project, String(fields.path ?? ''));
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
    agent.mcpToolNameTemplate.replace(/\{(\w+)\}/g, (_, key) =>
      key === 'server' ? `${scope}${server}` : `${tool}`,
    );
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

// src/runtime/bridge/main.ts
var GRACE_MS = 5e3;
async function runBridge(sourceKey, id) {
  const payload = await readPayload();
  const handler = loadHandler(sourceKey, id, payload);
  if (handler.event === FEEDBACK_EVENT) {
    const { texts, halts } = takeFeedback(handler, payload);
    return createInjectReply(texts, halts);
  }
  const skipReason = getSkipReason(handler, payload);
  if (skipReason !== null) {
    logNote('info', `The script was not run: ${skipReason}, so ${handler.event} would not fire.`);
    return null;
  }
  const parts =
    payload.toolCall && isToolEvent(handler.canonicalEvent)
      ? translateCall(handler, payload.toolCall).filter((part) => matchesCondition(handler, part))
      : [null];
  return createReply(handler, payload, await runParts(parts, handler, payload));
}
async function runParts(parts, handler, payload) {
  const deadline = Date.now() + handler.timeoutMs + GRACE_MS;
  const results = [];
  let hasHung = false;
  for (const part of parts) {
    const sent = JSON.stringify(createInput(handler, payload, part));
    const timeoutMs = Math.max(1, Math.min(handler.timeoutMs, deadline - Date.now()));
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
