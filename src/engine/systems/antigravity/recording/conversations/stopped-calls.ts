import type { HookEvent, Outcome } from '../../../../model/trace';
import { findEventFact } from '../../facts/events';
import { SYSTEM_ID } from '../../model';
import { summarizePayload } from '../../payloads';

export function stopsCall(outcome: Outcome | null): boolean {
  return outcome === 'deny' || outcome === 'blocked' || outcome === 'deny_unless_prior_grant';
}

/** The calls that a series of replays has stopped. Antigravity fires no PostToolUse for those. */
export class StoppedCalls {
  private readonly keys = new Set<string>();

  add(event: HookEvent, outcome: Outcome | null): void {
    if (getToolPhase(event) !== 'before') return;
    if (stopsCall(outcome)) this.keys.add(getKey(event));
    else if (this.keys.size > 0) this.keys.delete(getKey(event));
  }

  /** Whether the event reports the result of a call that was stopped. */
  prevents(event: HookEvent): boolean {
    return getToolPhase(event) === 'after' && this.keys.delete(getKey(event));
  }
}

function getToolPhase({ system, name }: HookEvent): string | undefined {
  return system === SYSTEM_ID ? findEventFact(name)?.toolPhase : undefined;
}

/** A hook may have rewritten the arguments, so they identify only a call that has no index. */
function getKey({ payload }: HookEvent): string {
  const { tool, detail } = summarizePayload(payload);
  return JSON.stringify([payload.conversationId, tool, payload.stepIdx ?? detail]);
}
