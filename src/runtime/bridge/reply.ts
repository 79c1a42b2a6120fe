// Builds Antigravity's reply from what a script asked for.

import { isDeepStrictEqual } from 'node:util';
import type { Decision } from '../../engine/agents/agents';
import type { JsonObject } from '../../engine/text/json';
import type { Handler } from './handler';
import type { Payload } from './payload';
import type { ParsedReply } from './result';
import { logNote, saveFeedback } from './state';
import type { CallPart } from './tool-call';

export interface PartResult extends ParsedReply {
  part: CallPart | null;
}

/** What the bridge prints for Antigravity. */
export interface Reply {
  decision?: Decision | 'continue';
  reason?: string;
  overwrite?: JsonObject;
  injectSteps?: JsonObject[];
  terminationBehavior?: 'terminate';
}

const NO_REASON = 'A hook refused this, and gave no reason.';

export function createInjectReply(texts: readonly string[], halts = false): Reply | null {
  if (texts.length === 0 && !halts) return null;
  return {
    ...(texts.length > 0 && { injectSteps: texts.map((userMessage) => ({ userMessage })) }),
    ...(halts && { terminationBehavior: 'terminate' }),
  };
}

/** Null when the bridge should print nothing. */
export function createReply(
  handler: Handler,
  payload: Payload,
  results: readonly PartResult[],
): Reply | null {
  const denials = results.filter(({ decision }) => decision === 'deny');
  const reasons = denials.map(({ reason }) => reason ?? NO_REASON);
  const contexts = results.flatMap(({ context }) => context ?? []);
  const halts = results.some((result) => result.halts);
  // The other agents show a script's message to the user. Here only a refusal's reason is shown.
  const [shown] = denials.map(({ reason, message }) => reason ?? message ?? NO_REASON);
  switch (handler.canonicalEvent) {
    case 'start':
      // A start can't end the turn, but the first model call can.
      if (halts) saveFeedback(handler, payload, { texts: [], halts });
      else if (shown !== undefined)
        logNote('warning', `A hook can't block the start of a conversation: ${shown}`);
      return createInjectReply(contexts);
    case 'prompt':
      if (shown === undefined) return createInjectReply(contexts);
      return {
        injectSteps: [{ errorMessage: { userMessage: shown } }],
        terminationBehavior: 'terminate',
      };
    case 'stop': {
      if (shown === undefined || halts) return null;
      const texts = [...denials.flatMap(({ reason }) => reason ?? []), ...contexts];
      return { decision: 'continue', reason: texts.join('\n') || NO_REASON };
    }
    case 'before-tool':
      saveFeedback(handler, payload, { texts: contexts, halts });
      // With no hook to end the turn after the call, refusing the call comes closest.
      if (shown === undefined && !(halts && !handler.hasFeedbackHook))
        return createPermitReply(payload.toolCall?.args ?? {}, results);
      return { decision: 'deny', reason: shown ?? results[0]?.reason ?? NO_REASON };
    default:
      saveFeedback(handler, payload, { texts: [...reasons, ...contexts], halts });
      return null;
  }
}

/** The reply to a tool call that no script denied. */
function createPermitReply(args: JsonObject, results: readonly PartResult[]): Reply | null {
  const rewritten = structuredClone(args);
  for (const { part, rewrite } of results) {
    if (!part || !rewrite) continue;
    // The other agent would never have run the unchanged call, so it must not run here.
    if (!part.applyRewrite(rewrite, rewritten)) {
      const reason = `A hook changed this call in a way that can't be applied here. Make it again as: ${JSON.stringify(rewrite)}`;
      return { decision: 'deny', reason };
    }
  }
  const changes = Object.entries(rewritten).filter(
    ([key, value]) => !isDeepStrictEqual(value, args[key]),
  );
  const strictest =
    results.find(({ decision }) => decision === 'ask') ??
    results.find(({ decision }) => decision === 'allow');
  if (!strictest && changes.length === 0) return null;
  // A rewrite needs a decision. "allow" leaves the user's own permissions in force.
  return {
    decision: strictest?.decision ?? 'allow',
    reason: strictest?.reason ?? (strictest?.decision === 'ask' ? strictest.message : undefined),
    ...(changes.length > 0 && { overwrite: Object.fromEntries(changes) }),
  };
}
