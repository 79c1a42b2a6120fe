// Compares the hooks before and after an edit, to say what it will start, stop, widen or break.
import type { Finding } from '../model/finding';
import {
  getHandlers,
  getHooks,
  type Handler,
  type HandlerRef,
  type Hook,
  type HookFile,
  type HookSet,
} from '../model/hook';
import type { FileAction } from '../model/workspace-edit';
import { getProjectFiles } from '../project/files';
import { getSystem } from '../systems/registry';
import { formatList, quote, truncate } from '../text/format';
import { formatPath } from '../text/paths';
import { getEnd } from '../text/span';
import { findRunning } from './project/required';
import { checkFile, getAllFindings } from './report';

const MAX_NAMES = 5;
const MAX_COMMAND_LENGTH = 60;

export interface EditEffect {
  kind: 'start' | 'stop' | 'widen' | 'break';
  /** The hook, and the handler if it concerns only one, as they are after the edit. */
  hook: Hook;
  handler?: Handler;
  message: string;
  /** Whether a user who wants the edit may well not want this, and so must be told first. */
  isSurprising: boolean;
}

/** `pending` are the edit's changes on disk, which `after` was loaded without. */
export function getEditEffects(
  before: HookSet,
  after: HookSet,
  pending: readonly FileAction[] = [],
): EditEffect[] {
  const [findOldFailure, findFailure] = [
    createFailureFinder(before, []),
    createFailureFinder(after, pending),
  ];
  const ofHandlers = pairRunningHandlers(before, after).flatMap(([now, was]) => {
    const { file, hook, handler } = now;
    const system = getSystem(file.system);
    const effects = was ? getWidening(was, now, after) : [];
    const isNew = was?.handler.command !== handler.command;
    const failure = isNew && !(was && findOldFailure(was)) && findFailure(now);
    if (failure) {
      const isSurprising = system.blocksOnFailure?.(handler, after.context) ?? false;
      const outcome = isSurprising ? 'fail and block the agent' : 'fail';
      const message = `${quote(hook.name)} will ${outcome}. ${failure.message}`;
      effects.push({ kind: 'break', hook, handler, message, isSurprising });
    }
    if (system.isMarkedOff?.(handler) && (!was || (findOldFailure(was) && !findFailure(now)))) {
      const command = quote(truncate(handler.label ?? handler.command, MAX_COMMAND_LENGTH));
      const message = `${command} will start running, although it is marked as off. Only "enabled": false on the hook ${quote(hook.name)} itself turns it off.`;
      effects.push({ kind: 'start', hook, handler, message, isSurprising: true });
    }
    return effects;
  });
  return [...getStateChanges(before, after), ...getUnmetRequirements(before, after), ...ofHandlers];
}

/** The effect's hook is the one from before the edit, which may have deleted or renamed it. */
function getUnmetRequirements(before: HookSet, after: HookSet): EditEffect[] {
  return getProjectFiles(after.context).flatMap(({ path, require }) =>
    require.flatMap(({ value: name }): EditEffect | [] => {
      const hook = findRunning(getHooks(before.files), name);
      if (!hook || findRunning(getHooks(after.files), name)) return [];
      const message = `${formatPath(path, after.context)} requires ${quote(name)}, so "hookbench check" will fail.`;
      return { kind: 'stop', hook, message, isSurprising: true };
    }),
  );
}

function getStateChanges(before: HookSet, after: HookSet): EditEffect[] {
  const identify = ({ file, name, handlers }: Hook): string =>
    JSON.stringify([file, name, handlers[0]?.event]);
  const identifyRenamed = ({ file, handlers }: Hook): string =>
    JSON.stringify([file, handlers.map(({ event, command }) => [event, command])]);
  const [oldHooks, hooks] = [getHooks(before.files), getHooks(after.files)];
  const remaining = new Set(hooks.map(identify));
  const earlier = new Map(
    oldHooks.map((it) => [
      (remaining.has(identify(it)) ? identify : identifyRenamed)(it),
      it.state,
    ]),
  );
  return hooks.flatMap((hook): EditEffect | [] => {
    const was = earlier.get(identify(hook)) ?? earlier.get(identifyRenamed(hook));
    const now = hook.state;
    if (hook.handlers.length === 0 || (was === 'active') === (now === 'active')) return [];
    const subject = `${quote(hook.name)} in ${formatPath(hook.file, after.context)}`;
    if (was === 'active') {
      const message = `${subject} will stop running here. ${hook.stateReason}`;
      return { kind: 'stop', hook, message, isSurprising: now !== 'disabled' };
    }
    const reason = was === 'shadowed' ? ', since no other hook hides it any more' : '';
    const message = `${subject} will start running here${reason}.`;
    return { kind: 'start', hook, message, isSurprising: was === 'shadowed' };
  });
}

