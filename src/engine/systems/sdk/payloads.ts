import type { Context } from '../../model/context';
import type { ToolInfo } from '../../model/event';
import { mapStrings, type JsonObject } from '../../text/json';
import { findEvent } from './facts/events';
import { DEFAULT_TOOL, findTool, TOOLS } from './facts/tools';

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
