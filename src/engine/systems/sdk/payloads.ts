import type { Context } from '../../model/context';
import type { ToolInfo } from '../../model/system';
import type { HookEvent } from '../../model/trace';
import { isJsonObject, mapStrings, type JsonObject } from '../../text/json';
import { extractPrompt } from '../antigravity/facts/transcripts';
import { eventNamed } from './facts/events';
import { DEFAULT_TOOL, toolKnownAs, TOOLS } from './facts/tools';
import { SYSTEM_ID } from './model';

// The SDK passes objects, not JSON. A payload is Hookbench's description of them, and spells
// `hookEventName` and `toolCall` as Antigravity does, so that hook tests read alike.

export function samplePayload(name: string, tool: string | null, context: Context): JsonObject {
  const event = eventNamed(name);
  const known = toolKnownAs(tool ?? DEFAULT_TOOL);
  const toolCall = { name: known?.name ?? tool, args: known?.sample ?? {} };
  const payload = { hookEventName: name, ...(event?.hasTool && { toolCall }), ...event?.sample };
  const workspace = context.workspaces[0] ?? context.home;
  return mapStrings<JsonObject>(payload, (text) => text.replace('${workspace}', () => workspace));
}

export function identifyPayload({ hookEventName }: JsonObject): string[] {
  const event = eventNamed(hookEventName);
  return event ? [event.name] : [];
}

/** A stop hook that says CONTINUE is asked again. */
export function repeat(payload: JsonObject, times: number): JsonObject | null {
  return payload.hookEventName === 'stop' ? { ...payload, continuation_count: times } : null;
}

export function toolInfo(): ToolInfo[] {
  return TOOLS.map(({ name, summary, sample }) => ({
    name,
    summary,
    args: sample && Object.keys(sample),
    aliases: [],
    isCurrent: true,
  }));
}

/** An Antigravity event as an agent built with the SDK would meet it. */
export function translate({ name, payload }: HookEvent): HookEvent | null {
  const as = (event: string, fields: JsonObject = {}): HookEvent => ({
    system: SYSTEM_ID,
    name: event,
    payload: { hookEventName: event, ...fields },
  });
  const toolCall = isJsonObject(payload.toolCall) ? translateCall(payload.toolCall) : null;
  const { error, lastUserInput, invocationNum, executionNum = 0 } = payload;
  if (name === 'PreToolUse' && toolCall) return as('pre_tool_call_decide', { toolCall });
  if (name === 'PostToolUse' && toolCall) {
    return error ? as('on_tool_error', { toolCall, error }) : as('post_tool_call', { toolCall });
  }
  if (
    name === 'PreInvocation' &&
    !invocationNum &&
    lastUserInput &&
    typeof lastUserInput === 'string'
  ) {
    return as('pre_turn', { prompt: extractPrompt(lastUserInput) });
  }
  if (name === 'Stop')
    return as('stop', { error_message: error ?? '', continuation_count: executionNum });
  return name === 'SessionStart' ? as('on_session_start') : null;
}

function translateCall({ name, args: given, id = null }: JsonObject): JsonObject {
  const args = isJsonObject(given) ? given : {};
  if (name === 'call_mcp_tool' && typeof args.ToolName === 'string') {
    const inner = isJsonObject(args.Arguments) ? args.Arguments : {};
    return { name: args.ToolName, args: inner, id, server_name: args.ServerName ?? null };
  }
  const tool = typeof name === 'string' ? name : '';
  return { name: toolKnownAs(tool)?.name ?? tool, args, id };
}
