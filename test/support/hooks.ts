import {
  createSampleEvent,
  findEvent,
  mergeDeep,
  replayEvent,
  type Context,
  type JsonObject,
} from '../../src/engine/index';
import type { Sandbox } from './sandbox';

export const WORKSPACE_HOOKS = '.agents/hooks.json';
export const GLOBAL_HOOKS = '~/.gemini/config/hooks.json';

/** A hook with one handler, in the shape that its event takes. */
export function on(
  event: string,
  command: string,
  more: { matcher?: string; timeout?: number } = {},
) {
  const { matcher, ...rest } = more;
  const handler = { command, ...rest };
  return { [event]: [event.endsWith('ToolUse') ? { matcher, hooks: [handler] } : handler] };
}

/** A shell command that prints exactly this text, or this value as JSON. */
export function prints(reply: string | object) {
  const text = typeof reply === 'string' ? reply : JSON.stringify(reply);
  return `printf %s '${text.replaceAll("'", `'\\''`)}'`;
}

/** Replays the event's sample, with `payload` merged over it. */
export async function replaySample(
  box: Sandbox,
  name: string,
  { tool, payload = {}, ...given }: { tool?: string; payload?: JsonObject } & Partial<Context> = {},
) {
  const set = await box.load(given);
  const sample = createSampleEvent(findEvent(name).system, name, tool ?? null, set.context);
  return replayEvent(set, { ...sample, payload: mergeDeep(sample.payload, payload) });
}
