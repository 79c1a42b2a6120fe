// Names what a comparison doesn't cover, so that "no changes" is true.
import { basename, dirname, join, parse } from 'node:path';
import { getUnchecked } from '../../check/coverage';
import type { HandlerRef } from '../../model/hook';
import type { Unchecked } from '../../model/unchecked';
import { formatCount, formatNames, quote } from '../../text/format';
import { formatPath, isInside, resolveRealPath, tryStat } from '../../text/paths';
import { readHandlerSource } from '../handler-source';
import { isAtOrUnder, type Copies } from './copies';
import { mapSides, SIDES, type Change, type Side } from './model';
import { toHookKey, type Pair } from './pairs';
import { getStepsOf, hasFailed } from './results';
import { isEdited, planSide, type Trial } from './trials';

const LOCK_FILE = /^(package-lock\.json|pnpm-lock\.yaml|requirements.*\.txt|.*\.lockb?)$/;

/** Leaves out each hook that the revision can't run as it was, as far as reading can tell. */
export function excludeIncomplete(pair: Pair, copies: Copies, revision: string): void {
  const show = (path: string): string => formatPath(copies.toRealPath(path), pair.context);
  const isOnlyHere = (path: string): boolean =>
    copies.isIgnored(path) && !tryStat(join(copies.folders.before, copies.toName(path) ?? ''));
  const wasNamed = (path: string, { hook }: HandlerRef): boolean => {
    const { name, dir } = parse(path);
    const word = /^(index|__init__)$/.test(name) ? basename(dir) : name;
    return pair
      .getActiveHandlers('before', toHookKey(hook))
      .some((ref) => readHandlerSource(ref, pair.sets.before.context).includes(word));
  };
  const explain = (side: Side, ref: HandlerRef): string | null => {
    if (isOnlyHere(ref.file.path))
      return `is in a file that git ignores, so ${revision} doesn't have it.`;
    const sources = pair.getSources(side, ref);
    const escaping = [ref.file.path, ...sources].find(
      (path) => !copies.isInCopy(resolveRealPath(path)) && isVersioned(path, copies),
    );
    if (escaping !== undefined) {
      const path = show(resolveRealPath(escaping));
      return `reaches ${path} by a link or a path that can't be redirected to ${revision}.`;
    }
    // Only an import that exists is found, so the revision's are looked for in the working tree too.
    const missing =
      side === 'before'
        ? sources.find((path) => copies.toName(path) !== null && !tryStat(path))
        : sources.find((path) => isOnlyHere(path) && wasNamed(path, ref));
    return missing === undefined ? null : `can't run at ${revision}, which lacks ${show(missing)}.`;
  };
  for (const side of SIDES) {
    for (const ref of pair.getActiveHandlers(side)) {
      const problem = pair.includes(ref) && explain(side, ref);
      if (!problem) continue;
      const reason = `${quote(ref.hook.name)} ${problem}`;
      const path = copies.toRealPath(ref.file.path);
      pair.excluded.set(toHookKey(ref.hook), { path, level: 'warning', reason });
    }
  }
}

function isVersioned(path: string, copies: Copies): boolean {
  const real = resolveRealPath(path);
  const name = copies.toName(real);
  return (
    name !== null &&
    !copies.isIgnored(real) &&
    !copies.files.packages.some((folder) => isAtOrUnder(name, folder))
  );
}

export interface PairResult {
  /** Those that were meant to be sent. */
  sent: readonly Trial[];
  skipped: readonly Trial[];
  changes: readonly Change[];
  /** What has been said already. */
  unchecked: readonly Unchecked[];
}

export function findGaps(pair: Pair, result: PairResult, copies: Copies): Unchecked[] {
  const unloaded = getUnchecked(pair.sets.after).map((item) => ({
    ...item,
    path: copies.toRealPath(item.path),
    reason: copies.toRealPath(item.reason),
  }));
  const handlers = SIDES.toReversed().flatMap((side) => pair.getActiveHandlers(side));
  const byKey = new Map(
    handlers
      .filter(pair.includes)
      .toReversed()
      .map((it) => [toHookKey(it.hook), it]),
  );
  const ofHooks = [...byKey.values()].toReversed().flatMap((ref) => {
    const gap = findHookGap(ref, pair, result, copies);
    return gap ? { ...gap, path: copies.toRealPath(gap.path) } : [];
  });
  const excluded = [...pair.excluded.values()].flatMap((it) => it ?? []);
  return [...excluded, ...ofHooks, ...findUncommitted(pair, copies), ...unloaded];
}

