import type { Outcome } from '../../model/trace';
import { formatDuration } from '../../text/format';
import { risk, type Symptom } from './symptom';
import type { Bench, Trial } from './trials';

// What no single reply shows: the habits of a handler over several runs.

const HOLDING: readonly (Outcome | null)[] = ['continue', 'force_continue'];
const ASKING: readonly (Outcome | null)[] = ['ask', 'force_ask'];
/** Tries in a row, for a gate that counts in a file; then a leap, for one that reads the count. */
const TRIES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100];
const PATIENCE_MS = 30_000;
/** A tool event comes many times in a turn, so less delay is bearable there. */
const SLOW_MS = { tool: 1000, other: 2000, beyondDoubt: 5000 };
/** An author who allows more than this expects to wait, as for a test suite. */
const LONG_TIMEOUT_MS = 30_000;

export async function neverGivesWay(
  trials: readonly Trial[],
  bench: Bench,
): Promise<Symptom | null> {
  const first = trials.find(({ trace }) => HOLDING.includes(trace.outcome));
  if (!first) return null;
  const deadline = performance.now() + PATIENCE_MS;
  let held = 1;
  for (const times of TRIES) {
    if (performance.now() > deadline && times !== TRIES.at(-1)) continue;
    const later = await bench.repeat(first, times);
    if (!later || !HOLDING.includes(later.trace.outcome)) return null;
    held++;
  }
  return risk(
    'always-continues',
    `This hook never lets the turn end: it answered "${first.trace.outcome}" ${held} times in a row, also when told of ${TRIES.at(-1)} earlier tries. Read the count in the payload, and give way after a few.`,
  );
}

export async function repeatsItself(
  [first]: readonly Trial[],
  bench: Bench,
): Promise<Symptom | null> {
  if (!first?.trace.injected.length || HOLDING.includes(first.trace.outcome)) return null;
  const { trace } = (await bench.repeat(first, 1)) ?? {};
  const remark = trace?.notes.find(({ code }) => code === 'every-model-call');
  if (!remark || JSON.stringify(trace?.injected) !== JSON.stringify(first.trace.injected))
    return null;
  return risk(remark.code, `This hook injects the same text each time. ${remark.text}`, 'hint');
}

/** To ask with a reason, about chosen tools, is a guard's job. */
export function alwaysAsks(trials: readonly Trial[], { declared }: Bench): Symptom | null {
  const [first] = trials;
  if (!first || !trials.every(({ trace }) => ASKING.includes(trace.outcome))) return null;
  const isForAllTools = ['', '*', '.*'].includes(declared.handler.matcher ?? '');
  if (first.trace.reason && !isForAllTools) return null;
  const remark = first.step?.notes.find(({ code }) => code === 'asks')?.text ?? '';
  return risk(
    'always-asks',
    `This hook answered "${first.trace.outcome}" to every sample. ${remark}`.trim(),
  );
}

export async function isSlow(trials: readonly Trial[], bench: Bench): Promise<Symptom | null> {
  const [slowest] = trials.filter((trial) => !trial.isDecoy).sort((a, b) => timeOf(b) - timeOf(a));
  const limit = slowest?.tool ? SLOW_MS.tool : SLOW_MS.other;
  if (!slowest || timeOf(slowest) < limit) return null;
  // One slow run may be a cold cache or a busy machine.
  const [again = slowest] =
    timeOf(slowest) < SLOW_MS.beyondDoubt ? await bench.try(slowest.tool) : [];
  const time = Math.min(timeOf(slowest), timeOf(again));
  if (time < limit) return null;
  const occasion = [slowest.trace.event, slowest.tool?.name].filter(Boolean).join(' for ');
  return risk(
    'slow',
    `The agent waits ${formatDuration(time)} for this hook at each ${occasion}. Do less in it, or move the work to the background with its output redirected.`,
    (bench.declared.handler.timeoutMs ?? 0) > LONG_TIMEOUT_MS ? 'hint' : 'warning',
  );
}

/** A run that timed out, or that a child held up, has a finding of its own. */
function timeOf({ step }: Trial): number {
  const isReported =
    step?.status !== 'ok' || step.notes.some(({ code }) => code === 'output-held-open');
  return isReported ? 0 : (step.durationMs ?? 0);
}
