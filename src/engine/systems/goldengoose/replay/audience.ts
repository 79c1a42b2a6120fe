import { createNote, type Note } from '../../../model/trace';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { INFERRED, NEW_MEMBER, PRE_EVENT } from '../facts';
import { subjectOf } from '../payloads';
import type { Reply } from './reply';

export type Delivery = {
  to: 'caller' | 'target' | 'onboarding';
  agentId: string | null;
  text: string;
};

/** Who is told what by one reply, and who is not. */
export function audienceOf(
  reply: Reply,
  event: string,
  payload: JsonObject,
): { deliveries: Delivery[]; notes: Note[] } {
  const caller = typeof payload.actor_agent_id === 'string' ? payload.actor_agent_id : null;
  const { caller: toCaller, targets = [] } = reply.inject ?? {};
  const onboarding = reply[PRE_EVENT]?.onboarding_context_append_text;
  const wanted: Delivery[] = [];
  if (onboarding) wanted.push({ to: 'onboarding', agentId: NEW_MEMBER, text: onboarding });
  if (toCaller) wanted.push({ to: 'caller', agentId: caller, text: toCaller.text });
  for (const { agent_id, text } of targets) wanted.push({ to: 'target', agentId: agent_id, text });

  const obstacles = wanted.map((delivery) => obstacleTo(delivery, event, payload));
  return {
    deliveries: wanted.filter((_, index) => obstacles[index] === null),
    notes: obstacles.filter((obstacle) => obstacle !== null),
  };
}

function obstacleTo({ to, agentId }: Delivery, event: string, payload: JsonObject): Note | null {
  if (agentId === null) return null;
  const member = subjectOf(payload).member_agent_id;
  const untold = (level: Note['level'], why: string): Note =>
    createNote(level, 'not-delivered', `${quote(agentId)} is not told: ${why}`);
  if (agentId === NEW_MEMBER) {
    return event === PRE_EVENT
      ? null
      : untold('warning', `that name stands for the new agent only on ${PRE_EVENT}.`);
  }
  if (agentId === member && event === 'post_teammate_remove') {
    return untold('info', 'the removed member never is.');
  }
  const eligible = payload.eligible_target_agent_ids;
  const isKnown =
    to === 'caller' || agentId === member || !Array.isArray(eligible) || eligible.includes(agentId);
  return isKnown ? null : untold('warning', `it is not among the eligible targets. ${INFERRED}`);
}

export function describeDelivery({ to, agentId, text }: Delivery): string {
  const names = {
    caller: agentId === null ? 'the caller' : `the caller, ${agentId}`,
    onboarding: 'the new member, as onboarding',
    target: agentId === NEW_MEMBER ? 'the new member' : agentId,
  };
  return `To ${names[to]}: ${text}`;
}
