import type { ReplayRun } from '../../../model/system';
import { createNote, createSkippedStep, type Step } from '../../../model/trace';
import { InputError, PayloadError } from '../../../text/errors';
import { formatDuration } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { describeLimit, LIMITS } from '../../../text/limits';
import type { EventFact } from '../facts/events';
import type { Link } from './chain';
import type { Driver } from './driver';
import type { Prints, PythonValue, Received } from './messages';
import { readResult } from './reading';
import { describe } from './start';
import { hookTimeLimitMs, TIME_LIMIT_VARIABLE } from './time-limit';

export interface Dispatched {
  /** By the hook's index in the driver. */
  steps: Map<number, Step>;
  /** What the HookRunner returned; null if it raised, or never returned. */
  result: PythonValue | null;
  /** The step that decided, or failed. */
  last: Step | null;
  wouldAsk: boolean;
}

export function nothingDispatched(): Dispatched {
  return { steps: new Map(), result: null, last: null, wouldAsk: false };
}

export async function dispatch(
  driver: Driver,
  event: EventFact,
  payload: JsonObject,
  links: readonly Link[],
  run: ReplayRun,
): Promise<Dispatched> {
  const limitMs = hookTimeLimitMs(run.context);
  const done = nothingDispatched();
  const startedAt = performance.now();
  driver.send({ event: event.name, payload, hooks: links.map(({ index }) => index) });
  for (;;) {
    const message = await driver.receive(limitMs);
    const elapsedMs = performance.now() - startedAt;
    const link = message.kind === 'start' && links.find(({ index }) => index === message.index);
    if (done.last) addPrints(done.last, message.prints);
    if (link) {
      // Messages arrive in batches, yet hooks never overlap.
      const startMs = (done.last?.startMs ?? 0) + (done.last?.durationMs ?? 0);
      done.last = { ...createSkippedStep(link.declared, []), stdout: '', stderr: '', startMs };
      done.steps.set(message.index, done.last);
      run.onStepStart?.(createSkippedStep(link.declared, []));
    } else if (message.kind === 'ask') {
      done.wouldAsk = true;
    } else if (message.kind === 'bad-payload') {
      const cause = describe({ ...message.error, file: null }, run.context);
      throw new PayloadError(`This is no ${event.name} payload: ${cause}.`);
    } else if (done.last === null) {
      throw new InputError(`Python stopped before any ${event.name} hook ran. Replay it again.`);
    } else {
      settle(done.last, message, event, elapsedMs, run);
      if (message.kind === 'done') return { ...done, result: message.result };
      if (message.kind !== 'end') return done;
    }
  }
}

function addPrints(step: Step, prints: Prints): void {
  for (const name of ['stdout', 'stderr'] as const) {
    step[name] += prints[name];
    if (prints[name].length < LIMITS.outputBytes) continue;
    const text = `Only the start of ${name} was kept: it is ${describeLimit('outputBytes')}.`;
    step.notes.push(createNote('warning', 'output-cut', text));
  }
}

function settle(
  step: Step,
  message: Received,
  event: EventFact,
  elapsedMs: number,
  { context }: ReplayRun,
): void {
  const fail = (status: Step['status'], text: string): void => {
    step.status = status;
    step.durationMs ??= Math.round(elapsedMs - (step.startMs ?? 0));
    step.notes.push(createNote('error', status === 'failed' ? 'crash' : status, text));
  };
  if (message.kind === 'end') {
    step.durationMs = Math.round(message.durationMs * 10) / 10;
    if (message.result) readResult(step, message.result, event);
    if (!message.error) return;
    step.details.push({ title: 'raised', text: message.error.traceback });
    fail('failed', `It raised ${describe(message.error, context)}.`);
  } else if (message.kind === 'done' && message.error && step.status === 'ok') {
    [step.interpretation, step.modelMessages] = [null, []];
    const wanted = event.replies.replaceAll('`', '').split('. ')[0];
    fail(
      'bad-reply',
      `The SDK crashed on what it returned: ${describe(message.error, context)}. It must return ${wanted}.`,
    );
  } else if (message.kind === 'timeout') {
    fail(
      'timeout',
      `It had not returned after ${formatDuration(hookTimeLimitMs(context))}, which is Hookbench's limit: the SDK has none, so the agent would hang with it. Give whatever it waits for a timeout. If it is only slow, set ${TIME_LIMIT_VARIABLE} to more seconds.`,
    );
  } else if (message.kind === 'exit') {
    step.exitCode = message.exitCode;
    fail('failed', `Python ${message.how} inside this hook, as the agent's process would.`);
  }
}
