import type { Note, Outcome } from '../../../model/trace';
import type { JsonObject } from '../../../text/json';

/** What one handler's reply, or its failure, does to the event. */
export interface HandlerResult {
  /** Null when the handler decides nothing. */
  outcome: Outcome | null;
  reason: string | null;
  overwrite: JsonObject | null;
  injected: JsonObject[];
  /** How Antigravity understands the reply, as a sentence. */
  interpretation: string;
  /** What the model is sent, in Antigravity's exact words. */
  modelMessages: string[];
  notes: Note[];
}

/** A result within a chain of handlers. */
export interface ChainResult extends HandlerResult {
  hook: string;
  hasFailed: boolean;
}

export function createResult(
  interpretation: string,
  fields: Partial<HandlerResult> = {},
): HandlerResult {
  return {
    outcome: null,
    reason: null,
    overwrite: null,
    injected: [],
    interpretation,
    modelMessages: [],
    notes: [],
    ...fields,
  };
}

/** Whether an outcome keeps the event's remaining handlers from running. */
export function endsChain(outcome: Outcome | null): boolean {
  return outcome === 'blocked' || outcome === 'deny' || outcome === 'continue';
}
