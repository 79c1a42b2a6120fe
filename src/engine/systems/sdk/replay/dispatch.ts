// Sends one event to the Python driver, and builds a step for each hook from its messages.
import type { ReplayRuntime } from '../../../model/system';
import { createNote, createSkippedStep, type Step } from '../../../model/trace';
import { InputError, PayloadError } from '../../../text/errors';
import { formatDuration } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { describeLimit, LIMITS } from '../../../text/limits';
import type { EventFact } from '../facts/events';
import type { ChainEntry } from './chain';
import { getHookTimeLimitMs, TIME_LIMIT_VARIABLE, type Driver } from './driver';
import { recordResult } from './hook-result';
import {
  describePythonError,
  type Output,
  type PythonValue,
  type ReceivedMessage,
} from './protocol';

export interface DispatchResult {
  /** By the hook's index in the driver. */
  steps: Map<number, Step>;
  /** What the HookRunner returned; null if it raised, or never returned. */
  result: PythonValue | null;
  /** The last step that started, which is the one that decided or failed. */
  last: Step | null;
  /** Whether a policy would ask the user to confirm. */
  wouldAsk: boolean;
}

export function createEmptyResult(): DispatchResult {
  return { steps: new Map(), result: null, last: null, wouldAsk: false };
}

export async function dispatch(
  driver: Driver,
  event: EventFact,
  payload: JsonObject,
  entries: readonly ChainEntry[],
  run: ReplayRuntime,
): Promise<DispatchResult> {
  const limitMs = getHookTimeLimitMs(run.context);
  const progress = createEmptyResult();
  const startedAt = performance.now();
  let started: Step | null = null;
  driver.onOutput = null;
  driver.send({ event: event.name, payload, hooks: entries.map(({ index }) => index) });
  for (;;) {
    const message = await driver.receive(limitMs);
    const elapsedMs = performance.now() - startedAt;
    const entry = message.kind === 'start' && entries.find(({ index }) => index === message.index);
    if (progress.last) appendOutput(progress.last, message.output);
    if (entry) {
      // Messages arrive in batches, so their arrival time is unreliable. Hooks run one after another.
      const startMs = (progress.last?.startMs ?? 0) + (progress.last?.durationMs ?? 0);
      progress.last = { ...createSkippedStep(entry.ref, []), stdout: '', stderr: '', startMs };
      progress.steps.set(message.index, progress.last);
      if (started) run.onStepEnd?.(started);
      const step = (started = createSkippedStep(entry.ref, []));
      run.onStepStart?.(step, driver.debug ? null : limitMs);
      driver.onOutput = run.onStepOutput?.bind(null, step) ?? null;
      progress.last.notes.push(...(driver.debug?.getNotes() ?? []));
    } else if (message.kind === 'ask') {
      progress.wouldAsk = true;
    } else if (message.kind === 'bad-payload') {
      const cause = describePythonError({ ...message.error, file: null }, run.context);
      throw new PayloadError(`This is not a valid ${event.name} payload: ${cause}.`);
    } else if (progress.last === null) {
      throw new InputError(`Python stopped before any ${event.name} hook ran. Replay it again.`);
    } else {
      updateStep(progress.last, message, event, elapsedMs, run);
      if (message.kind === 'done') return { ...progress, result: message.result };
      if (message.kind !== 'end') return progress;
    }
  }
}

function appendOutput(step: Step, output: Output): void {
  for (const name of ['stdout', 'stderr'] as const) {
    step[name] += output[name];
    if (output[name].length < LIMITS.outputBytes) continue;
    const text = `Only the start of ${name} was kept: it is ${describeLimit('outputBytes')}.`;
    step.notes.push(createNote('warning', 'output-cut', text));
  }
}

function updateStep(
  step: Step,
  message: ReceivedMessage,
  event: EventFact,
  elapsedMs: number,
  { context }: ReplayRuntime,
): void {
  const fail = (status: Step['status'], text: string): void => {
    step.status = status;
    step.durationMs ??= Math.round(elapsedMs - (step.startMs ?? 0));
    step.notes.push(createNote('error', status === 'failed' ? 'crash' : status, text));
  };
  if (message.kind === 'end') {
    step.durationMs = Math.round(message.durationMs * 10) / 10;
    if (message.result) recordResult(step, message.result, event);
    if (!message.error) return;
    step.details.push({ title: 'raised', text: message.error.traceback });
    fail('failed', `The hook raised ${describePythonError(message.error, context)}.`);
  } else if (message.kind === 'done' && message.error && step.status === 'ok') {
    [step.interpretation, step.modelMessages] = [null, []];
    fail(
      'bad-reply',
      `The hook's return value crashed the SDK: ${describePythonError(message.error, context)}. Return ${event.returns}.`,
    );
  } else if (message.kind === 'timeout') {
    fail(
      'timeout',
      `The hook didn't return within ${formatDuration(getHookTimeLimitMs(context))}, which is Hookbench's limit. The SDK has no timeout, so the agent would hang. Add a timeout to whatever the hook waits for. If it is only slow, set ${TIME_LIMIT_VARIABLE} to more seconds.`,
    );
  } else if (message.kind === 'exit') {
    step.exitCode = message.exitCode;
    fail(
      'failed',
      `Python ${message.description} inside this hook. The agent's process would end too.`,
    );
  }
}