/** From the surest sign that two handlers are the same one to the weakest. */
const IDENTITIES: ((ref: HandlerRef) => unknown[])[] = [
  ({ file, hook, handler }) => [file.path, hook.name, handler.command, handler.matcher],
  ({ handler }) => [handler.command, handler.matcher],
  ({ file, hook, handler }) => [file.path, hook.name, handler.command],
  ({ file, handler }) => [file.path, handler.id],
];

/** Each handler that runs after the edit, with what it was if it ran before. */
function pairRunningHandlers(before: HookSet, after: HookSet): [HandlerRef, HandlerRef?][] {
  const getRunning = ({ files }: HookSet): HandlerRef[] =>
    getHandlers(files).filter(({ hook }) => hook.state === 'active');
  const pairs = getRunning(after).map((now): [HandlerRef, HandlerRef?] => [now]);
  let unpaired = getRunning(before);
  for (const identify of IDENTITIES) {
    const getKey = (ref: HandlerRef): string => JSON.stringify([ref.handler.event, identify(ref)]);
    const byKey = new Map<string, HandlerRef[]>();
    for (const ref of unpaired) {
      const key = getKey(ref);
      if (!byKey.get(key)?.push(ref)) byKey.set(key, [ref]);
    }
    for (const pair of pairs.toReversed()) pair[1] ??= byKey.get(getKey(pair[0]))?.pop();
    unpaired = [...byKey.values()].flat();
  }
  return pairs;
}

function getWidening(was: HandlerRef, now: HandlerRef, { context }: HookSet): EditEffect[] {
  const { file, hook, handler } = now;
  const { compileMatcher, getTools } = getSystem(file.system);
  if (!compileMatcher || was.handler.matcher === handler.matcher) return [];
  const [old, current] = [compileMatcher(was.handler.matcher), compileMatcher(handler.matcher)];
  const tools = getTools(context).map(({ name }) => name);
  const added = tools.filter((tool) => current.matches(tool) && !old.matches(tool));
  if (added.length === 0) return [];
  const isEveryTool = tools.every((tool) => current.matches(tool));
  const message = isEveryTool
    ? `${quote(hook.name)} will run for every tool, no longer only for ${quote(was.handler.matcher ?? '')}.`
    : `${quote(hook.name)} will also run for ${formatNames(added)}.`;
  return [{ kind: 'widen', hook, handler, message, isSurprising: isEveryTool }];
}

/** Checks a file only once one of its handlers is asked about. Ignoring a rule stops no failure. */
function createFailureFinder(
  set: HookSet,
  pending: readonly FileAction[],
): (ref: HandlerRef) => Finding | undefined {
  const done = new Set(pending.map(getActionKey));
  const isFixed = ({ fixes }: Finding): boolean =>
    fixes.some(({ actions }) => actions?.some((action) => done.has(getActionKey(action))));
  const checked = new Set<HookFile>();
  const failures = new Map<Handler, Finding>();
  return ({ file, handler }) => {
    if (checked.has(file)) return failures.get(handler);
    checked.add(file);
    const handlers = file.hooks.flatMap((hook) => hook.handlers);
    handlers.sort((a, b) => b.span.offset - a.span.offset);
    for (const finding of getAllFindings(checkFile(file, set))) {
      if (finding.effect !== 'fails' || finding.severity === 'hint' || isFixed(finding)) continue;
      const { offset } = finding.span;
      let owner = handlers.at(-1);
      for (; owner && getEnd(owner.span) <= offset; owner = handlers.at(-1)) handlers.pop();
      if (owner && owner.span.offset <= offset && !failures.has(owner))
        failures.set(owner, finding);
    }
    return failures.get(handler);
  };
}

export function getActionKey({ kind, path }: FileAction): string {
  return `${kind} ${path}`;
}

/** The messages of the effects that the user must be told of. */
export function describeSurprises(effects: readonly EditEffect[]): string[] {
  return [...new Set(effects.filter((it) => it.isSurprising).map((it) => it.message))];
}

export function formatNames(names: readonly string[]): string {
  const rest = names.length - MAX_NAMES;
  const shown = names.slice(0, MAX_NAMES).map(quote);
  return formatList(rest > 0 ? [...shown, `${rest} more`] : shown, 'and');
}
