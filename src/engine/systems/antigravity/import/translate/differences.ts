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
    /transcript_path/,
    "If it parses the file at transcript_path, it can't work: Antigravity's transcript has another format.",
  ],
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
    ...UNSUPPORTED_FEATURES.filter(([mention]) => mention.test(text)).map(([, note]) => note),
    ...scripts
      .filter(({ exists }) => !exists)
      .map(({ path }) => `Its script ${formatPath(path, context)} was not found.`),
  ];
}
