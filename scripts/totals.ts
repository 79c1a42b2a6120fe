export interface Totals {
  passed: number;
  failed: number;
  skipped: number;
  /** Those of the passed tests that failed their first try. */
  flaky?: number;
}

export interface VitestReport {
  testResults: { status: string; assertionResults: { status: string }[] }[];
}

/** A file that fails outside its tests counts once, and so does a crash outside any file. */
export function countVitestResults(
  { testResults: files }: VitestReport,
  succeeded: boolean,
): Totals {
  const isFailed = ({ status }: { status: string }): boolean => status === 'failed';
  const tests = files.flatMap((file) => file.assertionResults);
  const passed = tests.filter(({ status }) => status === 'passed').length;
  const failed = tests.filter(isFailed).length;
  const broken = files.filter((file) => isFailed(file) && !file.assertionResults.some(isFailed));
  return {
    passed,
    failed: Math.max(failed + broken.length, succeeded ? 0 : 1),
    skipped: tests.length - passed - failed,
  };
}

export interface PlaywrightReport {
  stats: { expected: number; unexpected: number; flaky: number; skipped: number };
}

export function countPlaywrightResults({ stats }: PlaywrightReport, succeeded: boolean): Totals {
  const { expected, unexpected, flaky, skipped } = stats;
  return {
    passed: expected + flaky,
    failed: Math.max(unexpected, succeeded ? 0 : 1),
    skipped,
    flaky,
  };
}

/** Where `HOOKBENCH_REQUIRE_ALL=1` is set, as in CI, a skipped test counts as failed. */
export function sumTotals(parts: Totals[], env = process.env): Totals {
  const sum = (key: keyof Totals): number =>
    parts.reduce((total, part) => total + (part[key] ?? 0), 0);
  const [passed, failed, skipped, flaky] = [
    sum('passed'),
    sum('failed'),
    sum('skipped'),
    sum('flaky'),
  ];
  return env.HOOKBENCH_REQUIRE_ALL === '1'
    ? { passed, failed: failed + skipped, skipped: 0, flaky }
    : { passed, failed, skipped, flaky };
}

export function formatTotals({ passed, failed, skipped }: Totals): string {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

type Job = () => Totals | Promise<Totals>;

/** A job that crashes counts as one failure. */
async function runJob(job: Job): Promise<Totals> {
  try {
    return await job();
  } catch (error) {
    console.error(error);
    return { passed: 0, failed: 1, skipped: 0 };
  }
}

/** Runs the stages in order, even after a failure, and a stage's jobs at once. Prints the totals last. */
export async function runStages(stages: Job[][]): Promise<never> {
  const parts: Totals[] = [];
  for (const jobs of stages) parts.push(...(await Promise.all(jobs.map(runJob))));
  const totals = sumTotals(parts);
  if (totals.flaky)
    console.log(`\n!!! FLAKY: ${totals.flaky} passed only on a retry. See the list above.`);
  await new Promise((flushed) => process.stdout.write(`\n${formatTotals(totals)}\n`, flushed));
  process.exit(totals.failed > 0 ? 1 : 0);
}
