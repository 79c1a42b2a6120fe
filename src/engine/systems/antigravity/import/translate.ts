import type { Context } from '../../../model/context';
import { didYouMean, formatDuration, formatList, quote } from '../../../text/format';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../text/json';
import {
  AGENTS,
  getCanonicalEvent,
  isToolEvent,
  testMatcher,
  type Agent,
  type CanonicalEvent,
} from '../../../agents/agents';
import { FEEDBACK, originalCommand } from '../bridges/record';
import type { SourceHandler } from '../../../../runtime/bridge/formats';
import { analyzeSourceCommand, getScriptPaths, readTextOrEmpty } from '../bridges/scripts';
import { findEventFact } from '../facts/events';
import { mapForeignEvent, NEAREST_EVENTS } from '../facts/other-agents';
import { eventDifferences, scriptDifferences } from './differences';
import { isValidMatcher, selectTools } from './matchers';
import type { ImportContext, ImportedHook, ParsedHandler, Translation } from './model';
import { slugFor } from './names';

export interface Verdict {
  report: ImportedHook;
  /** Null for a handler that is left out. */
  translation: Translation | null;
  /** Whether it has words for the model that its event's reply can't carry. */
  needsFeedback: boolean;
}

/** Added to a source with a hook on a tool call whose own reply can't reach the model. */
export const FEEDBACK_HOOK: Translation = {
  original: FEEDBACK,
  hostEvent: NEAREST_EVENTS['before-model'],
  hostMatcher: null,
  slug: 'feedback',
  enabled: true,
};

