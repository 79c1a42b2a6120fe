// Says how two traces of one event differ.
import { isDeepStrictEqual } from 'node:util';
import type { Outcome, Step, Trace } from '../../model/trace';
import { findDecidingStep } from '../save';
import type { Direction, Sides } from './model';

/** How much each outcome holds the agent back, among those of its event. */
const STRICTNESS: Record<Outcome, number> = {
  auto_approve: 0,
  pass: 1,
  stop: 1,
  ask: 2,
  force_ask: 3,
  deny_unless_prior_grant: 4,
  deny: 5,
  blocked: 5,
  continue: 5,
  force_continue: 5,
  terminate: 5,
};

/** Positive if the second outcome is stricter. */
export function measureGain(before: Outcome | null, after: Outcome | null): number {
  return STRICTNESS[after ?? 'pass'] - STRICTNESS[before ?? 'pass'];
}

export function getDirection(before: Outcome | null, after: Outcome | null): Direction {
  const gain = measureGain(before, after);
  return gain < 0 ? 'weaker' : gain > 0 ? 'stricter' : 'other';
}

/** Null if the agent would do the same. The wording of a refusal doesn't count. */
export function findDifference(a: Trace, b: Trace): 'verdict' | 'rewrite' | 'message' | null {
  if (a.outcome !== b.outcome) return 'verdict';
  const isRefused = a.outcome === 'deny' || a.outcome === 'blocked';
  if (!isRefused && !isDeepStrictEqual(a.args, b.args)) return 'rewrite';
  return isDeepStrictEqual(a.injected, b.injected) ? null : 'message';
}

export function hasFailed({ status }: Step): boolean {
  return status !== 'ok' && status !== 'skipped';
}

export function getStepsOf({ steps }: Trace, hook: string): Step[] {
  return steps.filter((step) => step.hook === hook && step.status !== 'skipped');
}

/** The hook that makes two traces differ. */
export function findCause({ before, after }: Sides<Trace>): string | null {
  if (before.outcome !== after.outcome) {
    const isWeaker = getDirection(before.outcome, after.outcome) === 'weaker';
    const [first, second] = isWeaker ? [before, after] : [after, before];
    const deciding = findDecidingStep(first) ?? findDecidingStep(second);
    if (deciding) return deciding.hook;
  }
  const getReplies = (trace: Trace, hook: string): unknown =>
    getStepsOf(trace, hook).map(({ status, stdout, outcome }) => [status, stdout, outcome]);
  const differing = [...after.steps, ...before.steps].find(
    ({ hook }) => !isDeepStrictEqual(getReplies(before, hook), getReplies(after, hook)),
  );
  return differing?.hook ?? null;
}
