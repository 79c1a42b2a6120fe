// Translates one source handler into a bridged hook and a row of the report, or says why it can't.

import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import {
  AGENTS,
  getCanonicalEvent,
  isToolEvent,
  testStartMatcher,
  type Agent,
  type CanonicalEvent,
} from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import { didYouMean, formatDuration, formatList, quote } from '../../../../text/format';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../../text/json';
import { FEEDBACK_HANDLER, formatCommandLabel } from '../../bridges/record';
import { readTextOrEmpty } from '../../../../text/source-file';
import { analyzeSourceCommand, getScriptPaths } from '../../bridges/source-command';
import type { ParsedHandler } from '../../bridges/source-file';
import { describeSuspectTimeout, toSourceHandler, toText } from '../../bridges/source-handler';
import { findEventFact } from '../../facts/events';
import { mapForeignEvent, NEAREST_EVENTS } from '../../facts/other-agents';
import type { BridgedHook, ImportContext, ImportedHook } from '../model';
import { getHandlerSlug } from '../names';
import {
  describeApproval,
  describeEventDifferences,
  describeScriptDifferences,
  describeUnreadScripts,
  parsesTranscript,
} from './differences';
import { isValidMatcher, translateMatcher } from './matcher';

export interface Translation {
  report: ImportedHook;
  /** Null for a handler that is left out. */
  hook: BridgedHook | null;
  /** Whether it may send the model a message that its event's reply can't carry. */
  needsFeedback: boolean;
}

/** Delivers such messages at the next model call. Added once for each source that needs it. */
export const FEEDBACK_HOOK: BridgedHook = {
  sourceHandler: FEEDBACK_HANDLER,
  event: NEAREST_EVENTS['before-model'],
  matcher: null,
  slug: 'feedback',
  enabled: true,
};

/** Keys that only name or describe a handler, are checked elsewhere, or have no effect. */
const IGNORED_KEYS = [
  'type',
  'name',
  'description',
  'statusMessage',
  'once',
  'async',
  'asyncRewake',
  'matcher',
];
const TRANSLATED_KEYS = [
  'command',
  'args',
  'commandWindows',
  'shell',
  'env',
  'if',
  'onFailure',
  'timeout',
  'timeoutSec',
];
const AGENT_ONLY_VARIABLE = /\$\{(user_config\.\w+|extensionPath|workspacePath)\}/;

const isString = (value: JsonValue | undefined): value is string => typeof value === 'string';

export function translateHandler(
  handler: ParsedHandler,
  importContext: ImportContext,
  context: Context,
): Translation {
  const { event, isDisabled } = handler;
  const agent = AGENTS[importContext.agent];
  const definition = isJsonObject(handler.definition) ? handler.definition : {};
  const sourceHandler = toSourceHandler(handler, agent);
  const { matcher } = sourceHandler;
  const fallbackLabel =
    [definition.url, definition.prompt, definition.tool].find(isString) ??
    JSON.stringify(handler.definition);
  const base = {
    event,
    matcher: matcher ?? null,
    command: formatCommandLabel(sourceHandler) || fallbackLabel,
    name: null,
  };
  const skip = (...notes: string[]): Translation => ({
    report: { ...base, fidelity: 'left-out', notes, enabled: false },
    hook: null,
    needsFeedback: false,
  });

  const canonicalEvent = getCanonicalEvent(agent, event);
  if (canonicalEvent === null) return skip(describeUntranslatedEvent(event, agent));
  const skipReason =
    checkDefinition(definition) ?? checkPlacement(handler, sourceHandler, canonicalEvent, agent);
  if (skipReason !== null) return skip(skipReason);
  const tools = isToolEvent(canonicalEvent) ? translateMatcher(matcher, agent) : null;
  if (tools?.matcher === null) return skip(...tools.notes);

  const calls = analyzeSourceCommand(sourceHandler, importContext, context);
  const scripts = getScriptPaths(calls);
  const text = readHandlerText(sourceHandler, scripts);
  const needsFeedback = needsFeedbackHook(sourceHandler, agent, text);
  const unknown = Object.keys(definition).filter(
    (key) => ![...IGNORED_KEYS, ...TRANSLATED_KEYS].includes(key),
  );
  const notes = [
    ...(tools?.notes ?? []),
    ...describeEventDifferences(
      sourceHandler,
      canonicalEvent,
      tools?.kinds ?? [],
      importContext,
      context,
    ),
    ...describeScriptDifferences(text, scripts, context),
    ...describeUnreadScripts(sourceHandler, calls, importContext, context),
    ...describeApproval(text, canonicalEvent, importContext),
    ...(needsFeedback && canonicalEvent === 'before-tool'
      ? ['Context that it adds, or a request to end the turn, takes effect at the next model call.']
      : []),
    ...(definition.if !== undefined && !agent.hasConditions
      ? [`${agent.title} ignores its "if", so it is ignored here too.`]
      : []),
    ...describeInvalidTimeout(definition, sourceHandler),
    ...[describeSuspectTimeout(sourceHandler, agent)].filter((note) => note !== null),
    ...(unknown.length > 0
      ? [`${formatList(unknown.map(quote), 'and')} can't be imported, and will be ignored.`]
      : []),
  ];
  return {
    report: {
      ...base,
      fidelity: parsesTranscript(text) ? 'broken' : notes.length > 0 ? 'approximate' : 'exact',
      notes,
      enabled: !isDisabled,
    },
    hook: {
      sourceHandler,
      event: NEAREST_EVENTS[canonicalEvent],
      matcher: tools?.matcher ?? null,
      slug: getHandlerSlug(isString(definition.name) ? definition.name : null, sourceHandler),
      enabled: !isDisabled,
    },
    needsFeedback,
  };
}

