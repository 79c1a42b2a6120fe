// Sends the same events through the hooks of a revision and of the working tree, and lists what differs.
import { availableParallelism } from 'node:os';
import type { Context } from '../../model/context';
import type { Unchecked } from '../../model/unchecked';
import { Copies } from './copies';
import { findEventChanges } from './event-changes';
import { excludeIncomplete, findCopyGaps, findGaps } from './gaps';
import { isAheadOfHead, openRepository, requireCommit } from './git';
import { findHookChanges, matchHooks } from './hook-changes';
import { DIRECTIONS, type Change, type DiffOptions, type HookDiff } from './model';
import { loadPairs, loadSupports } from './pairs';
import { measureGain } from './results';
import { findRuleChanges } from './rule-changes';
import { TrialRun } from './run-trials';
import { Sender } from './sender';
import { findSettingsChanges } from './settings-changes';
import { createTrials, isUnchanged, type Trial } from './trials';

export async function diffHooks(context: Context, options: DiffOptions = {}): Promise<HookDiff> {
  const { revision = 'HEAD', signal } = options;
  const git = await openRepository(context, signal);
  const commit = await requireCommit(git, revision);
  options.onStart?.();
  options.onProgress?.({ stage: 'copying', done: 0, total: 0 });
  const copies = new Copies(git, context.home);
  const sender = new Sender(copies, signal);
  try {
    await copies.fill(commit);
    const label = options.label ?? (revision === commit ? commit.slice(0, 7) : revision);
    const result = await compareCopies(context, copies, sender, label, options);
    return {
      revision: label,
      commit,
      isAhead: await isAheadOfHead(git, commit),
      context,
      ...result,
    };
  } finally {
    await sender.close();
    copies.close();
  }
}

async function compareCopies(
  context: Context,
  copies: Copies,
  sender: Sender,
  revision: string,
  options: DiffOptions,
): Promise<Omit<HookDiff, 'revision' | 'commit' | 'isAhead' | 'context'>> {
  const { pastCalls = [], includesGlobal = false, jobs = availableParallelism() } = options;
  const supports = await loadSupports();
  const { pairs, unchecked } = await loadPairs(context, { copies, supports, includesGlobal });
  const trials: Trial[] = [];
  for (const pair of pairs) {
    excludeIncomplete(pair, copies, revision);
    const created = await createTrials(pair, { copies, supports, pastCalls });
    trials.push(...created.trials);
    unchecked.push(...created.unchecked);
  }
  const skipped = new Set(trials.filter((trial) => isUnchanged(trial, copies)));
  const sent = trials.filter((trial) => !skipped.has(trial));
  const onProgress = options.onProgress ?? (() => undefined);
  unchecked.push(
    ...(await new TrialRun(sent, { copies, sender, revision, jobs, onProgress }).run()),
  );

  const changes: Change[] = [];
  const renames = new Map<string, string>();
  for (const pair of pairs) {
    const isOwn = (trial: Trial): boolean => trial.pair === pair;
    const ownSent = sent.filter(isOwn);
    const hooks = matchHooks(pair, copies);
    for (const { before, after } of hooks) {
      if (before && after && before.name !== after.name) renames.set(before.name, after.name);
    }
    const rules = findRuleChanges(pair, hooks, ownSent, copies, supports);
    const own = [
      ...findHookChanges(pair, hooks, ownSent, copies),
      ...(await findEventChanges(ownSent, copies, supports)),
      ...rules.changes,
    ];
    changes.push(...own);
    unchecked.push(...rules.unchecked);
    const result = {
      sent: ownSent,
      skipped: [...skipped].filter(isOwn),
      changes: own,
      unchecked,
    };
    unchecked.push(...findGaps(pair, result, copies));
  }
  const settings = findSettingsChanges(context, copies, renames);
  changes.push(...settings.changes);
  unchecked.push(...settings.unchecked, ...findCopyGaps(pairs, copies, revision));
  return {
    compared: skipped.size + sent.filter(({ traces }) => traces).length,
    skipped: skipped.size,
    changes: sortChanges(changes),
    unchecked: sortUnchecked(unchecked),
  };
}

/** In each direction: whole hooks and settings, then the calls that the user really makes, then the largest steps. */
function sortChanges(changes: readonly Change[]): Change[] {
  const measure = ({ kind, before, after }: Change): number =>
    kind === 'verdict' ? Math.abs(measureGain(before, after)) : 0;
  const isWhole = ({ kind }: Change): number => Number(kind === 'hook' || kind === 'setting');
  return changes.toSorted(
    (a, b) =>
      DIRECTIONS.indexOf(a.direction) - DIRECTIONS.indexOf(b.direction) ||
      isWhole(b) - isWhole(a) ||
      b.conversations - a.conversations ||
      measure(b) - measure(a),
  );
}

function sortUnchecked(all: readonly Unchecked[]): Unchecked[] {
  const unique = new Map(all.map((item) => [`${item.path}\n${item.reason}`, item]));
  return [...unique.values()].sort(
    (a, b) => Number(b.level === 'warning') - Number(a.level === 'warning'),
  );
}
