// Decides whether a script's own agent would run it for an event, and for which parts of a call.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isToolEvent, parseMatcherList, testMatcher } from '../../engine/agents/agents';
import { NEAREST_EVENTS } from '../../engine/systems/antigravity/facts/other-agents';
import { matchesCondition } from './condition';
import type { Handler } from './handler';
import { getSkipReason } from './input';
import type { Payload, ToolCall } from './payload';
import { logNote } from './state';
import { translateCall, type CallPart } from './tool-call';

interface Entry {
  matcher?: string;
  command?: string;
  hooks?: Entry[];
}

/** One item for each run of the script: a part of a tool call, or null for any other event. */
export function selectParts(handler: Handler, payload: Payload): (CallPart | null)[] {
  const skip = (reason: string): [] => {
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

/** A list may also have Antigravity's own name, as in a hook that was adapted by hand. */
function matchesTool(handler: Handler, call: ToolCall): boolean {
  const { matcher, agent } = handler;
  const names = translateCall(handler, call)[0]?.names ?? [];
  return (
    names.some((name) => testMatcher(matcher, name, agent)) ||
    (parseMatcherList(matcher, agent)?.includes(call.name) ?? false)
  );
}

function isRepeat(handler: Handler, call: ToolCall | null): boolean {
  const { repeatKeys } = handler.agent;
  if (!repeatKeys) return false;
  return handler.earlier.some(
    ([id, other]) =>
      other.event === handler.event &&
      repeatKeys.every((key) => isDeepStrictEqual(other[key], handler[key])) &&
      (!call || matchesTool({ ...handler, matcher: other.matcher }, call)) &&
      isCalled(handler, id, call),
  );
}

/** The user may have disabled, narrowed or deleted the other hook, and then this one must run. */
function isCalled(
  { hooksFolder, sourceKey, canonicalEvent }: Handler,
  id: string,
  call: ToolCall | null,
): boolean {
  const runsIt = ({ matcher, hooks, command }: Entry): boolean =>
    hooks
      ? hooks.some(runsIt) &&
        (matcher === '*' || new RegExp(`^(?:${matcher})$`).test(call?.name ?? ''))
      : (command?.endsWith(`/run.mjs ${sourceKey} ${id}`) ?? false);
  try {
    const text = readFileSync(join(hooksFolder, 'hooks.json'), 'utf8').trim();
    const hooks = JSON.parse(text) as Record<string, Record<string, Entry[] | boolean>>;
    return Object.values(hooks).some((hook) => {
      const entries = canonicalEvent && hook[NEAREST_EVENTS[canonicalEvent]];
      return hook.enabled !== false && Array.isArray(entries) && entries.some(runsIt);
    });
  } catch {
    // When in doubt, a command runs twice rather than never.
    return false;
  }
}
