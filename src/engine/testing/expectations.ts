// Compares a trace with a test's `expect`, and rejects tests that could pass without testing anything.
import { isDeepStrictEqual } from 'node:util';
import { getHooks, type HookSet } from '../model/hook';
import { createNote, type Note, type Step, type Trace } from '../model/trace';
import { getSystemsInUse } from '../replay/session';
import { didYouMean, findClosest, formatList, quote, truncate } from '../text/format';
import { isJsonObject, mapStrings, type JsonObject, type JsonValue } from '../text/json';
import { formatPath } from '../text/paths';
import { NEUTRAL_OUTCOMES, type Expectation } from './model';

/** Returns a note for each way in which the trace differs from what the test expects. */
export function checkExpectations(expect: Expectation, trace: Trace, set: HookSet): Note[] {
  return [
    ...checkFilesLoad(trace, set),
    ...checkSystemHasHooks(trace, set),
    ...checkVerdict(expect, trace),
    ...checkSteps(expect, trace),
    ...checkStderr(expect, trace),
    ...checkNotRanNames(expect, set),
  ];
}

function createFailure(expected: JsonValue, actual: JsonValue, text: string): Note {
  return { ...createNote('error', 'test-failed', text), diff: { expected, actual } };
}

/** When hooks don't load, every call passes. That must not count as a successful test. */
function* checkFilesLoad(trace: Trace, { files, context }: HookSet): Generator<Note> {
  if (!NEUTRAL_OUTCOMES.includes(trace.outcome)) return;
  for (const { system, path, failure, plugin, discovery } of files) {
    const isInactive = discovery === 'misplaced' || plugin?.enabled === false || plugin?.replacedBy;
    if (system !== trace.system || failure === null || isInactive) continue;
    const file = formatPath(path, context);
    const text = `${file} doesn't load, so none of its hooks ran. ${failure.message}`;
    yield createFailure('loads', "doesn't load", text);
  }
}

/** Catches a test of another system's event with a similar name, such as "stop" for "Stop". */
function* checkSystemHasHooks({ system, event }: Trace, set: HookSet): Generator<Note> {
  const inUse = getSystemsInUse(set);
  if (inUse.some(({ id }) => id === system)) return;
  const events = inUse.flatMap((used) => used.events.map(({ name }) => name));
  const text = `No hook could run: ${quote(event)} is an event of the system "${system}", which has no hooks here.${didYouMean(event, events)}`;
  yield createFailure('hooks', 'none', text);
}

/** Finds typos in `notRan`, where they would always pass. Other names may be global hooks. */
function* checkNotRanNames({ notRan = [] }: Expectation, { files }: HookSet): Generator<Note> {
  const names = getHooks(files).map(({ name }) => name);
  const sortLetters = (name: string): string => [...name].sort().join('');
  for (const name of notRan.filter((given) => !names.includes(given))) {
    const intended =
      names.find((known) => sortLetters(known) === sortLetters(name)) ?? findClosest(name, names);
    if (intended === null || Math.abs(intended.length - name.length) > 1) continue;
    const text = `"notRan" can never fail for ${quote(name)}, because no hook has that name. Did you mean ${quote(intended)}?`;
    yield createFailure(name, intended, text);
  }
}

function* checkVerdict(expect: Expectation, trace: Trace): Generator<Note> {
  const { outcome, reasonContains, args, injectedContains } = expect;
  if (outcome !== undefined && ![outcome].flat().some((it) => it === trace.outcome)) {
    const wanted = formatList(
      [outcome].flat().map((it) => `"${it}"`),
      'or',
    );
    const text = `Expected the outcome ${wanted}, but it was "${trace.outcome}".`;
    yield createFailure(outcome, trace.outcome, text);
  }
  if (reasonContains && !trace.reason?.includes(reasonContains)) {
    const found = trace.reason ? `it was ${quote(trace.reason)}` : 'there was none';
    const text = `Expected a reason that contains ${quote(reasonContains)}, but ${found}.`;
    yield createFailure(reasonContains, trace.reason, text);
  }
  const found = args && pickKeys(trace.args ?? {}, args);
  if (args && found && !isDeepStrictEqual(found, args)) {
    const text = `Expected the arguments to include ${formatJson(args)}, but they were ${formatJson(trace.args)}.`;
    yield createFailure(args, found, text);
  }
  const texts = collectStrings(trace.injected);
  if (injectedContains && !texts.some((text) => text.includes(injectedContains))) {
    const actual = texts.length
      ? `the steps were ${formatJson(trace.injected)}`
      : 'nothing was injected';
    const text = `Expected an injected step that contains ${quote(injectedContains)}, but ${actual}.`;
    yield createFailure(injectedContains, texts, text);
  }
}

function* checkSteps(expect: Expectation, { steps, event }: Trace): Generator<Note> {
  const executed = steps.filter(({ status }) => status !== 'skipped');
  const names = [...new Set(executed.map(({ hook }) => hook))];
  const explainNotRun = (name: string): string => {
    const step = steps.find(({ hook }) => hook === name);
    return step ? `it was skipped. ${getFirstNoteText(step)}` : `no ${event} hook has that name.`;
  };
  for (const key of ['ran', 'succeeded'] as const) {
    for (const name of expect[key]?.filter((wanted) => !names.includes(wanted)) ?? []) {
      const text = `Expected ${quote(name)} to run, but ${explainNotRun(name)}`;
      yield createFailure(expect[key] ?? [], names, text);
    }
  }
  for (const name of expect.notRan?.filter((unwanted) => names.includes(unwanted)) ?? []) {
    yield createFailure('not run', 'ran', `Expected ${quote(name)} not to run, but it ran.`);
  }
  for (const step of executed.filter(
    ({ hook, status }) => status !== 'ok' && expect.succeeded?.includes(hook),
  )) {
    const text = `Expected ${quote(step.hook)} to succeed, but its status was "${step.status}". ${getFirstNoteText(step)}`;
    yield createFailure('ok', step.status, text);
  }
}

function* checkStderr(expect: Expectation, { steps }: Trace): Generator<Note> {
  const { stderrContains, ran = [], succeeded = [] } = expect;
  const named = [...ran, ...succeeded];
  const texts = steps
    .filter(({ hook }) => named.length === 0 || named.includes(hook))
    .flatMap(({ stderr }) => stderr || []);
  if (!stderrContains || texts.some((text) => text.includes(stderrContains))) return;
  const found = texts.length > 0 ? `it was ${formatJson(texts.join('\n'))}` : 'it was empty';
  const text = `Expected stderr to contain ${quote(stderrContains)}, but ${found}.`;
  yield createFailure(stderrContains, texts.join('\n'), text);
}

function getFirstNoteText({ notes }: Step): string {
  return notes[0]?.text ?? '';
}

/** `actual` with only the keys that `shape` has, at every depth of objects. */
function pickKeys(actual: JsonObject, shape: JsonObject): JsonObject {
  const kept = Object.entries(actual).filter(([key]) => Object.hasOwn(shape, key));
  return Object.fromEntries(
    kept.map(([key, value]) => {
      const inner = shape[key];
      return [key, isJsonObject(value) && isJsonObject(inner) ? pickKeys(value, inner) : value];
    }),
  );
}

/** Every string value in the JSON, at any depth. */
export function collectStrings(value: JsonValue): string[] {
  const texts: string[] = [];
  mapStrings(value, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

function formatJson(value: JsonValue): string {
  return truncate(JSON.stringify(value), 300);
}
