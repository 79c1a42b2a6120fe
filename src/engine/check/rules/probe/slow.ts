import type { ProbeRule, ProbeRun } from '../../../model/probe';
import { findNote } from '../../../model/trace';
import { formatDuration } from '../../../text/format';

/** A tool event fires many times in a turn, so its limit is lower. */
const LIMIT_MS = { toolEvent: 1000, otherEvent: 2000 };
/** A shorter delay may come from a cold cache or a busy machine, so it is measured twice. */
const CERTAINLY_SLOW_MS = 5000;
/** An author who sets a longer timeout expects to wait, as for a test suite. */
const LONG_TIMEOUT_MS = 30_000;

export const slow: ProbeRule = {
  name: 'slow',
  doc: 'Warning. It takes 1 s on a tool event, or 2 s on another. This is only a hint if its timeout is above 30 s.',
  async check(handler) {
    const [slowest] = handler.runs
      .filter(({ variant }) => variant === null)
      .sort((a, b) => getDuration(b) - getDuration(a));
    const limit = slowest?.tool ? LIMIT_MS.toolEvent : LIMIT_MS.otherEvent;
    if (!slowest || getDuration(slowest) < limit) return null;
    const again =
      getDuration(slowest) < CERTAINLY_SLOW_MS
        ? await handler.resend(slowest, slowest.trace.payload)
        : slowest;
    const duration = Math.min(getDuration(slowest), getDuration(again));
    if (duration < limit) return null;
    const event = [slowest.trace.event, slowest.tool?.name].filter(Boolean).join(' for ');
    return {
      level: (handler.ref.handler.timeoutMs ?? 0) > LONG_TIMEOUT_MS ? 'info' : 'warning',
      text: `The agent waits ${formatDuration(duration)} for this hook on each ${event}. Do less in it, or move the work to the background with its output redirected.`,
    };
  },
};

/** Zero for a run that failed or was held up by a child process, which is reported separately. */
function getDuration({ step }: ProbeRun): number {
  if (step?.status !== 'ok' || findNote(step.notes, 'output-held-open')) return 0;
  return step.durationMs ?? 0;
}
