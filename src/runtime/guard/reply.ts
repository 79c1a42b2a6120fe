// Says a refusal in the protocol of the agent that asked.
import { AGENTS, canAsk, getToolEvent } from '../../engine/agents/agents';
import type { JsonObject } from '../../engine/text/json';
import type { Caller } from './call';
import { addRuleName } from './formats';
import type { Refusal } from './model';

export function createReply(refusal: Refusal, caller: Caller): JsonObject {
  if (caller === 'antigravity') {
    // A plain "ask" would be skipped for a command that the user has once granted.
    const decision = refusal.decision === 'ask' ? 'force_ask' : 'deny';
    return { decision, reason: addRuleName(refusal.reason, refusal.rule) };
  }
  const agent = AGENTS[caller];
  const { title, replies } = agent;
  const mustDeny = refusal.decision === 'ask' && !canAsk(agent);
  const decision = mustDeny ? 'deny' : refusal.decision;
  const why = ` This needs the user's consent, which a hook can't ask for in ${title}. Ask the user to do it.`;
  const reason = addRuleName(refusal.reason + (mustDeny ? why : ''), refusal.rule);
  if (!('deny' in replies.permissionDecisions)) {
    // Gemini CLI's question to the user shows `systemMessage`, and not `reason`.
    return { decision, reason, ...(decision === 'ask' && { systemMessage: reason }) };
  }
  return {
    hookSpecificOutput: {
      hookEventName: getToolEvent(agent),
      permissionDecision: decision,
      permissionDecisionReason: reason,
    },
  };
}
