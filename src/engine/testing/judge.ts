import { isDeepStrictEqual } from 'node:util';
import { getHooks, type HookSet } from '../model/hook';
import type { Step, Trace } from '../model/trace';
import { getSystemsInUse } from '../replay/session';
import { didYouMean, findClosest, quote, truncate } from '../text/format';
import { isJsonObject, mapStrings, type JsonObject, type JsonValue } from '../text/json';
import { formatPath } from '../text/paths';
import { NEUTRAL_OUTCOMES, type Expectation, type Mismatch } from './model';

/** All that a trace does against what was expected of it. */
export function judge(expect: Expectation, trace: Trace, set: HookSet): Mismatch[] {
  return [
    ...unloadedFiles(trace, set),
    ...unusedSystem(trace, set),
    ...verdictMismatches(expect, trace),
    ...runMismatches(expect, trace),
    ...misspeltNames(expect, set),
  ];
}

function mismatch(expected: JsonValue, actual: JsonValue, message: string): Mismatch {
  return { message, expected, actual };
}

/** With its hooks gone, a workspace objects to nothing, and that must not count as a success. */
function* unloadedFiles(trace: Trace, { files, context }: HookSet): Generator<Mismatch> {
  if (!NEUTRAL_OUTCOMES.includes(trace.outcome)) return;
  for (const { system, path, failure, plugin, discovery: standing } of files) {
    const isLeftOut = standing === 'misplaced' || plugin?.enabled === false || plugin?.replacedBy;
    if (system !== trace.system || failure === null || isLeftOut) continue;
    const file = formatPath(path, context);
    const message = `${file} doesn't load, so none of its hooks ran. ${failure.message}`;
    yield mismatch('loads', "doesn't load", message);
  }
}

/** Systems have events of like names, such as "stop" and "Stop". */
function* unusedSystem({ system, event }: Trace, set: HookSet): Generator<Mismatch> {
  const inUse = getSystemsInUse(set);
  if (inUse.some(({ id }) => id === system)) return;
  const events = inUse.flatMap((used) => used.events.map(({ name }) => name));
  const message = `No hook could run: ${quote(event)} is an event of the system "${system}", which has no hooks here.${didYouMean(event, events)}`;
  yield mismatch('hooks', 'none', message);
}

/** A name that no hook has never runs. One that is unlike any may be a global hook's, and is fair. */
function* misspeltNames({ notRan = [] }: Expectation, { files }: HookSet): Generator<Mismatch> {
  const names = getHooks(files).map(({ name }) => name);
  const letters = (name: string): string => [...name].sort().join('');
  for (const name of notRan.filter((given) => !names.includes(given))) {
    const meant =
      names.find((known) => letters(known) === letters(name)) ?? findClosest(name, names);
    if (meant === null || Math.abs(meant.length - name.length) > 1) continue;
    const message = `"notRan" could never fail for ${quote(name)}, as no hook has that name. Did you mean ${quote(meant)}?`;
    yield mismatch(name, meant, message);
  }
}

function* verdictMismatches(expect: Expectation, trace: Trace): Generator<Mismatch> {
  const { outcome, reasonContains, args, injectedContains } = expect;
  if (outcome !== undefined && outcome !== trace.outcome) {
    const message = `Expected the outcome "${outcome}", but it was "${trace.outcome}".`;
    yield mismatch(outcome, trace.outcome, message);
  }
  if (reasonContains && !trace.reason?.includes(reasonContains)) {
    const found = trace.reason ? `it was ${quote(trace.reason)}` : 'there was none';
    const message = `Expected a reason that contains ${quote(reasonContains)}, but ${found}.`;
    yield mismatch(reasonContains, trace.reason, message);
  }
  const found = args && cutToShape(trace.args ?? {}, args);
  if (args && found && !isDeepStrictEqual(found, args)) {
    const message = `Expected the arguments to include ${show(args)}, but they were ${show(trace.args)}.`;
    yield mismatch(args, found, message);
  }
  const texts = textsIn(trace.injected);
  if (injectedContains && !texts.some((text) => text.includes(injectedContains))) {
    const actual = texts.length ? `the steps were ${show(trace.injected)}` : 'nothing was injected';
    const message = `Expected an injected step that contains ${quote(injectedContains)}, but ${actual}.`;
    yield mismatch(injectedContains, texts, message);
  }
}

function* runMismatches(expect: Expectation, { steps, event }: Trace): Generator<Mismatch> {
  const run = steps.filter(({ status }) => status !== 'skipped');
  const names = [...new Set(run.map(({ hook }) => hook))];
  const whyNot = (name: string): string => {
    const step = steps.find(({ hook }) => hook === name);
    return step ? `it was skipped. ${firstNote(step)}` : `no ${event} hook has that name.`;
  };
  for (const key of ['ran', 'succeeded'] as const) {
    for (const name of expect[key]?.filter((wanted) => !names.includes(wanted)) ?? []) {
      const message = `Expected ${quote(name)} to run, but ${whyNot(name)}`;
      yield mismatch(expect[key] ?? [], names, message);
    }
  }
  for (const name of expect.notRan?.filter((unwanted) => names.includes(unwanted)) ?? []) {
    yield mismatch('not run', 'ran', `Expected ${quote(name)} not to run, but it ran.`);
  }
  for (const step of run.filter(
    ({ hook, status }) => status !== 'ok' && expect.succeeded?.includes(hook),
  )) {
    const message = `Expected ${quote(step.hook)} to succeed, but its status was "${step.status}". ${firstNote(step)}`;
    yield mismatch('ok', step.status, message);
  }
}

function firstNote({ notes }: Step): string {
  return notes[0]?.text ?? '';
}

/** `actual` with only the keys that `shape` has, at every depth of objects. */
function cutToShape(actual: JsonObject, shape: JsonObject): JsonObject {
  const kept = Object.entries(actual).filter(([key]) => Object.hasOwn(shape, key));
  return Object.fromEntries(
    kept.map(([key, value]) => {
      const inner = shape[key];
      return [key, isJsonObject(value) && isJsonObject(inner) ? cutToShape(value, inner) : value];
    }),
  );
}

export function textsIn(value: JsonValue): string[] {
  const texts: string[] = [];
  mapStrings(value, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

function show(value: JsonValue): string {
  return truncate(JSON.stringify(value), 300);
}
