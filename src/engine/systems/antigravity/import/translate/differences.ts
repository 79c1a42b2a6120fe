// Lists how an imported hook will behave differently than in its own agent. With none, it is exact.

import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import {
  AGENTS,
  getToolKinds,
  parseCondition,
  testMatcher,
  testStartMatcher,
  type Agent,
  type CanonicalEvent,
  type ToolKind,
} from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import type { SimpleCommand } from '../../../../shell/model';
import { formatList, quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { COMMON_FIELDS, EARLY_TERMINATION } from '../../facts/events';
import { appliesTo, getAgyVersion } from '../../facts/fact';
import type { ImportContext } from '../model';

/** The tools for which an `if` can have a pattern. */
const PATTERN_KINDS: readonly ToolKind[] = [
  'shell',
  'read',
  'write',
  'edit',
  'list',
  'find',
  'grep',
];

export function describeEventDifferences(
  sourceHandler: SourceHandler,
  canonicalEvent: CanonicalEvent,
  kinds: readonly ToolKind[],
  importContext: ImportContext,
  context: Context,
): string[] {
  const agent = AGENTS[importContext.agent];
  const prompt = { since: COMMON_FIELDS.lastUserInput?.since };
  const ending = EARLY_TERMINATION;
  const missed = ['resume', 'clear', 'compact'].filter(
    (source) =>
      canonicalEvent === 'start' && testStartMatcher(sourceHandler.matcher, source, agent),
  );
  const isPatch = kinds.some((kind) => agent.tools[kind]?.input.command === 'patch');
  return [
    missed.length > 0 &&
      `It runs when a conversation starts, a subagent's too, but not on ${formatList(missed, 'or')}.`,
    canonicalEvent === 'prompt' &&
      "It runs before a turn's first model call, so blocking a prompt ends the turn but leaves the prompt in the conversation.",
    canonicalEvent === 'prompt' &&
      !appliesTo(prompt, context) &&
      `On ${getAgyVersion(context)} its prompt is empty: Antigravity sends the prompt only since ${prompt.since}.`,
    canonicalEvent === 'prompt' &&
      !appliesTo(ending, context) &&
      `On ${getAgyVersion(context)} it can't block a prompt: Antigravity allows that only since ${ending.since}.`,
    /^(tool-succeeded|after-tool)$/.test(canonicalEvent) &&
      "It can't see or replace the tool's output. Its message to the model arrives with the next model call.",
    canonicalEvent === 'tool-failed' &&
      "It doesn't run when a command exits non-zero, which Antigravity counts as success. Its message to the model arrives with the next model call.",
    isPatch &&
      "The patch that it gets for a file change has no context lines, and it can't rewrite that patch.",
    ...kinds.map((kind) => describeRetiredName(sourceHandler, kind, agent)),
    sourceHandler.if !== undefined && describeCondition(sourceHandler.if, agent),
  ].filter((text) => typeof text === 'string');
}

function describeRetiredName(
  { matcher }: SourceHandler,
  kind: ToolKind,
  agent: Agent,
): string | false {
  const { names = [], retiredNames = [] } = agent.tools[kind] ?? {};
  const selected = names.filter((name) => testMatcher(matcher, name, agent));
  return (
    selected.every((name) => retiredNames.includes(name)) &&
    `${agent.title} no longer has ${formatList(selected, 'or')}, so that name selects nothing. Use ${names[0]}.`
  );
}

function describeCondition(condition: string, agent: Agent): string | false {
  const { tool, pattern } = parseCondition(condition);
  const [kind] = getToolKinds(agent, (name) => name === tool);
  const start = `Its condition ${quote(condition)} never matches`;
  if (kind === 'notebook' && pattern !== null)
    return `${start} here, because the notebook's path is not known.`;
  const isTool = kind
    ? !agent.tools[kind]?.retiredNames?.includes(tool)
    : agent.otherTools.includes(tool) || /^mcp__[\w-]+__[\w-]+$/.test(tool);
  if (!isTool) return `${start}, in ${agent.title} either. It must name one tool exactly.`;
  return (
    pattern !== null &&
    !(kind && PATTERN_KINDS.includes(kind)) &&
    `${start}, in ${agent.title} either: ${tool} takes no pattern there. Use ${quote(tool)}.`
  );
}

const UNSUPPORTED_FEATURES: [mention: RegExp, note: string][] = [
  [
    /last_assistant_message|prompt_response/,
    "It mentions the model's last answer, which Antigravity doesn't send.",
  ],
  [
    /CLAUDE_ENV_FILE/,
    'It mentions CLAUDE_ENV_FILE, which is not set: a hook has no way to change the environment here.',
  ],
  [/CLAUDE_PLUGIN_OPTION_/, "It mentions the plugin's options, which are not set here."],
  [
    /systemMessage/,
    "It mentions systemMessage, but Antigravity can't show a hook's message to the user.",
  ],
];

/** Searches `text`, the command and its scripts, for features that the bridge can't provide. */
export function describeScriptDifferences(
  text: string,
  scripts: readonly { path: string; exists: boolean }[],
  context: Context,
): string[] {
  return [
    ...describeTranscriptUse(text),
    ...UNSUPPORTED_FEATURES.filter(([mention]) => mention.test(text)).map(([, note]) => note),
    ...scripts
      .filter(({ exists }) => !exists)
      .map(({ path }) => `Its script ${formatPath(path, context)} was not found.`),
  ];
}

/** Names that only the entries of another agent's transcript have. */
const TRANSCRIPT_FIELDS =
  /\b(isSidechain|parentUuid|toolUseResult|response_item)\b|["'](assistant|tool_use|tool_result)\\?["']|\.message\??\.(content|usage)\b/;

export function parsesTranscript(text: string): boolean {
  return text.includes('transcript_path') && TRANSCRIPT_FIELDS.test(text);
}

function describeTranscriptUse(text: string): string[] {
  if (!text.includes('transcript_path')) return [];
  return [
    parsesTranscript(text)
      ? "It parses the file at transcript_path, so it can't work: Antigravity's transcript has another format. Rewrite that part of the script."
      : "If it parses the file at transcript_path, it can't work: Antigravity's transcript has another format.",
  ];
}

/** Claude Code's "allow" skips the permission prompt. The bridge never grants that. */
export function describeApproval(
  text: string,
  canonicalEvent: CanonicalEvent,
  { agent }: ImportContext,
): string[] {
  const mayApprove =
    (text.includes('permissionDecision') && /["']allow\\?["']/.test(text)) ||
    /\bdecision\W{1,8}approve\b/.test(text);
  if (agent !== 'claude' || canonicalEvent !== 'before-tool' || !mayApprove) return [];
  return [
    "Its approval no longer skips the permission prompt. Allow those calls in Antigravity's own permissions.",
  ];
}

/** Nothing is known about a script that wasn't read, so its hook can't be called exact. */
export function describeUnreadScripts(
  { shell, args }: SourceHandler,
  calls: readonly SimpleCommand[],
  { agent, project }: ImportContext,
  { platform }: Context,
): string[] {
  const defaultShell = AGENTS[agent].shell[platform === 'win32' ? 'win32' : 'posix'];
  if (!args && (shell ?? defaultShell) === 'powershell')
    return ["Its command and scripts were not checked, because Hookbench can't read PowerShell."];
  if (project !== null) return [];
  return calls.flatMap(({ uses }) => {
    const use = uses.at(-1);
    if (!use || use.path !== null || use.kind === 'enter') return [];
    const { value, source } = use.word;
    return value !== null || /_PROJECT_DIR\b/.test(source)
      ? `Its script ${quote(value ?? source.replaceAll('"', ''))} was not checked, because it is looked up in each workspace.`
      : [];
  });
}
