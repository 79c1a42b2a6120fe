// Turns events recorded from Antigravity into the Python SDK's, so that they can be replayed on an
// SDK agent. This needs the payloads of both systems, so it lives in neither's folder.
import type { HookSystem } from '../model/system';
import type { HookEvent } from '../model/trace';
import { isJsonObject, type JsonObject } from '../text/json';
import { extractPrompt } from './antigravity/facts/transcripts';
import { SYSTEM_ID as ANTIGRAVITY } from './antigravity/model';
import { findTool } from './sdk/facts/tools';
import { SYSTEM_ID as SDK } from './sdk/model';

/** The event as `system` would get it; null if it has no counterpart there. */
export function translateEvent(system: HookSystem, event: HookEvent): HookEvent | null {
  if (event.system === system.id) return event;
  return event.system === ANTIGRAVITY && system.id === SDK ? toSdkEvent(event) : null;
}

function toSdkEvent({ name, payload }: HookEvent): HookEvent | null {
  const createEvent = (event: string, fields: JsonObject = {}): HookEvent => ({
    system: SDK,
    name: event,
    payload: { hookEventName: event, ...fields },
  });
  const toolCall = isJsonObject(payload.toolCall) ? toSdkToolCall(payload.toolCall) : null;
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

function toSdkToolCall({ name, args: given, id = null }: JsonObject): JsonObject {
  const args = isJsonObject(given) ? given : {};
  if (name === 'call_mcp_tool' && typeof args.ToolName === 'string') {
    const inner = isJsonObject(args.Arguments) ? args.Arguments : {};
    return { name: args.ToolName, args: inner, id, server_name: args.ServerName ?? null };
  }
  const tool = typeof name === 'string' ? name : '';
  return { name: findTool(tool)?.name ?? tool, args, id };
}