function describeUntranslatedEvent(event: string, agent: Agent): string {
  const nearest = findEventFact(event)?.name ?? mapForeignEvent(event);
  return nearest
    ? `The bridge doesn't translate ${event} for ${agent.title}. Antigravity's nearest event is ${nearest}.`
    : `Antigravity has no event like ${event}.${didYouMean(event, Object.keys(agent.events))}`;
}

function describeInvalidTimeout(
  { timeout, timeoutSec }: JsonObject,
  { timeoutMs }: SourceHandler,
): string[] {
  const given = timeout ?? timeoutSec ?? null;
  if (given === null || Number(toText(given)) > 0) return [];
  return [
    `Its timeout, ${JSON.stringify(given)}, is not a positive number, so ${formatDuration(timeoutMs)} is used.`,
  ];
}

export function readHandlerText(
  sourceHandler: SourceHandler,
  scripts: readonly { path: string }[],
): string {
  return [
    formatCommandLabel(sourceHandler),
    ...scripts.map(({ path }) => readTextOrEmpty(path)),
  ].join('\n');
}

/** `text` is that of the handler's command and scripts. */
export function needsFeedbackHook(
  { event, onFailure }: SourceHandler,
  agent: Agent,
  text: string,
): boolean {
  const canonicalEvent = getCanonicalEvent(agent, event);
  const { halts, takesContext, failureBlocks } = agent.replies;
  const mayHalt = /stopReason|\bcontinue\W*[:=]\s*false|["']defer\b/i.test(text);
  if (canonicalEvent === 'start')
    return (
      (mayHalt && 'start' in halts) || (onFailure === 'block' && failureBlocks.includes('start'))
    );
  if (canonicalEvent === 'before-tool') {
    const mayAddContext =
      takesContext.includes(canonicalEvent) && text.includes('additionalContext');
    return mayAddContext || (mayHalt && canonicalEvent in halts);
  }
  if (canonicalEvent === null) return false;
  return findEventFact(NEAREST_EVENTS[canonicalEvent])?.replyKind === 'none';
}

function checkDefinition({
  type = 'command',
  command,
  async,
  asyncRewake,
  if: condition = '',
}: JsonObject): string | null {
  if (type !== 'command')
    return `Its type is ${JSON.stringify(type)}, but Antigravity runs only commands.`;
  if (!isString(command) || command.trim() === '') return 'It has no command.';
  if (command.includes('\0'))
    return 'Its command contains a NUL character, which no shell accepts.';
  if (async === true || asyncRewake === true)
    return 'It runs in the background, but Antigravity waits for every hook.';
  return isString(condition) ? null : 'Its "if" is not a string.';
}

function checkPlacement(
  { matcher, event, isIgnored }: ParsedHandler,
  sourceHandler: SourceHandler,
  canonicalEvent: CanonicalEvent,
  agent: Agent,
): string | null {
  if (isIgnored) {
    return `${agent.title} never runs it: it reads only the last ${quote(event)}, in the last "hooks". Move it there.`;
  }
  const unfilled = AGENT_ONLY_VARIABLE.exec(formatCommandLabel(sourceHandler))?.[0];
  if (unfilled) return `It uses ${unfilled}, which only ${agent.title} can expand.`;
  if (sourceHandler.if !== undefined && !isToolEvent(canonicalEvent)) {
    return `Its "if" tests a tool, but this event has none, so it never runs in ${agent.title} either.`;
  }
  // The other agents ignore a matcher on these two events.
  if (canonicalEvent === 'prompt' || canonicalEvent === 'stop') return null;
  if (matcher !== undefined && !isString(matcher)) return 'Its matcher is not a string.';
  if (!isValidMatcher(sourceHandler.matcher, agent))
    return 'Its matcher is not a valid regular expression.';
  if (canonicalEvent === 'start' && !testStartMatcher(sourceHandler.matcher, 'startup', agent)) {
    if (agent.matchers.isExactAtStart && !/^\s*\w+\s*$/.test(sourceHandler.matcher ?? ''))
      return `${agent.title} never runs it: it compares this matcher as one exact name. Use "startup".`;
    return 'Its matcher excludes "startup", but Antigravity fires SessionStart only for a new conversation.';
  }
  return null;
}
