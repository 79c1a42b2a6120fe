import type { HandlerRef } from '../../../model/hook';
import { explainProcess, toStepResult } from '../../../model/process-notes';
import type { ReplayRun } from '../../../model/system';
import { createNote, createSkippedStep, type Step } from '../../../model/trace';
import { getShellInvocation } from '../../../process/invocation';
import { formatCount } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { INFERRED, PRE_EVENT } from '../facts';
import type { Entry } from '../model';
import { audienceOf, describeDelivery, type Delivery } from './audience';
import { readReply } from './reply';

export interface Ran {
  step: Step;
  deliveries: Delivery[];
  /** The working directory that it proposes for the new member. */
  cwd: string | null;
}

export interface Firing {
  payload: JsonObject;
  folder: string;
  startedAt: number;
}

export async function runHook(
  declared: HandlerRef<Entry>,
  { payload, folder, startedAt }: Firing,
  run: ReplayRun,
): Promise<Ran> {
  const { command, timeoutMs, event } = declared.handler;
  const { context, runner, signal } = run;
  const unfilled = { ...createSkippedStep(declared, []), folder };
  const startMs = performance.now() - startedAt;
  run.onStepStart?.(unfilled);
  const request = {
    invocation: getShellInvocation(command, context.platform),
    cwd: folder,
    env: { ...context.env, PWD: folder, HOOKBENCH_SCRATCH: runner.scratch },
    input: JSON.stringify(payload),
    timeoutMs,
    signal,
  };
  const result = await runner.run(request);
  const step = {
    ...unfilled,
    ...toStepResult(result),
    startMs,
    notes: explainProcess(result, request),
  };
  const reply = step.status === 'ok' ? readReply(result.stdout.bytes, event) : null;
  if (typeof reply === 'string') {
    step.status = 'bad-reply';
    step.notes.push(createNote('error', 'bad-reply', `${reply} ${INFERRED}`));
  }
  if (reply === null || typeof reply === 'string') {
    const reading =
      event === PRE_EVENT ? 'A failure, which blocks the add.' : 'A failure, which is ignored.';
    const outcome = event === PRE_EVENT ? 'blocked' : null;
    return { step: { ...step, interpretation: reading, outcome }, deliveries: [], cwd: null };
  }

  const { deliveries, notes } = audienceOf(reply, event, payload);
  const cwd = reply[PRE_EVENT]?.spawn_template_mutation?.cwd ?? null;
  const proposal = cwd === null ? '' : ` Proposes that the new member work in ${cwd}.`;
  const says =
    deliveries.length > 0
      ? `Sends ${formatCount(deliveries.length, 'text')}.`
      : 'Tells nobody anything.';
  step.notes.push(...notes);
  return {
    step: {
      ...step,
      interpretation: says + proposal,
      modelMessages: deliveries.map(describeDelivery),
    },
    deliveries,
    cwd,
  };
}
