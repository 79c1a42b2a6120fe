import type { ProbeRule, ProbeRun } from '../../../model/probe';

/**
 * The counts of earlier tries to send. 1 to 10 suit a hook that keeps its own counter in a file, and
 * 100 suits a hook that reads the count from the payload.
 */
const TRIES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100];
/** After this long, only the last of the tries is still sent. */
const TIME_LIMIT_MS = 30_000;

export function keepsAgentWorking({ trace }: ProbeRun): boolean {
  return trace.outcome === 'continue' || trace.outcome === 'force_continue';
}

export const alwaysContinues: ProbeRule = {
  name: 'always-continues',
  doc: 'Warning. It keeps the agent working eleven times in a row, and again when the payload reports 100 earlier tries.',
  async check(handler) {
    const first = handler.runs.find(keepsAgentWorking);
    if (!first) return null;
    const deadline = performance.now() + TIME_LIMIT_MS;
    let count = 1;
    for (const times of TRIES) {
      if (performance.now() > deadline && times !== TRIES.at(-1)) continue;
      const later = await handler.repeat(first, times);
      if (!later || !keepsAgentWorking(later)) return null;
      count++;
    }
    return {
      level: 'warning',
      text: `This hook never lets the turn end. It replied "${first.trace.outcome}" ${count} times in a row, even when the payload reported ${TRIES.at(-1)} earlier tries. Read that count, and let the agent stop after a few tries.`,
    };
  },
};
