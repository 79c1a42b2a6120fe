// Lists how an imported hook will behave differently than in its own agent. With none, it is exact.

import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import { AGENTS, testMatcher, type CanonicalEvent, type ToolKind } from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import { formatList, quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { COMMON_FIELDS, EARLY_TERMINATION } from '../../facts/events';
import { appliesTo, getAgyVersion } from '../../facts/fact';
import type { ImportContext } from '../model';

const SUPPORTED_CONDITION =
  /^[\w*-]+(\(\*\))?$|^(Bash|Read|Write|Edit|MultiEdit|Agent|Task)\(.+\)$|^WebFetch\(domain:.+\)$/s;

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
    (source) => canonicalEvent === 'start' && testMatcher(sourceHandler.matcher, source, agent),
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
    sourceHandler.if !== undefined &&
      !SUPPORTED_CONDITION.test(sourceHandler.if) &&
      `Its condition ${quote(sourceHandler.if)} isn't fully supported: only the tool is checked.`,
  ].filter((text) => typeof text === 'string');
}

const UNSUPPORTED_FEATURES: [mention: RegExp, note: string][] = [
  [
    /transcript_path/,
    "It mentions transcript_path, but Antigravity's transcript has a different format.",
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
