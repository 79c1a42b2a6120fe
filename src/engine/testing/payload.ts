// A test gives only part of a payload. This merges that part over the system's sample.
import type { Context } from '../model/context';
import type { HookSystem } from '../model/system';
import type { HookEvent } from '../model/trace';
import { getSystem } from '../systems/registry';
import { isJsonObject, mergeDeep, type JsonObject } from '../text/json';
import { expandFolderVariables } from './folder-variables';
import type { TestEvent } from './model';

/** The field of the event's payload that holds its tool call; null if the event has no tool. */
export function getToolCallField(system: HookSystem, event: string): string | null {
  const hasTool = system.events.some(({ name, hasTool }) => name === event && hasTool);
  return (hasTool && system.testSupport.toolCallField) || null;
}

export function getToolName({ system, name, payload }: HookEvent): string | null {
  const field = getToolCallField(getSystem(system), name);
  const call = field === null ? null : payload[field];
  return isJsonObject(call) && typeof call.name === 'string' ? call.name : null;
}

/** The sample for the event and its tool, which supplies the fields that a test leaves out. */
export function createBasePayload(event: HookEvent, context: Context): JsonObject {
  return getSystem(event.system).createSample(event.name, getToolName(event), context);
}

/** The event that a test sends. */
export function createTestEvent(test: TestEvent, context: Context): HookEvent {
  const given = { system: test.system, name: test.event, payload: test.payload };
  const base = createBasePayload(given, context);
  const payload = mergeDeep(base, expandFolderVariables(test.payload, context));
  return { ...given, payload };
}