/** The longest that a timer can wait. */
const LONGEST_MS = 2 ** 31 - 1;
/** They name or describe a handler, or have no effect in a settings file. */
const COSMETIC_KEYS = [
  'type',
  'name',
  'description',
  'statusMessage',
  'once',
  'async',
  'asyncRewake',
  'matcher',
];
const CARRIED_KEYS = [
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
const UNFILLED = /\$\{(user_config\.\w+|extensionPath|workspacePath)\}/;

const isText = (value: JsonValue | undefined): value is string => typeof value === 'string';
const asText = (value: JsonValue): string => (isText(value) ? value : JSON.stringify(value));

export function translate(
  handler: ParsedHandler,
  setting: ImportContext,
  context: Context,
): Verdict {
  const { event, isDisabled } = handler;
  const agent = AGENTS[setting.agent];
  const definition = isJsonObject(handler.definition) ? handler.definition : {};
  const matcher = isText(handler.matcher) && handler.matcher !== '' ? handler.matcher : undefined;
  const original = originalOf(definition, event, matcher, agent);
  const shown =
    [definition.url, definition.prompt, definition.tool].find(isText) ??
    JSON.stringify(handler.definition);
  const base = {
    event,
    matcher: matcher ?? null,
    command: originalCommand(original) || shown,
    name: null,
  };
  const leftOut = (...notes: string[]): Verdict => ({
    report: { ...base, fidelity: 'left-out', notes, enabled: false },
    translation: null,
    needsFeedback: false,
  });

  const moment = getCanonicalEvent(agent, event);
  if (moment === null) return leftOut(describeUntranslatedEvent(event, agent));
  const obstacle = obstacleIn(definition) ?? obstacleAround(handler, original, moment, agent);
  if (obstacle !== null) return leftOut(obstacle);
  const tools = isToolEvent(moment) ? selectTools(matcher, agent) : null;
  if (tools?.matcher === null) return leftOut(...tools.notes);

  const scripts = getScriptPaths(analyzeSourceCommand(original, setting, context));
  const text = textBehind(original, scripts);
  const needsFeedback = leavesFeedback(moment, text);
  const unknown = Object.keys(definition).filter(
    (key) => ![...COSMETIC_KEYS, ...CARRIED_KEYS].includes(key),
  );
  const notes = [
    ...(tools?.notes ?? []),
    ...eventDifferences(original, moment, tools?.kinds ?? [], setting, context),
    ...scriptDifferences(text, scripts, context),
    ...(needsFeedback && moment === 'before-tool'
      ? ['Context that it adds, or a request to end the turn, takes effect at the next model call.']
      : []),
    ...timeoutNotes(definition, original),
    ...(unknown.length > 0
      ? [`${formatList(unknown.map(quote), 'and')} can't be carried over.`]
      : []),
  ];
  return {
    report: {
      ...base,
      fidelity: notes.length > 0 ? 'approximate' : 'exact',
      notes,
      enabled: !isDisabled,
    },
    translation: {
      original,
      hostEvent: NEAREST_EVENTS[moment],
      hostMatcher: tools?.matcher ?? null,
      slug: slugFor(isText(definition.name) ? definition.name : null, original),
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

function timeoutNotes({ timeout, timeoutSec }: JsonObject, { timeoutMs }: SourceHandler): string[] {
  const given = timeout ?? timeoutSec ?? null;
  if (given === null || Number(asText(given)) > 0) return [];
  return [
    `Its timeout, ${JSON.stringify(given)}, is no positive number, so ${formatDuration(timeoutMs)} is used.`,
  ];
}

export function textBehind(original: SourceHandler, scripts: readonly { path: string }[]): string {
  return [originalCommand(original), ...scripts.map(({ path }) => readTextOrEmpty(path))].join(
    '\n',
  );
}

/** `text` is that of the handler's command and scripts. */
export function leavesFeedback(moment: CanonicalEvent | null, text: string): boolean {
  if (moment === 'before-tool') return /additionalContext|stopReason/.test(text);
  return moment !== null && NEAREST_EVENTS[moment] === 'PostToolUse';
}

function originalOf(
  definition: JsonObject,
  event: string,
  matcher: string | undefined,
  agent: Agent,
): SourceHandler {
  const { command, args, env, timeout = definition.timeoutSec } = definition;
  const text = (key: string): string | undefined =>
    (isText(definition[key]) && definition[key]) || undefined;
  const given = Number(asText(timeout ?? null)) * agent.timeout.unitMs;
  return {
    event,
    matcher,
    if: text('if')?.trim(),
    command: isText(command) ? command : '',
    args: Array.isArray(args) ? args.map(asText) : undefined,
    commandWindows: text('commandWindows'),
    shell: text('shell'),
    env: isJsonObject(env)
      ? Object.fromEntries(Object.entries(env).map(([name, value]) => [name, asText(value)]))
      : undefined,
    onFailure: text('onFailure'),
    timeoutMs: given > 0 ? Math.min(Math.ceil(given), LONGEST_MS) : agent.timeout.defaultMs,
  };
}

function obstacleIn({
  type = 'command',
  command,
  async,
  asyncRewake,
  if: condition = '',
}: JsonObject): string | null {
  if (type !== 'command')
    return `It is of the type ${JSON.stringify(type)}, and Antigravity runs only commands.`;
  if (!isText(command) || command.trim() === '') return 'It has no command.';
  if (command.includes('\0')) return 'Its command holds a NUL character, which no shell takes.';
  if (async === true || asyncRewake === true)
    return 'It runs in the background, and Antigravity waits for every hook.';
  return isText(condition) ? null : 'Its "if" is not a string.';
}

function obstacleAround(
  { matcher, event, isHidden }: ParsedHandler,
  original: SourceHandler,
  moment: CanonicalEvent,
  agent: Agent,
): string | null {
  if (isHidden) {
    return `${agent.title} never runs it: it reads only the last ${quote(event)}, in the last "hooks". Move it there.`;
  }
  const unfilled = UNFILLED.exec(originalCommand(original))?.[0];
  if (unfilled) return `Only ${agent.title} can fill in ${unfilled}.`;
  if (original.if !== undefined && !isToolEvent(moment)) {
    return `Its "if" is about a tool, so on this event it never runs in ${agent.title} either.`;
  }
  // The other events have nothing to match, and their agents ignore a matcher there.
  if (moment === 'prompt' || moment === 'stop') return null;
  if (matcher !== undefined && !isText(matcher)) return 'Its matcher is not a string.';
  if (!isValidMatcher(original.matcher, agent))
    return 'Its matcher is not a valid regular expression.';
  if (moment === 'start' && !testMatcher(original.matcher, 'startup', agent)) {
    return 'Its matcher leaves out "startup", and Antigravity fires SessionStart only for a new conversation.';
  }
  return null;
}
