// Chooses the events to send. Each is written for the real workspace, and moved to a copy when sent.
import { isDeepStrictEqual } from 'node:util';
import type { HandlerRef } from '../../model/hook';
import type { HookSystem } from '../../model/system';
import type { HookEvent, Trace } from '../../model/trace';
import type { Unchecked } from '../../model/unchecked';
import { createSampleEvent, planEvent } from '../../replay/session';
import { SYSTEMS } from '../../systems/registry';
import { translateEvent } from '../../systems/translate';
import { stringifySorted } from '../../text/json';
import { getTestFolder, getTestFolders, listTestFiles, loadTestFile } from '../files';
import { createTestEvent, getToolName } from '../payload';
import type { Copies } from './copies';
import { mapSides, SIDES, type PastCall, type Side, type Sides } from './model';
import { isGuardEvent, type Pair, type Supports } from './pairs';

/** One event, to send to both sides. */
export interface Trial {
  pair: Pair;
  event: HookEvent;
  /** A test's events that run first, with the same scratch folder. */
  earlier: HookEvent[];
  /** The name of the test that it comes from. */
  test: string | null;
  conversations: Set<string>;
  /** Whether it comes before a tool call. The hooks of any other event may be slow, or have effects. */
  isCall: boolean;
  /** Null until it has been sent, and again if its results can't be trusted. */
  traces: Sides<Trace> | null;
}

export interface TrialSources {
  copies: Copies;
  supports: Supports;
  pastCalls: readonly PastCall[];
}

export function toEventKey({ system, name, payload }: HookEvent): string {
  return `${system} ${name} ${stringifySorted(payload)}`;
}

/** The handlers that one side would run, less those that are not compared. */
export function planSide(pair: Pair, side: Side, event: HookEvent): HandlerRef[] {
  const tool = getToolName(event);
  return planEvent(pair.sets[side], event.system, event.name, tool).filter(pair.includes);
}

/** Whether either side has anything to run for the event. */
export function reachesHooks(pair: Pair, event: HookEvent): boolean {
  return SIDES.some((side) => planSide(pair, side, event).length > 0) || hasAgentCode(pair, event);
}

/** An agent that is written in code may have policies for a call, which are no handlers. */
function hasAgentCode({ sets }: Pair, { system, name }: HookEvent): boolean {
  return (
    isGuardEvent(system, name) &&
    SIDES.some((side) => sets[side].files.some((it) => it.system === system && it.registeredHooks))
  );
}

export async function createTrials(
  pair: Pair,
  { copies, supports, pastCalls }: TrialSources,
): Promise<{ trials: Trial[]; unchecked: Unchecked[] }> {
  const trials = new Map<string, Trial>();
  const add = (event: HookEvent, given: Partial<Trial> = {}): Trial | undefined => {
    const sequence = [...(given.earlier ?? []), event];
    if (!reachesHooks(pair, event)) return undefined;
    const key = sequence.map(toEventKey).join('\n');
    const isCall = sequence.every(({ system, name }) => isGuardEvent(system, name));
    const blank = { earlier: [], test: null, conversations: new Set<string>(), traces: null };
    if (!trials.has(key)) trials.set(key, { pair, event, isCall, ...blank, ...given });
    return trials.get(key);
  };
  const addToEachSystem = (event: HookEvent): Trial[] =>
    SYSTEMS.flatMap((system) => translateEvent(system, event) ?? []).flatMap((it) => add(it) ?? []);

  const unchecked: Unchecked[] = [];
  for (const side of SIDES.toReversed()) {
    const { context } = pair.sets[side];
    const folders = pair.scope
      ? context.workspaces.map(getTestFolder)
      : getTestFolders({ ...pair.sets[side], context: { ...context, workspaceOnly: true } });
    for (const path of folders.flatMap(listTestFiles)) {
      const { tests, error, root } = await loadTestFile(path, context);
      if (error) {
        const when = side === 'before' ? 'As the revision has it' : 'As it is now';
        const reason = `${when}, its tests can't be read, so their events were not sent. Line ${error.line}: ${error.message}`;
        unchecked.push({ path: copies.toRealPath(path), level: 'warning', reason });
      }
      const target = { ...pair.context, workspaces: [copies.toRealPath(root)] };
      for (const test of tests) {
        const [event, ...earlier] = [test, ...test.before].map((it) =>
          createTestEvent({ ...it, payload: copies.relocations[side].toReal(it.payload) }, target),
        );
        if (event) add(event, { earlier, test: test.isTableLine ? null : test.name });
      }
    }
  }
  for (const side of SIDES) {
    const rules = pair
      .getActiveHandlers(side)
      .flatMap((it) => pair.getPolicy(side, it)?.rules ?? []);
    for (const { event, isInert } of rules.flatMap(({ examples }) => examples)) {
      if (isInert) add(event);
    }
  }
  for (const support of supports.values())
    support.createCalls(pair.context).forEach(addToEachSystem);
  for (const system of SYSTEMS) createSamples(pair, system).forEach((event) => add(event));
  for (const { event, conversations } of pastCalls) {
    for (const trial of addToEachSystem(event))
      conversations.forEach((id) => trial.conversations.add(id));
  }
  return { trials: [...trials.values()], unchecked };
}

