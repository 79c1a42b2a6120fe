// Works out which recorded event is which event of the transcript. A recording can begin late or
// have gaps, and the transcript has everything, but less exactly.
import type { HookEvent } from '../../../../model/trace';
import { findEventFact } from '../../facts/events';
import { summarizePayload } from '../../payloads';

/** What identifies an event in both sources. */
export interface EventKey {
  /** The event's name and, for a tool call, what it does. */
  signature: string;
  /** Its place in the conversation; null for an event that doesn't say, such as Stop. */
  step: number | null;
}

/** Short enough to be whole in a call that the compact transcript truncated. */
const COMPARED_LENGTH = 300;
/** A rebuilt step index is an estimate. */
const MAX_STEP_ERROR = 8;

export function getEventKey({ name, payload }: HookEvent): EventKey {
  const { tool, detail } = summarizePayload(payload);
  // A hook may have rewritten the arguments of a call that has run.
  const isPending = findEventFact(name)?.toolPhase === 'before';
  const step = name === 'SessionStart' ? 0 : (payload.stepIdx ?? payload.initialNumSteps);
  return {
    signature: JSON.stringify([name, tool, isPending && detail.slice(0, COMPARED_LENGTH)]),
    step: typeof step === 'number' ? step : null,
  };
}

/** Each event's step, or else that of the event before it, or of the first that has one. */
export function getSteps(keys: readonly EventKey[], fallback: number): number[] {
  let last = keys.find(({ step }) => step !== null)?.step ?? fallback;
  return keys.map(({ step }) => (last = step ?? last));
}

/** For the position of each recorded event that the transcript has too, its position there. */
export function pairEvents(
  recorded: readonly EventKey[],
  rebuilt: readonly EventKey[],
): Map<number, number> {
  const rebuiltSteps = getSteps(rebuilt, 0);
  const recordedSteps = getSteps(recorded, rebuiltSteps.at(-1) ?? 0);
  const unpaired = new Map<string, number[]>();
  rebuilt.forEach(({ signature }, at) => {
    const key = `${rebuiltSteps[at]} ${signature}`;
    if (!unpaired.get(key)?.push(at)) unpaired.set(key, [at]);
  });
  const pairs = new Map<number, number>();
  // The closest pairs are made first, since an agent often repeats a call.
  for (let error = 0; error <= MAX_STEP_ERROR; error++) {
    recorded.forEach(({ signature }, at) => {
      if (pairs.has(at)) return;
      const take = (offset: number): number | undefined =>
        unpaired.get(`${(recordedSteps[at] ?? 0) + offset} ${signature}`)?.shift();
      const match = take(-error) ?? take(error);
      if (match !== undefined) pairs.set(at, match);
    });
  }
  return pairs;
}
