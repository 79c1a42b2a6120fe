import type { Note, Outcome } from '../../../model/trace';
import type { JsonObject } from '../../../text/json';

/** What one handler's answer, or its failure, does to the event. */
export interface Effect {
  /** Null when it has no opinion. */
  outcome: Outcome | null;
  reason: string | null;
  overwrite: JsonObject | null;
  injected: JsonObject[];
  /** How the host reads it. */
  reading: string;
  told: string[];
  notes: Note[];
}

export function effect(reading: string, more: Partial<Effect> = {}): Effect {
  return {
    outcome: null,
    reason: null,
    overwrite: null,
    injected: [],
    reading,
    told: [],
    notes: [],
    ...more,
  };
}