/** A call is sampled for every tool. Any other event is sent once to each set of handlers. */
function createSamples(pair: Pair, system: HookSystem): HookEvent[] {
  return system.events.flatMap(({ name, hasTool }) => {
    const create = (tool: string | null): HookEvent =>
      createSampleEvent(system, name, tool, pair.context);
    if (!hasTool) return create(null);
    const known = system.getTools(pair.context);
    const guessed = SIDES.flatMap((side) => pair.getActiveHandlers(side))
      .filter(({ file, handler }) => file.system === system.id && handler.event === name)
      .flatMap(({ handler }) => system.probeSupport.guessToolNames?.(handler.matcher ?? '') ?? []);
    const chosen: { event: HookEvent; handlers: unknown }[] = [];
    for (const tool of new Set([...known.map((it) => it.name), ...guessed])) {
      const event = create(tool);
      const handlers = mapSides((side) =>
        planSide(pair, side, event).map(({ hook, handler }) => [hook.name, handler.id]),
      );
      const isWanted = isGuardEvent(system.id, name) && known.some((it) => it.name === tool);
      if (isWanted || !chosen.some((it) => isDeepStrictEqual(it.handlers, handlers)))
        chosen.push({ event, handlers });
    }
    return chosen.map(({ event }) => event);
  });
}

/** Whether the two sides are certain to give the same result, so that neither has to run. */
export function isUnchanged(trial: Trial, copies: Copies): boolean {
  const { pair, earlier, event } = trial;
  const plans = mapSides((side) => [...earlier, event].flatMap((it) => planSide(pair, side, it)));
  const definitions = mapSides((side) => plans[side].map((ref) => describeHandler(ref, copies)));
  if (!isDeepStrictEqual(definitions.before, definitions.after)) return false;
  if (copies.changed.size === 0) return true;
  // Any other command may read any file.
  if (!isPredictable(trial)) return false;
  const outcomes = mapSides((side) => {
    const moved = { ...event, payload: copies.relocations[side].toCopy(event.payload) };
    return planSide(pair, side, event).map((ref) => pair.getPolicy(side, ref)?.judge(moved));
  });
  return isDeepStrictEqual(outcomes.before, outcomes.after);
}

/** Whether every handler that the event reaches is known to answer just as its policy says. */
export function isPredictable({ pair, earlier, event }: Trial): boolean {
  return (
    !hasAgentCode(pair, event) &&
    earlier.length === 0 &&
    SIDES.every((side) =>
      planSide(pair, side, event).every((it) => pair.getPolicy(side, it)?.isExact),
    )
  );
}

/** Whether a hook's handlers differ, or a file that they read or name. */
export function isEdited(pair: Pair, key: string, copies: Copies): boolean {
  const handlers = mapSides((side) => pair.getActiveHandlers(side, key));
  const definitions = mapSides((side) =>
    handlers[side].map((ref) => [describeHandler(ref, copies), ref.handler.matcher]),
  );
  if (!isDeepStrictEqual(definitions.before, definitions.after)) return true;
  // A policy's layout and reasons change no verdict.
  const rules = mapSides((side) =>
    handlers[side].map((ref) => {
      const policy = pair.getPolicy(side, ref);
      return policy?.isExact && policy.rules?.map(({ definition }) => definition);
    }),
  );
  if (rules.after.every(Boolean) && isDeepStrictEqual(rules.before, rules.after)) return false;
  return pair.findChangedFile(key, copies) !== undefined;
}

/** Equal for two handlers that would be started in the same way. */
function describeHandler({ file, hook, handler }: HandlerRef, copies: Copies): string {
  const { event, command, timeoutMs } = handler;
  const folder = copies.toRealPath(file.workingDirectory ?? '');
  return JSON.stringify([hook.name, event, copies.toRealPath(command), timeoutMs, folder]);
}
