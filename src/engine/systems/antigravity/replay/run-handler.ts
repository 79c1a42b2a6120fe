import type { Context } from '../../../model/context';
import type { HandlerRef } from '../../../model/hook';
import { explainProcess, toStepResult } from '../../../model/process-notes';
import type { ReplayRun } from '../../../model/system';
import { createSkippedStep, type Step } from '../../../model/trace';
import type { JsonObject } from '../../../text/json';
import { observeBridge } from '../bridges/exchanges';
import type { EventFact } from '../facts/events';
import type { AgyHandler } from '../model';
import { getToolCall } from '../payloads';
import { effect, type Effect } from './effect';
import { createProcessRequest } from './environment';
import { processFailure, promptFailure, replyFailure } from './failure-effect';
import { readReply, type Reply } from './reply';
import { toolEffect } from './tool-effect';
import { injectionEffect, observerEffect, stopEffect } from './turn-effect';

export interface HandlerRun extends ReplayRun {
  inherited: NodeJS.ProcessEnv;
}

export async function runHandler(
  declared: HandlerRef<AgyHandler>,
  event: EventFact,
  payload: JsonObject,
  run: HandlerRun,
): Promise<{ step: Step; effect: Effect }> {
  const { handler, file } = declared;
  const { context, runner, inherited, signal } = run;
  const failing = { handler, event, context };
  const step = createSkippedStep(declared, []);
  const finish = (facts: Partial<Step>, found: Effect): { step: Step; effect: Effect } => {
    const notes = [...(facts.notes ?? []), ...found.notes];
    return {
      step: { ...step, ...facts, interpretation: found.reading, modelMessages: found.told, notes },
      effect: found,
    };
  };
  run.onStepStart?.(step);
  if (handler.type === 'prompt') {
    return finish({ status: 'failed', durationMs: 0 }, promptFailure(failing));
  }

  const request = createProcessRequest(handler, file, payload, {
    context,
    inherited,
    scratch: runner.scratch,
  });
  const observer = observeBridge(handler.command, request.env, runner.scratch);
  const result = await runner.run({ ...request, env: observer?.env ?? request.env, signal });
  const { details = [], notes = [] } = observer?.finish() ?? {};
  const facts = {
    ...toStepResult(result),
    details,
    notes: [...explainProcess(result, request), ...notes],
  };
  if (facts.status !== 'ok') return finish(facts, processFailure(result, failing));

  const reading = readReply(result.stdout, event, context);
  if (reading.kind === 'silence') return finish(facts, effect('No reply, so no opinion.'));
  if (reading.kind === 'reply')
    return finish(facts, replyEffect(reading.reply, event, payload, context));
  return finish({ ...facts, status: 'bad-reply' }, replyFailure(reading, failing));
}

function replyEffect(
  reply: Reply,
  event: EventFact,
  payload: JsonObject,
  context: Context,
): Effect {
  switch (event.name) {
    case 'PreToolUse':
      return toolEffect(reply, getToolCall(payload)?.args ?? {});
    case 'PostToolUse':
      return observerEffect(reply);
    case 'Stop':
      return stopEffect(reply, payload);
    default:
      return injectionEffect(reply, context);
  }
}