/** The files that a committed hook runs here, and that a commit would leave out. */
function findUncommitted(pair: Pair, copies: Copies): Unchecked[] {
  const { tracked, untracked } = copies.files;
  return pair
    .getActiveHandlers('after')
    .filter((ref) => pair.includes(ref) && tracked.includes(copies.toName(ref.file.path) ?? ''))
    .flatMap((ref) =>
      pair.getSources('after', ref).flatMap((path): Unchecked | [] => {
        const isIgnored = copies.isIgnored(path);
        if (!isIgnored && !untracked.includes(copies.toName(path) ?? '')) return [];
        const state = isIgnored ? 'git ignores it' : "git doesn't track it yet";
        const reason = `${quote(ref.hook.name)} needs it, but ${state}. How the hook does in a clone without it was not tried.`;
        return { path: copies.toRealPath(path), level: isIgnored ? 'warning' : 'info', reason };
      }),
    );
}

function findHookGap(
  { hook, file }: HandlerRef,
  pair: Pair,
  { sent, skipped, changes, unchecked }: PairResult,
  copies: Copies,
): Unchecked | null {
  const key = toHookKey(hook);
  const name = quote(hook.name);
  const handlers = mapSides((side) => pair.getActiveHandlers(side, key));
  const reaches = ({ event }: Trial): boolean =>
    SIDES.some((side) => planSide(pair, side, event).some((it) => toHookKey(it.hook) === key));
  const planned = sent.filter(reaches);
  const steps = mapSides((side) =>
    planned.flatMap(({ traces }) => (traces ? getStepsOf(traces[side], hook.name) : [])),
  );
  const { path } = file;
  if (SIDES.every((side) => steps[side].length > 0 && steps[side].every(hasFailed))) {
    const cause = steps.after[0]?.notes.find(({ level }) => level === 'error')?.text ?? '';
    const reason = `${name} fails on every event, on both sides. ${cause}`.trim();
    return { path, level: 'warning', reason };
  }
  // What was dropped has been named with its reason.
  if (planned.some(({ traces }) => !traces)) return null;
  const sources = SIDES.toReversed().flatMap((side) =>
    handlers[side].flatMap((ref) => pair.getSources(side, ref)),
  );
  const edited = pair.findChangedFile(key, copies);
  const hasChanged = isEdited(pair, key, copies);
  const ran = planned.filter(({ traces }) =>
    SIDES.some((side) => traces && getStepsOf(traces[side], hook.name).length > 0),
  );
  const count = ran.length + skipped.filter(reaches).length;
  if (count === 0) {
    const cause =
      planned.length > 0 ? 'another hook decided each event first' : 'no event reaches it';
    const advice = planned.length > 0 ? '' : ' Write a hook test that does.';
    const reason = `${name} didn't run, because ${cause}.${advice}`;
    return { path, level: hasChanged ? 'warning' : 'info', reason };
  }
  const isRenamed = handlers.after.length === 0;
  const isReported =
    changes.some((it) => it.hook === hook.name) ||
    unchecked.some((it) => it.path === copies.toRealPath(edited ?? ''));
  if (hasChanged && !isRenamed && !isReported) {
    const isNamed = edited !== undefined && !sources.includes(edited);
    const reason = `${name} ${isNamed ? 'names this changed file' : 'was edited'}, but answers ${formatCount(count, 'event')} as before. If the edit affects other calls, add a test with one.`;
    // A file elsewhere may be named only to protect it.
    const isOwn = !isNamed || isInside(copies.toRealPath(edited), copies.toRealPath(dirname(path)));
    return { path: edited ?? path, level: isOwn ? 'warning' : 'info', reason, isPartial: true };
  }
  const outside = sources.find((source) => copies.toName(resolveRealPath(source)) === null);
  if (outside === undefined || !copies.isInCopy(path)) return null;
  const reason = `It is outside the repository, so ${name} ran today's version on both sides.`;
  return { path: resolveRealPath(outside), level: 'info', reason };
}

/** What the copies themselves lack. */
export function findCopyGaps(
  pairs: readonly Pair[],
  copies: Copies,
  revision: string,
): Unchecked[] {
  const { packages, absent } = copies.files;
  const gaps: Unchecked[] = [];
  const mayUsePackages = pairs.flatMap((pair) =>
    pair
      .getActiveHandlers('before')
      .filter((ref) => pair.includes(ref) && !pair.getPolicy('before', ref))
      .flatMap((ref) => [ref.file.path, ...pair.getSources('before', ref)]),
  );
  const locks = [...copies.changed].filter((name) => LOCK_FILE.test(basename(name)));
  for (const name of copies.changed.size > 0 ? packages : []) {
    const project = dirname(join(copies.folders.before, name));
    if (!mayUsePackages.some((path) => isInside(path, project))) continue;
    const own = locks.filter((lock) => dirname(lock) === dirname(name));
    const more = own.length > 0 ? `, although ${formatNames(own)} changed` : '';
    const reason = `The hooks of ${revision} ran with the packages that are installed now${more}.`;
    gaps.push({ path: join(copies.root, name), level: 'info', reason });
  }
  if (absent.length > 0) {
    const reason = `This is a sparse checkout, so ${formatCount(absent.length, 'file')} took no part.`;
    gaps.push({ path: copies.root, level: 'info', reason });
  }
  return gaps;
}
