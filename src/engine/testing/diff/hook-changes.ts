// Finds what happened to whole hooks. It reads their files, and runs nothing.
import { isDeepStrictEqual } from 'node:util';
import { getHooks, type Handler, type Hook, type HookFile } from '../../model/hook';
import { formatNames, quote, slugify } from '../../text/format';
import { createPositionFinder } from '../../text/span';
import { readHandlerSource } from '../handler-source';
import { getToolName } from '../payload';
import type { Copies } from './copies';
import { mapSides, SIDES, type Change, type Direction, type Side, type Sides } from './model';
import { isGuardEvent, toHookKey, type Pair } from './pairs';
import { findCause, findDifference, getStepsOf, hasFailed } from './results';
import { planSide, type Trial } from './trials';

type HookChange = Pick<Change, 'direction' | 'summary'> & Partial<Pick<Change, 'detail' | 'event'>>;

const REACH_CHANGES = [
  ['before', 'after', 'no longer runs', 'weaker'],
  ['after', 'before', 'now also runs', 'stricter'],
] as const;

/** One hook, as each side has it. Its names differ if it was renamed. */
export type MatchedHook = Sides<Hook | undefined>;

export function matchHooks(pair: Pair, copies: Copies): MatchedHook[] {
  const all = mapSides((side) => getHooks(pair.sets[side].files).filter((it) => !it.isRecorder));
  const keys = new Set([...all.before, ...all.after].map(toHookKey));
  const entries = [...keys].map((key) =>
    mapSides((side) => {
      const named = all[side].filter((hook) => toHookKey(hook) === key);
      return named.find(isActive) ?? named[0];
    }),
  );
  const describe = ({ event, matcher, command }: Handler): string =>
    [event, matcher, copies.toRealPath(command)].join('\n');
  for (const removed of entries.filter(({ before, after }) => isActive(before) && !after)) {
    const added = entries.find(({ before, after }) => {
      const hooks = { before: removed.before, after };
      return (
        !before &&
        isActive(after) &&
        differOnlyInName(hooks, (side) => hooks[side]?.handlers.map(describe))
      );
    });
    if (added) [removed.after, added.after] = [added.after, undefined];
  }
  return entries;
}

/** Renaming a hook renames its own files too. */
function differOnlyInName(hooks: MatchedHook, list: (side: Side) => string[] | undefined): boolean {
  const names = SIDES.flatMap((side) => hooks[side]?.name ?? [])
    .flatMap((name) => [name, slugify(name, name.length * 2)])
    .sort((a, b) => b.length - a.length);
  const [before, after] = SIDES.map((side) =>
    list(side)?.map((text) => names.reduce((rest, name) => rest.replaceAll(name, ''), text)),
  );
  return isDeepStrictEqual(before, after);
}

export function findHookChanges(
  pair: Pair,
  matched: readonly MatchedHook[],
  trials: readonly Trial[],
  copies: Copies,
): Change[] {
  return matched.flatMap((hooks) => {
    const hook = hooks.after ?? hooks.before;
    // What git ignores is in no revision, so it can't be said to be new.
    if (!hook || (!hooks.before && copies.isIgnored(hook.file))) return [];
    return [compareHooks(hooks, pair, trials, copies)]
      .flat()
      .map((found) => toChange(found, hook, hooks, pair, trials, copies));
  });
}

function isActive(hook: Hook | undefined): hook is Hook {
  return hook?.state === 'active';
}

function getGuardEvent(hook: Hook): string | undefined {
  return hook.handlers.find(({ event }) => isGuardEvent(hook.system, event))?.event;
}

function findFile(pair: Pair, side: Side, path: string, copies: Copies): HookFile | undefined {
  const real = copies.toRealPath(path);
  return pair.sets[side].files.find((file) => copies.toRealPath(file.path) === real);
}

