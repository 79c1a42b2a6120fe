// Replays one event: orders its handlers, runs them one at a time, and builds the trace.
import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { Replayer, ReplayRuntime } from '../../../model/system';
import {
  createSkippedStep,
  getSkipReason,
  WOULD_RUN,
  type Note,
  type Step,
  type Trace,
} from '../../../model/trace';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { compareBytes, type JsonObject } from '../../../text/json';
import { findEventFact, type EventFact } from '../facts/events';
import { compileMatcher } from '../matcher';
import { SYSTEM_ID, type AgyFile, type AgyHandler } from '../model';
import { getToolCall, mergeToolArguments } from '../payloads';
import {
  explainChain,
  explainKnownFaults,
  explainMatcherMiss,
  explainSkippedFiles,
} from './chain-notes';
import { AGENT_ONLY, explainCustomAgents, findSoleAgent } from './custom-agents';
import { getInheritedEnvironment } from './environment';
import { endsChain, type ChainResult } from './handler-result';
import { createAgyNote } from './note-codes';
import { runHandler, type HandlerRun } from './run-handler';
import { createSampleFiles, explainMissingSampleFile } from './sample-files';
import { getDryRunVerdict, getVerdict } from './verdict';

export function startReplay(files: readonly AgyFile[], run: ReplayRuntime): Replayer {
  const handlerRun = { ...run, inherited: getInheritedEnvironment(run.context) };
  return {
    replay: async (name, payload) => {
      const event = findEventFact(name);
      if (!event) throw new InputError(`Antigravity has no event ${quote(name)}.`);
      const sent = run.dryRun ? payload : createSampleFiles(payload, event, run.runner);
      return runChain(files, event, sent, handlerRun);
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
  const results: ChainResult[] = [];
  const startedAt = performance.now();
  let payload = original;
  let chainEnded: Note | null = null;
  const agent = findSoleAgent(files, run.only);

  for (const ref of getOrderedHandlers(files, event.name)) {
    const skipReason =
      getSkipReason(ref, run.only) ??
      (agent === null && ref.file.agents ? AGENT_ONLY : null) ??
      explainMatcherMiss(ref.handler.matcher, call?.name ?? '') ??
      chainEnded ??
      (run.dryRun ? WOULD_RUN : null);
    if (skipReason) {
      steps.push(createSkippedStep(ref, [skipReason]));
      continue;
    }
    const startMs = performance.now() - startedAt;
    const { step, result } = await runHandler(ref, event, payload, run);
    steps.push({ ...step, startMs, outcome: result.outcome });
    results.push({ ...result, hook: step.hook, hasFailed: step.status !== 'ok' });
    if (result.overwrite) payload = mergeToolArguments(payload, result.overwrite);
    if (endsChain(result.outcome)) {
      const text = `${quote(step.hook)} had already ended the chain.`;
      chainEnded = createAgyNote('info', 'chain-ended', text);
    }
  }

  return {
    system: SYSTEM_ID,
    event: event.name,
    tool: call?.name ?? null,
    payload: original,
    ...(run.dryRun ? getDryRunVerdict(steps) : getVerdict(results, event)),
    originalArgs: call?.args ?? null,
    args: call && (getToolCall(payload)?.args ?? null),
    notes: [
      ...explainSkippedFiles(files, event, run.context),
      ...explainCustomAgents(files, steps, agent),
      ...explainKnownFaults(planChain(files, event.name, call?.name ?? null), run.context),
      ...explainChain(results, event, original, run.context),
      ...explainMissingSampleFile(original, steps),
    ],
    steps,
  };
}

/** Every handler of the event, active or not, in the order in which Antigravity runs them. */
function getOrderedHandlers(files: readonly AgyFile[], event: string): HandlerRef<AgyHandler>[] {
  return getHandlers(files)
    .filter(({ hook, handler }) => handler.event === event && !hook.isRecorder)
    .sort((a, b) => compareBytes(a.hook.name, b.hook.name));
}

/** The handlers that would run if none ended the chain. A null tool matches every handler. */
export function planChain(
  files: readonly AgyFile[],
  event: string,
  tool: string | null,
): HandlerRef<AgyHandler>[] {
  const isAgentAlone = findSoleAgent(files) !== null;
  return getOrderedHandlers(files, event).filter(
    ({ file, hook, handler }) =>
      hook.state === 'active' &&
      (isAgentAlone || !file.agents) &&
      (tool === null || compileMatcher(handler.matcher).matches(tool)),
  );
}
