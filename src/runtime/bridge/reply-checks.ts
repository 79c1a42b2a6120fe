// The reasons for which an agent rejects a JSON reply. Its row in the table says which apply.

import type { Agent, CanonicalEvent, ReplyCheck } from '../../engine/agents/agents';
import { isJsonObject, type JsonObject, type JsonValue } from '../../engine/text/json';

export interface CheckedReply {
  output: JsonObject;
  /** Its `hookSpecificOutput`, or an empty object. */
  specific: JsonObject;
  agent: Agent;
  event: string;
  canonicalEvent: CanonicalEvent | null;
}

const TYPES: Record<string, string> = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'string',
  systemMessage: 'string',
  reason: 'string',
  hookSpecificOutput: 'object',
  additionalContext: 'string',
  permissionDecisionReason: 'string',
  updatedInput: 'object',
};

const COMMON_KEYS = ['continue', 'stopReason', 'suppressOutput', 'systemMessage'];
const CONTEXT_KEYS = ['hookEventName', 'additionalContext'];
const PERMISSION_KEYS = ['permissionDecision', 'permissionDecisionReason', 'updatedInput'];

const isGiven = (value: JsonValue | undefined): boolean => value !== undefined && value !== null;

function findTypedKey(
  { output, specific }: CheckedReply,
  isWrong: (value: JsonValue, type: string) => boolean,
): string | undefined {
  const entries = [
    ...Object.entries(output).filter(
      ([key]) => ![...CONTEXT_KEYS, ...PERMISSION_KEYS].includes(key),
    ),
    ...Object.entries(specific),
  ];
  return entries.find(
    ([key, value]) => Object.hasOwn(TYPES, key) && isWrong(value, TYPES[key] ?? ''),
  )?.[0];
}

/** Each gives the fault and its fix, or something falsy. */
const CHECKS: Record<ReplyCheck, (reply: CheckedReply) => string | false | undefined> = {
  'wrong-type'(reply) {
    const key = findTypedKey(reply, (value, type) => value !== null && typeof value !== type);
    return key && `"${key}" must be of type ${TYPES[key]}.`;
  },
  null(reply) {
    const key = findTypedKey(reply, (value) => value === null);
    return key && `"${key}" is null. Leave it out.`;
  },
  'no-event-name': ({ output, specific, event }) =>
    isJsonObject(output.hookSpecificOutput) &&
    typeof specific.hookEventName !== 'string' &&
    `"hookSpecificOutput" needs "hookEventName": "${event}".`,
  'unknown-decision': (reply) => describeUnknownDecision(reply),
  'unknown-key'({ output, specific, canonicalEvent: event }) {
    const known = [
      ...COMMON_KEYS,
      ...(event === 'start' ? [] : ['decision', 'reason']),
      ...(event === 'stop' ? [] : ['hookSpecificOutput']),
    ];
    const knownInside = [...CONTEXT_KEYS, ...(event === 'before-tool' ? PERMISSION_KEYS : [])];
    const key =
      Object.keys(output).find((one) => !known.includes(one)) ??
      Object.keys(specific).find((one) => !knownInside.includes(one));
    return key !== undefined && `The key ${JSON.stringify(key)} is not allowed there. Remove it.`;
  },
  'unsupported-key'({ output, canonicalEvent: event }) {
    const key =
      (event === 'before-tool' && output.continue === false && 'continue') ||
      (event === 'before-tool' && isGiven(output.stopReason) && 'stopReason') ||
      (event?.includes('tool') && output.suppressOutput === true && 'suppressOutput');
    return key && `"${key}" is not supported for this event. Remove it.`;
  },
  'no-reason'({ output, specific }) {
    const isBlank = (value: JsonValue | undefined): boolean => !String(value ?? '').trim();
    if (isGiven(specific.permissionDecision)) {
      const isMissing =
        specific.permissionDecision === 'deny' && isBlank(specific.permissionDecisionReason);
      return isMissing && 'A denial needs a "permissionDecisionReason".';
    }
    const isMissing =
      output.decision === 'block' && output.continue !== false && isBlank(output.reason);
    return isMissing && 'A denial needs a "reason".';
  },
  'stray-reason': ({ output, specific, canonicalEvent }) =>
    canonicalEvent?.includes('tool') &&
    isGiven(output.reason) &&
    output.continue !== false &&
    !isGiven(output.decision ?? specific.permissionDecision) &&
    'It has a "reason" but no "decision".',
  'unpaired-rewrite': ({ specific }) =>
    isGiven(specific.updatedInput) !== (specific.permissionDecision === 'allow') &&
    '"updatedInput" and "permissionDecision": "allow" work only together.',
};

/** Why the agent would ignore the whole reply. Undefined if it accepts it. */
export function checkReply(reply: CheckedReply): string | undefined {
  for (const name of reply.agent.replies.checks) {
    const fault = CHECKS[name](reply);
    if (fault) return fault;
  }
  return undefined;
}

export function describeUnknownDecision({
  output,
  specific,
  agent,
  canonicalEvent,
}: CheckedReply): string | undefined {
  const { decisions, permissionDecisions } = agent.replies;
  const describe = (
    key: string,
    value: JsonValue | undefined,
    known: object,
  ): string | undefined => {
    if (!isGiven(value) || Object.hasOwn(known, String(value))) return undefined;
    const choices = Object.keys(known).map((word) => `"${word}"`);
    return choices.length === 0
      ? `It doesn't read "${key}". Use "decision".`
      : `"${key}" is ${JSON.stringify(value)}, but must be one of ${choices.join(', ')}.`;
  };
  return (
    describe('decision', output.decision, decisions) ??
    (canonicalEvent === 'before-tool'
      ? describe('permissionDecision', specific.permissionDecision, permissionDecisions)
      : undefined)
  );
}
