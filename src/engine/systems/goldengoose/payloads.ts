import { isJsonObject, type JsonObject } from '../../text/json';
import { eventNamed, EVENTS } from './facts';

export const SAMPLE_ID = 'sample-after-gooselake';

export function samplePayload(event: string): JsonObject {
  return {
    schema_version: 1,
    operation_source: 'agent_tool',
    event_id: SAMPLE_ID,
    hook_event: event,
    workspace_id: 'sample-workspace',
    actor_agent_id: 'lead',
    eligible_target_agent_ids: ['lead', 'builder', 'reviewer'],
    subject: { ...eventNamed(event)?.subject },
  };
}

/** The desktop app's payload is known by two keys only, which fit every event. */
export function identifyPayload(payload: JsonObject): string[] {
  const named = eventNamed(payload.hook_event);
  if (named) return [named.name];
  if (!('schema_version' in payload && 'operation_source' in payload)) return [];
  const subject = subjectOf(payload);
  const fitting = EVENTS.filter((event) =>
    ['kind', 'action', 'scope'].every((key) => subject[key] === event.subject[key]),
  );
  return (fitting.length > 0 ? fitting : EVENTS).map(({ name }) => name);
}

export function subjectOf({ subject }: JsonObject): JsonObject {
  return isJsonObject(subject) ? subject : {};
}
