// `hookbench replay --expect`: compares each replay's outcome with those that are expected.
import {
  didYouMean,
  formatCount,
  formatList,
  InputError,
  OUTCOMES,
  quote,
  type Outcome,
  type Trace,
} from '../../engine/index';
import { EXIT, finishEvenIfUnread, printError } from '../output';

export class ExpectedOutcomes {
  private readonly outcomes: Outcome[];
  private total = 0;
  private unexpected = 0;

  constructor(list: string) {
    this.outcomes = list.split(',').map((name) => parseOutcome(name.trim()));
    finishEvenIfUnread();
  }

  includes({ outcome }: Trace): boolean {
    return outcome !== null && this.outcomes.includes(outcome);
  }

  add(trace: Trace): void {
    this.total++;
    if (!this.includes(trace)) this.unexpected++;
  }

  /** Sets the exit status. Replaying nothing proves nothing, so that fails too. */
  finish(): void {
    if (this.total > 0 && this.unexpected === 0) return;
    const actual =
      this.total === 0
        ? 'nothing was replayed'
        : `${this.unexpected} of ${formatCount(this.total, 'replay')} had another outcome`;
    printError(`Expected ${formatList(this.outcomes, 'or')}, but ${actual}.`);
    process.exitCode = EXIT.found;
  }
}

function parseOutcome(name: string): Outcome {
  const outcome = OUTCOMES.find((known) => known === name.toLowerCase());
  if (outcome) return outcome;
  const help = didYouMean(name, OUTCOMES) || ` The outcomes are ${formatList(OUTCOMES, 'and')}.`;
  throw new InputError(`There is no outcome ${quote(name)}.${help}`);
}
