import { isJsonObject, type JsonObject } from '../../text/json';
import { findEvent, EVENTS } from './facts';

/** Marks a payload as Hookbench's sample, so that a trace can say that its fields are inferred. */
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

/**
 * The desktop app is only known to send `schema_version` and `operation_source`. A payload with
 * nothing more may therefore be any event.
 */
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
