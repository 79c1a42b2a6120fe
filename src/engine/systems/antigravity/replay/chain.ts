import type { Replayer, ReplayRun } from '../../../model/system';
import {
  createNote,
  createSkippedStep,
  getSkipReason,
  WOULD_RUN,
  type Note,
  type Step,
  type Trace,
} from '../../../model/trace';
import { InputError } from '../../../text/errors';
import { formatCount, quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { findEventFact, type EventFact } from '../facts/events';
import { SYSTEM_ID, type AgyFile } from '../model';
import { getToolCall } from '../payloads';
import { chainNotes, explainMismatch, fileNotes } from './chain-notes';
import { getInheritedEnvironment } from './environment';
import { declaredFor } from './plan';
import { runHandler, type HandlerRun } from './run-handler';
import { ENDS_CHAIN, verdictOf, type Answer } from './verdict';

export function startReplay(files: readonly AgyFile[], run: ReplayRun): Replayer {
  const handlerRun = { ...run, inherited: getInheritedEnvironment(run.context) };
  return {
    replay: async (name, payload) => {
      const event = findEventFact(name);
      if (!event) throw new InputError(`Antigravity has no event ${quote(name)}.`);
      return runChain(files, event, payload, handlerRun);
    },
  };
}

async function runChain(
  files: readonly AgyFile[],
  event: EventFact,
  original: JsonObject,
  run: HandlerRun,
): Promise<Trace> {
  const call = event.hasTool ? getToolCall(original) : null;
  const steps: Step[] = [];
  const answers: Answer[] = [];
  const startedAt = performance.now();
  let payload = original;
  let ended: Note | null = null;

  for (const declared of declaredFor(files, event.name)) {
    const skip =
      getSkipReason(declared, run.only) ??
      explainMismatch(declared.handler.matcher, call?.name ?? '') ??
      ended ??
      (run.dryRun ? WOULD_RUN : null);
    if (skip) {
      steps.push(createSkippedStep(declared, [skip]));
      continue;
    }
    const startMs = performance.now() - startedAt;
    const { step, effect } = await runHandler(declared, event, payload, run);
    steps.push({ ...step, startMs, outcome: effect.outcome });
    answers.push({ ...effect, hook: step.hook, hasFailed: step.status !== 'ok' });
    if (effect.overwrite) payload = withArguments(payload, effect.overwrite);
    if (ENDS_CHAIN.includes(effect.outcome)) {
      ended = createNote(
        'info',
        'chain-ended',
        `The chain had already ended, at ${quote(step.hook)}.`,
      );
    }
  }

  return {
    system: SYSTEM_ID,
    event: event.name,
    tool: call?.name ?? null,
    payload: original,
    ...(run.dryRun ? dryVerdict(steps) : verdictOf(answers, event)),
    originalArgs: call?.args ?? null,
    args: call && (getToolCall(payload)?.args ?? null),
    injected: answers.flatMap(({ injected }) => injected),
    notes: [
      ...fileNotes(files, event, run.context),
      ...chainNotes(answers, event, original, run.context),
    ],
    steps,
  };
}

function withArguments(payload: JsonObject, overwrite: JsonObject): JsonObject {
  const call = getToolCall(payload);
  if (call === null) return payload;
  const args = { ...call.args, ...overwrite };
  return { ...payload, toolCall: { ...(payload.toolCall as JsonObject), args } };
}

function dryVerdict(steps: readonly Step[]): Pick<Trace, 'outcome' | 'reason' | 'summary'> {
  const planned = steps.filter(({ notes }) => notes.includes(WOULD_RUN)).length;
  const handlers = planned === 0 ? 'No handler' : formatCount(planned, 'handler');
  return { outcome: null, reason: null, summary: `${handlers} would run.` };
}
