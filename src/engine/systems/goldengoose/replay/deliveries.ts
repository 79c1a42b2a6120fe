// Decides which agent gets each text in a hook's reply.
import { createNote, type Note } from '../../../model/trace';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { INFERRED, NEW_MEMBER, PRE_ADD_EVENT, type EventFact } from '../facts';
import { getSubject } from '../payloads';
import type { Reply } from './reply';

/** One text for one agent. This is also an item of a trace's `injected`. */
export type Delivery = {
  to: 'caller' | 'target' | 'onboarding';
  agentId: string | null;
  text: string;
};

/** The texts that are delivered, and a note for each one that is not. */
export function resolveDeliveries(
  reply: Reply,
  event: EventFact,
  payload: JsonObject,
): { deliveries: Delivery[]; notes: Note[] } {
  const caller = typeof payload.actor_agent_id === 'string' ? payload.actor_agent_id : null;
  const { caller: toCaller, targets = [] } = reply.inject ?? {};
  const onboarding = reply[PRE_ADD_EVENT]?.onboarding_context_append_text;
  const requested: Delivery[] = [];
  if (onboarding) requested.push({ to: 'onboarding', agentId: NEW_MEMBER, text: onboarding });
  if (toCaller) requested.push({ to: 'caller', agentId: caller, text: toCaller.text });
  for (const { agent_id, text } of targets)
    requested.push({ to: 'target', agentId: agent_id, text });

  const skipReasons = requested.map((delivery) => explainUndelivered(delivery, event, payload));
  return {
    deliveries: requested.filter((_, index) => skipReasons[index] === null),
    notes: skipReasons.filter((note) => note !== null),
  };
}

function explainUndelivered(
  { to, agentId }: Delivery,
  event: EventFact,
  payload: JsonObject,
): Note | null {
  if (agentId === null) return null;
  const member = getSubject(payload).member_agent_id;
  const explain = (level: Note['level'], reason: string): Note =>
    createNote(
      level,
      'not-delivered',
      `The text for ${quote(agentId)} is not delivered. ${reason}`,
    );
  if (agentId === NEW_MEMBER) {
    return event.configuresNewMember
      ? null
      : explain('warning', `That id is valid only on ${PRE_ADD_EVENT}.`);
  }
  if (agentId === member && event.removesMember) {
    return explain('info', 'Nothing is sent to the removed member.');
  }
  const eligible = payload.eligible_target_agent_ids;
  const isEligible =
    to === 'caller' || agentId === member || !Array.isArray(eligible) || eligible.includes(agentId);
  return isEligible
    ? null
    : explain('warning', `That agent is not in eligible_target_agent_ids. ${INFERRED}`);
}

export function describeDelivery({ to, agentId, text }: Delivery): string {
  const names = {
    caller: agentId === null ? 'the caller' : `the caller, ${agentId}`,
    onboarding: 'the new member, as onboarding',
    target: agentId === NEW_MEMBER ? 'the new member' : agentId,
  };
  return `To ${names[to]}: ${text}`;
}
