// Sends the trials, and then rules out the differences that the change itself doesn't cause.
import { basename, join, parse } from 'node:path';
import type { Step, Trace } from '../../model/trace';
import type { Unchecked } from '../../model/unchecked';
import { getSystem } from '../../systems/registry';
import { InputError } from '../../text/errors';
import { escapeRegExp, formatCount, quote } from '../../text/format';
import { formatPath, tryStat } from '../../text/paths';
import type { Copies } from './copies';
import { SIDES, type DiffProgress, type Side, type Sides } from './model';
import { toHookKey, type Pair } from './pairs';
import { findCause, findDifference, getStepsOf, hasFailed } from './results';
import type { Send, Sender } from './sender';
import { isPredictable, reachesHooks, type Trial } from './trials';

/** Each further event would cost the whole timeout again. */
const MAX_TIMEOUTS = 3;
/** The repeats to share among the differences. A few get many each, since chance may explain a few. */
const REPEAT_BUDGET = 30;
const MAX_REPEATS = 10;
/** A hook that takes longer may be a test suite. */
const MAX_QUICK_MS = 2000;

/** How Node, Python and the shells say that a file or a module is missing. */
const NOT_FOUND =
  /^.*(cannot find|no module named|cannot import|no such file|ENOENT|not found|can't open|cannot open).*$/gim;

export interface RunOptions {
  copies: Copies;
  sender: Sender;
  revision: string;
  jobs: number;
  onProgress: (progress: DiffProgress) => void;
}

/** Fills each trial's `traces`, and leaves them null where the sides could not be compared. */
export class TrialRun {
  private readonly timeouts = new Map<string, Set<Trial>>();
  private readonly varying = new Map<Trial, string | null>();
  private readonly untracked = new Map<Trial, string | null>();
  private readonly unstarted = new Map<string, Unchecked>();
  private readonly finished = new Set<Trial>();

  constructor(
    private readonly trials: readonly Trial[],
    private readonly options: RunOptions,
  ) {}

  async run(): Promise<Unchecked[]> {
    const { copies, jobs } = this.options;
    const calls = this.trials.filter(({ isCall }) => isCall);
    const others = this.trials.filter(({ isCall }) => !isCall);
    // The hook that ends a chain hides those after it, so leaving it out sends its events again.
    for (let due = calls; due.length > 0; due = calls.filter(ranExcludedHook))
      await this.sendAll(due, jobs);
    await this.confirm(calls, jobs);

    // These can't be sent again to see what they need, so they get what git ignores from the start.
    const { ignored, untracked } = copies.files;
    if (others.length > 0) await copies.lend(ignored);
    await this.sendAll(others, 1);
    for (const trial of others.filter(ranExcludedHook)) dropIfExcluded(trial);
    await this.confirm(others, 1);

    const differing = this.trials.filter(mayBeRepeated);
    if (differing.length > 0 && ignored.length + untracked.length > 0) {
      await copies.lend([...ignored, ...untracked]);
      await this.findUntrackedCauses(differing);
    }
    return [
      ...this.unstarted.values(),
      ...describeDropped(this.varying, copies, (hook, events) => {
        return `${hook} answers differently from run to run, so ${events} could not be compared.`;
      }),
      ...describeDropped(this.untracked, copies, (hook, events) => {
        return `${hook} depends on a file that git doesn't track, so ${events} could not be compared. If the file is part of this change, "git add" it.`;
      }),
    ];
  }

  private sendAll(trials: readonly Trial[], jobs: number): Promise<void> {
    const { sender, onProgress } = this.options;
    return sender.forEach(trials, jobs, async (trial, send) => {
      onProgress({ stage: 'comparing', done: this.finished.size, total: this.trials.length });
      trial.traces = null;
      const { pair, event } = trial;
      if (reachesHooks(pair, event) && !this.unstarted.has(event.system)) {
        const traces = await this.sendBoth(trial, send);
        if (traces) this.excludeUnusable(trial, traces);
        trial.traces = traces;
      }
      this.finished.add(trial);
    });
  }

  /** If one system's hooks can't start, as without Python, the others are still compared. */
  private async sendBoth({ pair, event }: Trial, send: Send): Promise<Sides<Trace> | null> {
    try {
      return { before: await send('before'), after: await send('after') };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { copies } = this.options;
      const { system } = event;
      const file = SIDES.flatMap((side) => pair.sets[side].files).find(
        (it) => it.system === system,
      );
      const reason = `${getSystem(system).title} hooks could not be started. ${copies.toRealPath(error.message)}`;
      const path = copies.toRealPath(file?.path ?? copies.root);
      this.unstarted.set(system, { path, system, level: 'warning', reason });
      return null;
    }
  }

  private excludeUnusable(trial: Trial, traces: Sides<Trace>): void {
    const { pair, event } = trial;
    const { revision } = this.options;
    const exclude = (step: Step, problem: string): void => {
      const key = toHookKey({ system: event.system, name: step.hook });
      const reason = `${quote(step.hook)} ${problem}`;
      if (!pair.excluded.has(key))
        pair.excluded.set(key, { path: step.file, level: 'warning', reason });
    };
    for (const step of traces.before.steps.filter(hasFailed)) {
      const missing = this.findMissingFile(step, getStepsOf(traces.after, step.hook));
      if (missing === null) continue;
      exclude(step, `can't run at ${revision}, which lacks ${formatPath(missing, pair.context)}.`);
    }
    for (const side of trial.isCall ? SIDES : []) {
      for (const step of traces[side].steps.filter(({ status }) => status === 'timeout')) {
        const key = `${side} ${step.file} ${step.hook}`;
        const seen = (this.timeouts.get(key) ?? new Set()).add(trial);
        this.timeouts.set(key, seen);
        if (seen.size < MAX_TIMEOUTS) continue;
        const where = describeSide(side, revision);
        exclude(step, `timed out on ${seen.size} calls ${where}, so it was sent no more.`);
      }
    }
  }

  /** The file of the working tree that a step failed to find at the revision. */
  private findMissingFile(step: Step, later: readonly Step[]): string | null {
    const getErrors = ({ stderr, stdout, notes }: Step): string[] =>
      [stderr, stdout, ...notes.map(({ text }) => text)].join('\n').match(NOT_FOUND) ?? [];
    const remaining = later.filter(hasFailed).flatMap(getErrors);
    const errors = getErrors(step).filter((line) => !remaining.includes(line));
    if (errors.length === 0) return null;
    const { root, folders, files, changed } = this.options.copies;
    const text = errors.join('\n').replaceAll(root, '');
    const absent = [...files.ignored, ...changed].filter(
      (it) => !tryStat(join(folders.before, it)),
    );
    const mentions = (word: string): boolean =>
      new RegExp(String.raw`['"\\/ .]${escapeRegExp(word)}(?![\w-])`).test(text);
    const name =
      absent.find((it) => mentions(basename(it))) ??
      absent.find((it) => /module|import/i.test(text) && mentions(parse(it).name));
    return name === undefined ? null : join(root, name);
  }

  /** Sends each difference again, since a hook's answer may depend on chance, time or earlier calls. */
  private async confirm(trials: readonly Trial[], jobs: number): Promise<void> {
    const { sender, onProgress } = this.options;
    for (let round = 0; round < MAX_REPEATS; round++) {
      const due = trials.filter(mayBeRepeated).filter((it) => round === 0 || !hasTimedOut(it));
      const hasVaried = new Set(this.varying.values());
      const chosen = due.filter(
        ({ traces, isCall }) =>
          round === 0 ||
          hasVaried.has(traces && findCause(traces)) ||
          (isCall && (round + 1) * due.length <= REPEAT_BUDGET),
      );
      let done = 0;
      await sender.forEach(chosen, jobs, async (trial, send) => {
        onProgress({ stage: 'confirming', done: done++, total: chosen.length });
        for (const side of SIDES) {
          if (trial.traces) await this.dropIfDifferent(trial, side, send, this.varying);
        }
      });
    }
  }

  /** With the untracked files in place, the revision must still give the result that it gave. */
  private findUntrackedCauses(trials: readonly Trial[]): Promise<void> {
    const { sender, jobs, onProgress } = this.options;
    let done = 0;
    return sender.forEach(trials, jobs, (trial, send) => {
      onProgress({ stage: 'confirming', done: done++, total: trials.length });
      return this.dropIfDifferent(trial, 'before', send, this.untracked);
    });
  }

  private async dropIfDifferent(
    trial: Trial,
    side: Side,
    send: Send,
    dropped: Map<Trial, string | null>,
  ): Promise<void> {
    const [first, again] = [trial.traces?.[side], await send(side)];
    if (!first || findDifference(first, again) === null) return;
    dropped.set(trial, findCause({ before: first, after: again }));
    trial.traces = null;
  }
}

function describeSide(side: Side, revision: string): string {
  return side === 'before' ? `at ${revision}` : 'in the working tree';
}

/** An event such as Stop is sent once. Only a quick hook's message is checked, as it may hold the time. */
function mayBeRepeated(trial: Trial): boolean {
  const { traces, isCall } = trial;
  const difference = traces && findDifference(traces.before, traces.after);
  if (!traces || !difference) return false;
  const steps = [...traces.before.steps, ...traces.after.steps];
  if (isPredictable(trial) && !steps.some(hasFailed)) return false;
  const isQuick = steps.every(({ durationMs }) => (durationMs ?? 0) < MAX_QUICK_MS);
  return isCall || (difference === 'message' && isQuick);
}

function hasTimedOut({ traces }: Trial): boolean {
  return SIDES.some((side) => traces?.[side].steps.some(({ status }) => status === 'timeout'));
}

function isExcluded(pair: Pair, system: string, name: string): boolean {
  return pair.excluded.has(toHookKey({ system, name }));
}

function ranExcludedHook({ pair, event, traces }: Trial): boolean {
  return SIDES.flatMap((side) => traces?.[side].steps ?? []).some(
    ({ hook, status }) => status !== 'skipped' && isExcluded(pair, event.system, hook),
  );
}

/** A difference that another hook causes still counts. */
function dropIfExcluded(trial: Trial): void {
  const { pair, event, traces } = trial;
  const cause = traces && findDifference(traces.before, traces.after) && findCause(traces);
  if (!cause || isExcluded(pair, event.system, cause)) trial.traces = null;
}

function describeDropped(
  dropped: ReadonlyMap<Trial, string | null>,
  copies: Copies,
  explain: (hook: string, events: string) => string,
): Unchecked[] {
  return [...new Set(dropped.values())].map((name) => {
    const trials = [...dropped.keys()].filter((trial) => dropped.get(trial) === name);
    const handlers = SIDES.toReversed().flatMap(
      (it) => trials[0]?.pair.getActiveHandlers(it) ?? [],
    );
    const path = handlers.find(({ hook }) => hook.name === name)?.file.path ?? copies.root;
    const reason = explain(
      name === null ? 'A hook' : quote(name),
      formatCount(trials.length, 'event'),
    );
    return { path: copies.toRealPath(path), level: 'warning', reason };
  });
}
