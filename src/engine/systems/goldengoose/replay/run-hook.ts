import { isNote } from '../../../model/event';
import type { HandlerRef } from '../../../model/hook';
import { runCommand } from '../../../model/run-command';
import type { ReplayRuntime } from '../../../model/system';
import { createSkippedStep, type Step } from '../../../model/trace';
import { getShellInvocation } from '../../../process/invocation';
import { formatCount } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { PRE_ADD_EVENT, type EventFact } from '../facts';
import type { GoldengooseHandler } from '../model';
import { describeDelivery, resolveDeliveries, type Delivery } from './deliveries';
import { parseReply } from './reply';

export interface HandlerResult {
  step: Step;
  deliveries: Delivery[];
  /** The working directory that it proposes for the new member. */
  cwd: string | null;
}

/** What all the hooks of one event share. */
interface EventRun {
  event: EventFact;
  payload: JsonObject;
  folder: string;
  startedAt: number;
}

const FAILURE_RESULTS = {
  block: { interpretation: 'The hook failed, so the teammate is not added.', outcome: 'blocked' },
  ignore: { interpretation: 'The hook failed, and goldengoose ignores it.', outcome: null },
} as const;

export async function runHook(
  ref: HandlerRef<GoldengooseHandler>,
  { event, payload, folder, startedAt }: EventRun,
  run: ReplayRuntime,
): Promise<HandlerResult> {
  const { command, timeoutMs } = ref.handler;
  const { context, runner } = run;
  const pendingStep = { ...createSkippedStep(ref, []), folder };
  const startMs = performance.now() - startedAt;
  const request = {
    invocation: getShellInvocation(command, context.platform),
    cwd: folder,
    env: { ...context.env, PWD: folder, HOOKBENCH_SCRATCH: runner.scratch },
    input: JSON.stringify(payload),
    timeoutMs,
  };
  const { result, fields } = await runCommand(ref, pendingStep, request, run);
  const step = { ...pendingStep, ...fields, startMs };
  const reply = step.status === 'ok' ? parseReply(result.stdout.bytes, event) : null;
  if (reply && isNote(reply)) {
    step.status = 'bad-reply';
    step.notes.push(reply);
  }
  if (reply === null || isNote(reply)) {
    return { step: { ...step, ...FAILURE_RESULTS[event.onFailure] }, deliveries: [], cwd: null };
  }

  const { deliveries, notes } = resolveDeliveries(reply, event, payload);
  const cwd = reply[PRE_ADD_EVENT]?.spawn_template_mutation?.cwd ?? null;
  const proposal = cwd === null ? '' : ` Proposes ${cwd} as the new member's working directory.`;
  const sent = deliveries.length > 0 ? formatCount(deliveries.length, 'message') : 'no message';
  step.notes.push(...notes);
  return {
    step: {
      ...step,
      interpretation: `Sends ${sent}.${proposal}`,
      modelMessages: deliveries.map(describeDelivery),
    },
    deliveries,
    cwd,
  };
}
