import {
  createSampleEvent,
  findEvent,
  mergeDeep,
  replayEvent,
  type Context,
  type JsonObject,
} from '../../src/engine/index';
import type { Sandbox } from './sandbox';

export { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from './hook-files';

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
