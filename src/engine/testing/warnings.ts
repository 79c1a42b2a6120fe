import type { Context } from '../model/context';
import { createNote, type Note, type Trace } from '../model/trace';
import { getSystem } from '../systems/registry';
import { didYouMean, quote } from '../text/format';
import { NEUTRAL_OUTCOMES, type HookTest, type TestEvent } from './model';
import { createBasePayload, getToolName } from './payload';

/** Reasons why a test that passed may prove less than its author thinks. */
export function findWarnings(
  test: HookTest,
  trace: Trace,
  earlier: readonly Trace[],
  context: Context,
): Note[] {
  return [
    ...earlier.flatMap((it, at) => [
      ...checkPayloadFields(test.before[at] as TestEvent, it, context),
      ...checkEarlierEvent(it),
    ]),
    ...checkPayloadFields(test, trace, context),
    ...checkAnyHookRan(test, trace, context),
    ...checkIgnoredFailures(trace),
  ];
}

/** A test that expects silence also passes when the events before it prepared nothing. */
function* checkEarlierEvent({ event, steps }: Trace): Generator<Note> {
  const executed = steps.filter(({ status }) => status !== 'skipped');
  if (executed.length === 0)
    yield createNote('warning', 'no-hook-ran', `No hook ran for the ${event} in "before".`);
  for (const { hook, status } of executed.filter((step) => step.status !== 'ok')) {
    const text = `${quote(hook)} ended with the status "${status}" on the ${event} in "before".`;
    yield createNote('warning', 'ignored-failure', text);
  }
}

/** If the tool call is under a misspelled key, the hooks get the sample's call instead. */
function* checkPayloadFields(test: TestEvent, trace: Trace, context: Context): Generator<Note> {
  const given = { system: test.system, name: test.event, payload: test.payload };
  if (trace.tool === null || getToolName(given) !== null) return;
  const fields = Object.keys(createBasePayload(given, context));
  const unknown = Object.keys(test.payload).find((key) => !fields.includes(key));
  if (unknown === undefined) return;
  const text = `${quote(unknown)} is not a field of this event, so the hooks got the sample ${trace.tool} call.${didYouMean(unknown, fields)}`;
  yield createNote('warning', 'unknown-field', text);
}

function* checkAnyHookRan(
  { expect, isTableLine }: HookTest,
  trace: Trace,
  context: Context,
): Generator<Note> {
  if (expect.notRan?.length || trace.steps.some(({ status }) => status !== 'skipped')) return;
  const { tool, system } = trace;
  const tools = getSystem(system)
    .getTools(context)
    .map(({ name }) => name);
  const guess = tool === null || tools.includes(tool) ? '' : didYouMean(tool, tools);
  const advice = isTableLine
    ? ' Every command passes until one does.'
    : ' If that is intended, add "notRan" to the test.';
  const text = `No hook ran${tool === null ? '' : ` for ${quote(tool)}`}.${guess || advice}`;
  yield createNote('warning', 'no-hook-ran', text);
}

function* checkIgnoredFailures({ outcome, steps }: Trace): Generator<Note> {
  if (!NEUTRAL_OUTCOMES.includes(outcome)) return;
  for (const { hook, status } of steps) {
    if (status === 'ok' || status === 'skipped') continue;
    const text = `${quote(hook)} ended with the status "${status}", which doesn't change the outcome. To catch that, expect "succeeded": [${quote(hook)}].`;
    yield createNote('warning', 'ignored-failure', text);
  }
}
