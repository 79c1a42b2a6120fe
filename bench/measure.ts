/** One line of the report: a figure that was measured, and the most that it may be. */
export interface Result {
  name: string;
  /** The raw figures behind `value`, such as "3.1 ms against 2.4 ms". */
  detail: string;
  value: number;
  unit: 'x' | 'MB' | 's' | 'folders' | 'calls';
  target: number;
}

/** What each `NAME.bench.ts` exports as `run`. `folder` is an empty scratch folder. */
export type Benchmark = (folder: string) => Promise<Result[]>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** The median milliseconds of each job. They take turns, so that a busy machine slows all alike. */
export async function interleave<Name extends string>(
  rounds: number,
  jobs: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const timed = Object.entries<() => unknown>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { job, times } of round % 2 ? timed.toReversed() : timed) {
      const start = performance.now();
      await job();
      times.push(performance.now() - start);
    }
  }
  const medians = timed.map(({ name, times }) => [name, median(times)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export function ratio(name: string, ms: number, baselineMs: number, target: number): Result {
  const detail = `${Number(ms.toPrecision(3))} ms against ${Number(baselineMs.toPrecision(3))} ms`;
  return { name, detail, value: ms / baselineMs, unit: 'x', target };
}
