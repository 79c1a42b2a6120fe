// Runs one handler's command, then parses and interprets its reply as Antigravity would.
import type { HandlerRef } from '../../../model/hook';
import { runCommand } from '../../../model/run-command';
import type { ReplayRuntime } from '../../../model/system';
import { createSkippedStep, type Step } from '../../../model/trace';
import type { JsonObject } from '../../../text/json';
import { observeBridge } from '../bridges/exchanges';
import type { EventFact } from '../facts/events';
import type { AgyHandler } from '../model';
import { createProcessRequest } from './environment';
import { createResult, type HandlerResult } from './handler-result';
import {
  interpretInvalidReply,
  interpretProcessFailure,
  interpretPromptHandler,
} from './interpret-failure';
import { interpretReply } from './interpret-reply';
import { parseReply } from './parse-reply';

export interface HandlerRun extends ReplayRuntime {
  /** The part of Hookbench's own environment that handlers get. */
  inherited: NodeJS.ProcessEnv;
}

interface FinishedHandler {
  step: Step;
  result: HandlerResult;
}

export async function runHandler(
  ref: HandlerRef<AgyHandler>,
  event: EventFact,
  payload: JsonObject,
  run: HandlerRun,
): Promise<FinishedHandler> {
  const { handler, file } = ref;
  const { context, runner, inherited } = run;
  const failureContext = { handler, event, context };
  const step = createSkippedStep(ref, []);
  const finish = (fields: Partial<Step>, result: HandlerResult): FinishedHandler => {
    const { interpretation, modelMessages } = result;
    const notes = [...(fields.notes ?? []), ...result.notes];
    return { step: { ...step, ...fields, interpretation, modelMessages, notes }, result };
  };
  if (handler.type === 'prompt') {
    return finish({ status: 'failed', durationMs: 0 }, interpretPromptHandler(failureContext));
  }

  const request = createProcessRequest(handler, file, payload, {
    context,
    inherited,
    scratch: runner.scratch,
  });
  const observer = observeBridge(handler.command, request.env, runner.scratch);
  const { result: exited, fields: own } = await runCommand(ref, step, request, run, observer?.env);
  const { details = [], notes = [] } = observer?.finish() ?? {};
  const fields = { ...own, details, notes: [...own.notes, ...notes] };
  if (fields.status !== 'ok') {
    return finish(fields, interpretProcessFailure(exited, failureContext));
  }

  const parsed = parseReply(exited.stdout, event, context);
  switch (parsed.kind) {
    case 'empty':
      return finish(fields, createResult('No reply, which changes nothing.'));
    case 'valid':
      return finish(fields, interpretReply(parsed.reply, event, payload, context));
    case 'invalid':
      return finish(
        { ...fields, status: 'bad-reply' },
        interpretInvalidReply(parsed, failureContext),
      );
  }
}