function compareHooks(
  { before, after }: MatchedHook,
  pair: Pair,
  trials: readonly Trial[],
  copies: Copies,
): HookChange | HookChange[] {
  const name = `the hook ${quote((before ?? after)?.name ?? '')}`;
  // Events cover only some calls, so a guard that is gone counts even if none of them shows it.
  const weigh = (hook: Hook, direction: Direction): Direction =>
    getGuardEvent(hook) ? direction : 'other';
  const explainDrop = (hook: Hook): string | null => {
    const failure = findFile(pair, 'after', hook.file, copies)?.failure;
    return failure ? `Its file doesn't load. Line ${failure.line}: ${failure.message}` : null;
  };
  if (before?.state === 'active' && after?.state === 'active') {
    if (copies.isInCopy(before.file) && copies.isIgnored(after.file)) {
      const summary = `${name} is now in a file that git ignores`;
      return { direction: weigh(before, 'weaker'), summary };
    }
    if (before.name !== after.name) {
      const read = (side: Side): string[] =>
        pair
          .getActiveHandlers(side, toHookKey({ before, after }[side]))
          .map((ref) => copies.toRealPath(readHandlerSource(ref, pair.sets[side].context)));
      const detail = differOnlyInName({ before, after }, read)
        ? null
        : 'Its script was edited too.';
      return { direction: 'other', summary: `${name} was renamed to ${quote(after.name)}`, detail };
    }
    if (before.scope === 'global' && after.scope !== 'global') {
      const summary = `${name} now overrides your global hook`;
      return { direction: weigh(before, 'weaker'), summary };
    }
    return [...compareReach(after, name, pair, trials), ...findBreakage(after, name, trials)];
  }
  if (before?.state === 'active') {
    const detail = explainDrop(before) ?? (after && explainDrop(after));
    const verb = detail ? 'dropped' : after ? 'turned off' : 'removed';
    return { direction: weigh(before, 'weaker'), summary: `${name} was ${verb}`, detail };
  }
  if (after?.state === 'active') {
    const verb = !before ? 'was added' : before.state === 'dropped' ? 'now loads' : 'was turned on';
    return { direction: weigh(after, 'stricter'), summary: `${name} ${verb}` };
  }
  if (before && after) return [];
  if (!after) return { direction: 'other', summary: `${name}, which didn't run, was removed` };
  const detail = explainDrop(after) ?? after.stateReason;
  return { direction: 'other', summary: `${name} was added, but doesn't run`, detail };
}

/** On most events a failure is ignored, so no verdict would show it. */
function findBreakage(hook: Hook, name: string, trials: readonly Trial[]): HookChange[] {
  const steps = mapSides((side) =>
    trials.flatMap(({ event, traces }) =>
      traces && event.system === hook.system ? getStepsOf(traces[side], hook.name) : [],
    ),
  );
  const [first] = steps.after;
  if (!first || !steps.after.every(hasFailed) || steps.before.every(hasFailed)) return [];
  const detail = first.notes.find(({ level }) => level === 'error')?.text;
  return [{ direction: 'other', summary: `${name} now fails on every event`, detail }];
}

/** The events and tools that a hook has gained or lost. */
function compareReach(
  hook: Hook,
  name: string,
  pair: Pair,
  trials: readonly Trial[],
): HookChange[] {
  const key = toHookKey(hook);
  const events = mapSides((side) =>
    pair.getActiveHandlers(side, key).map((it) => it.handler.event),
  );
  const reaches = (side: Side, { event }: Trial): boolean =>
    planSide(pair, side, event).some((it) => toHookKey(it.hook) === key);
  return REACH_CHANGES.flatMap(([from, to, verb, direction]) =>
    [...new Set(events[from])].flatMap((event): HookChange | [] => {
      const tools = trials
        .filter((it) => it.event.name === event && reaches(from, it) && !reaches(to, it))
        .flatMap((it) => getToolName(it.event) ?? []);
      const names = events[to].includes(event) ? tools : [event];
      if (names.length === 0) return [];
      const summary = `${name} ${verb} on ${formatNames(names)}`;
      return { direction: isGuardEvent(hook.system, event) ? direction : 'other', summary, event };
    }),
  );
}

function toChange(
  found: HookChange,
  hook: Hook,
  hooks: MatchedHook,
  pair: Pair,
  trials: readonly Trial[],
  copies: Copies,
): Change {
  const names = SIDES.map((side) => hooks[side]?.name);
  const reaching = trials.flatMap(({ traces }) =>
    traces &&
    traces.after.system === hook.system &&
    traces.after.event === (found.event ?? traces.after.event) &&
    SIDES.some((side) =>
      traces[side].steps.some((step) => names.includes(step.hook) && step.status !== 'skipped'),
    )
      ? traces
      : [],
  );
  const traces =
    reaching.find(
      (it) => findDifference(it.before, it.after) && names.includes(findCause(it) ?? undefined),
    ) ?? reaching[0];
  const model = isActive(hooks.before) ? hooks.before : hook;
  const file = findFile(pair, 'after', hook.file, copies);
  const line = hooks.after && file && createPositionFinder(file.text)(hook.span.offset).line;
  return {
    kind: 'hook',
    direction: found.direction,
    system: hook.system,
    event: found.event ?? traces?.after.event ?? model.handlers[0]?.event ?? '',
    summary: found.summary,
    before: traces?.before.outcome ?? null,
    after: traces?.after.outcome ?? null,
    detail: found.detail ? copies.toRealPath(found.detail) : null,
    hook: hook.name,
    scope: pair.scope,
    conversations: 0,
    location: { path: copies.toRealPath(hook.file), line: file?.failure?.line ?? line },
    traces: traces ?? null,
  };
}
