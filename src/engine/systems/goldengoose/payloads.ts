import { isJsonObject, type JsonObject } from '../../text/json';
import { findEvent, EVENTS } from './facts';

export const SAMPLE_ID = 'sample-after-gooselake';

export function createSamplePayload(event: string): JsonObject {
  return {
    schema_version: 1,
    operation_source: 'agent_tool',
    event_id: SAMPLE_ID,
    hook_event: event,
    workspace_id: 'sample-workspace',
    actor_agent_id: 'lead',
    eligible_target_agent_ids: ['lead', 'builder', 'reviewer'],
    subject: { ...findEvent(event)?.subject },
  };
}

/** Only two keys of the desktop app's payload are known, and every event has both. */
export function identifyPayload(payload: JsonObject): string[] {
  const named = findEvent(payload.hook_event);
  if (named) return [named.name];
  if (!('schema_version' in payload && 'operation_source' in payload)) return [];
  const subject = getSubject(payload);
  const matching = EVENTS.filter((event) =>
    ['kind', 'action', 'scope'].every((key) => subject[key] === event.subject[key]),
  );
  return (matching.length > 0 ? matching : EVENTS).map(({ name }) => name);
}

export function getSubject({ subject }: JsonObject): JsonObject {
  return isJsonObject(subject) ? subject : {};
}
