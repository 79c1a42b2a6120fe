import { join } from 'node:path';
import type { EventInfo } from '../../model/system';
import type { JsonObject } from '../../text/json';

// goldengoose documents its events and the basic structure of its file. The rest is inferred from
// gooselake, a sibling runtime with an implementation of its own.

/** Ends a message that rests on an inferred fact. */
export const INFERRED = 'This is inferred from gooselake, a sibling runtime.';

export const HOOKS_FILE = 'team-hooks.json';
export const FORMAT_VERSION = 1;
/** Inferred. */
export const TIMEOUT_MS = { min: 100, max: 120_000, default: 15_000 } as const;
/** Inferred. */
export const REPLY_LIMITS = { bytes: 16 * 1024, textBytes: 8 * 1024, targets: 16 } as const;
export const PRE_ADD_EVENT = 'pre_teammate_add';
/** The target id of the agent that is being added. */
export const NEW_MEMBER = '__new_member__';

/** `folder` is the home folder for the user's file, or a project's root for the project's file. */
export function getHooksPath(folder: string): string {
  return join(folder, '.agents', 'gg', HOOKS_FILE);
}

/** Inferred. Null for an invalid name. */
export function normalizeName(name: string): string | null {
  const normalized = name
    .trim()
    .toLowerCase()
    .replace(/[-_ ]+/g, '_')
    .replace(/^_|_$/g, '');
  return /^[\p{L}\p{N}_]+$/u.test(normalized) ? normalized : null;
}

export interface EventFact extends EventInfo {
  /** The values of `operation_source` that fire it; null for any. */
  sources: readonly string[] | null;
  /** Whether a hook that fails blocks the action, or is ignored. */
  onFailure: 'block' | 'ignore';
  /** A reply may set the new member's folder and onboarding text, and send text to `NEW_MEMBER`. */
  configuresNewMember?: true;
  /** The member in the payload's `subject` has left the team, and gets no text. */
  removesMember?: true;
  /** Any text in a reply replaces goldengoose's standard notice. */
  replacesNotice?: true;
  /** It fires only once a message has reached all its recipients. */
  needsFullDelivery?: true;
  /** The `subject` of its sample payload, which follows gooselake. */
  subject: JsonObject;
}

const AGENT_TOOL_ONLY = ['agent_tool'];
const INJECT_FIELDS = '`inject.caller.text`, and `inject.targets` of `{agent_id, text}`';
const FAILURE_IGNORED = 'A failure is ignored.';
const DEFAULTS = {
  hasTool: false,
  onFailure: 'ignore' as const,
  payload:
    '`schema_version` and `operation_source`. Inferred: `event_id`, `hook_event`, `workspace_id`, `actor_agent_id`, `eligible_target_agent_ids` and `subject`.',
  replies: `${INJECT_FIELDS} (inferred). ${FAILURE_IGNORED}`,
};
const MESSAGE_SUBJECT = { kind: 'message', message_id: 'sample-message', sender_agent_id: 'lead' };

/** All that differs between events. No other file tests an event's name. */
export const EVENTS: readonly EventFact[] = [
  {
    ...DEFAULTS,
    name: PRE_ADD_EVENT,
    fires: 'before a teammate is added and its worktree is made',
    timing: 'before a teammate joins',
    replies: `${INJECT_FIELDS}, where \`${NEW_MEMBER}\` is the new agent; under \`${PRE_ADD_EVENT}\`, \`spawn_template_mutation.cwd\` and \`onboarding_context_append_text\` (inferred). **A failure blocks the add.**`,
    sources: null,
    onFailure: 'block',
    configuresNewMember: true,
    subject: { kind: 'member', member_agent_id: 'newcomer', action: 'add' },
  },
  {
    ...DEFAULTS,
    name: 'post_teammate_add',
    fires: "after an agent's tool has added a teammate",
    timing: 'after a teammate joins',
    sources: AGENT_TOOL_ONLY,
    subject: { kind: 'member', member_agent_id: 'builder', action: 'add' },
  },
  {
    ...DEFAULTS,
    name: 'post_teammate_remove',
    fires: "after a teammate is removed, by an agent's tool or in the app",
    timing: 'after a teammate leaves',
    replies: `${INJECT_FIELDS} (inferred). The removed member gets no text. ${FAILURE_IGNORED}`,
    sources: ['agent_tool', 'ui_command'],
    removesMember: true,
    subject: { kind: 'member', member_agent_id: 'leaver', action: 'remove' },
  },
  {
    ...DEFAULTS,
    name: 'post_direct_message_send',
    fires: "when an agent's direct message has been delivered in full",
    timing: 'after a direct message',
    sources: AGENT_TOOL_ONLY,
    needsFullDelivery: true,
    subject: { ...MESSAGE_SUBJECT, scope: 'direct', recipient_agent_ids: ['builder'] },
  },
  {
    ...DEFAULTS,
    name: 'post_broadcast_message_send',
    fires: "when an agent's broadcast has reached every remaining member",
    timing: 'after a broadcast',
    sources: AGENT_TOOL_ONLY,
    needsFullDelivery: true,
    subject: {
      ...MESSAGE_SUBJECT,
      scope: 'broadcast',
      recipient_agent_ids: ['builder', 'reviewer'],
    },
  },
  {
    ...DEFAULTS,
    name: 'post_compaction',
    fires: "after a member's context has been compacted",
    timing: 'after compaction',
    replies: `${INJECT_FIELDS} (inferred), which replace the standard notice. If the hook fails, that notice is still sent.`,
    sources: null,
    replacesNotice: true,
    subject: { kind: 'compaction', agent_id: 'builder', pre_tokens: 180_000, post_tokens: 24_000 },
  },
];

export function findEvent(name: unknown): EventFact | undefined {
  return EVENTS.find((event) => event.name === name);
}
