import { OUTCOMES, type Outcome } from '../model/trace';

/** Counts the outcomes of a run of replays. */
export class OutcomeCounter {
  private readonly counts = new Map<Outcome | null, number>();
  total = 0;

  /** A dry run's outcome is null. */
  add(outcome: Outcome | null): void {
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
    this.total++;
  }

  get isDryRun(): boolean {
    return this.counts.has(null);
  }

  /** The outcomes that occurred, in the order of `OUTCOMES`. */
  getCounts(): Partial<Record<Outcome, number>> {
    const seen = OUTCOMES.filter((outcome) => this.counts.has(outcome));
    return Object.fromEntries(seen.map((outcome) => [outcome, this.counts.get(outcome)]));
  }
}
