import type { Context } from '../../model/context';
import type { ToolInfo } from '../../model/event';
import type { HookEvent } from '../../model/trace';
import { isJsonObject, mapStrings, type JsonObject } from '../../text/json';
import { extractPrompt } from '../antigravity/facts/transcripts';
import { findEvent } from './facts/events';
import { DEFAULT_TOOL, findTool, TOOLS } from './facts/tools';
import { SYSTEM_ID } from './model';

// The SDK passes objects, not JSON. A payload is Hookbench's description of them, and spells
// `hookEventName` and `toolCall` as Antigravity does, so that hook tests read alike.

export function createSamplePayload(
  name: string,
  tool: string | null,
  context: Context,
): JsonObject {
  const event = findEvent(name);
  const known = findTool(tool ?? DEFAULT_TOOL);
  const toolCall = { name: known?.name ?? tool, args: known?.sample ?? {} };
  const payload = { hookEventName: name, ...(event?.hasTool && { toolCall }), ...event?.sample };
  const workspace = context.workspaces[0] ?? context.home;
  return mapStrings<JsonObject>(payload, (text) => text.replace('${workspace}', () => workspace));
}

export function identifyPayload({ hookEventName }: JsonObject): string[] {
  const event = findEvent(hookEventName);
  return event ? [event.name] : [];
}

/** The payload of an event that fires again, as `stop` does after a hook returns CONTINUE. */
export function repeatPayload(payload: JsonObject, times: number): JsonObject | null {
  const counter = findEvent(payload.hookEventName)?.repeatCounter;
  return counter ? { ...payload, [counter]: times } : null;
}

export function getTools(): ToolInfo[] {
  return TOOLS.map(({ name, summary, sample }) => ({
    name,
    summary,
    args: sample && Object.keys(sample),
    aliases: [],
    isCurrent: true,
  }));
}

/** Turns an Antigravity event into the SDK event that an agent would get in its place. */
export function translateEvent({ name, payload }: HookEvent): HookEvent | null {
  const createEvent = (event: string, fields: JsonObject = {}): HookEvent => ({
    system: SYSTEM_ID,
    name: event,
    payload: { hookEventName: event, ...fields },
  });
  const toolCall = isJsonObject(payload.toolCall) ? translateCall(payload.toolCall) : null;
  const { error, lastUserInput, invocationNum, executionNum = 0 } = payload;
  if (name === 'PreToolUse' && toolCall) return createEvent('pre_tool_call_decide', { toolCall });
  if (name === 'PostToolUse' && toolCall) {
    return error
      ? createEvent('on_tool_error', { toolCall, error })
      : createEvent('post_tool_call', { toolCall });
  }
  if (
    name === 'PreInvocation' &&
    !invocationNum &&
    lastUserInput &&
    typeof lastUserInput === 'string'
  ) {
    return createEvent('pre_turn', { prompt: extractPrompt(lastUserInput) });
  }
  if (name === 'Stop')
    return createEvent('stop', { error_message: error ?? '', continuation_count: executionNum });
  return name === 'SessionStart' ? createEvent('on_session_start') : null;
}

function translateCall({ name, args: given, id = null }: JsonObject): JsonObject {
  const args = isJsonObject(given) ? given : {};
  if (name === 'call_mcp_tool' && typeof args.ToolName === 'string') {
    const inner = isJsonObject(args.Arguments) ? args.Arguments : {};
    return { name: args.ToolName, args: inner, id, server_name: args.ServerName ?? null };
  }
  const tool = typeof name === 'string' ? name : '';
  return { name: findTool(tool)?.name ?? tool, args, id };
}
