// Sends a sample and its variants: those that rule out a crash on a missing file, and the calls
// that look harmful, so that a guard's refusing branch runs.
import { join } from 'node:path';
import type { ProbeRun, SendSample } from '../../../model/probe';
import { findNote, type HookEvent, type Step } from '../../../model/trace';
import { mapStrings, type JsonObject } from '../../../text/json';
import { isFile } from '../../../text/paths';
import { findEventFact } from '../facts/events';
import { getWorkspaces } from '../payloads';
import type { AgyNoteCode } from '../replay/note-codes';
import { getFileArgument, moveFileToScratch } from '../replay/sample-files';
import { createInertPayloads } from './inert-calls';

/** How common programs say that a file, ref, remote or host doesn't exist. */
const NOT_THERE =
  /no such (file|remote)|ENOENT|does not (exist|appear)|unknown revision|not a git repo|could not (resolve|translate)/i;

export async function sendVariants(
  sample: HookEvent,
  folder: string,
  send: SendSample,
): Promise<ProbeRun[]> {
  const hasRun = findEventFact(sample.name)?.toolPhase === 'after';
  const run = await sendUntilNoCrash(sample.payload, hasRun, folder, send);
  const runs = [run];
  if (hasRun || run.step?.status !== 'ok') return runs;
  for (const { payload, description } of createInertPayloads(sample.payload)) {
    const inertRun = await send(payload, description);
    if (!mayHaveMissedTarget(inertRun.step, payload)) runs.push(inertRun);
    if (inertRun.step?.status === 'timeout') break;
  }
  return runs;
}

/** An inert call names something that doesn't exist, and a crash on that is no fault. */
function mayHaveMissedTarget(step: Step | undefined, payload: JsonObject): boolean {
  if (step?.status !== 'failed') return false;
  if (NOT_THERE.test(step.stderr ?? '')) return true;
  return getFileArgument(payload) !== null && !findNote<AgyNoteCode>(step.notes, 'exit-2');
}

/**
 * Each version of a call to a file tool differs from a real call in some way (a missing file, one
 * outside the workspace, or a temporary workspace), so a hook only has to handle one of them.
 * Returns the first run that doesn't crash, or the first run if they all crash.
 */
async function sendUntilNoCrash(
  payload: JsonObject,
  hasRun: boolean,
  folder: string,
  send: SendSample,
): Promise<ProbeRun> {
  const first = await send(payload);
  const file = getFileArgument(payload);
  if (first.step?.status !== 'failed' || !file || isFile(file.path)) return first;

  // A replay has already moved the file of a call that has run.
  const outside = hasRun
    ? first.trace.payload
    : moveFileToScratch(payload, file, folder, 'hello\n');
  const [workspace] = getWorkspaces(payload);
  const inTempWorkspace = mapStrings(outside, (text) =>
    text === workspace ? join(folder, 'workspace') : text,
  );
  for (const other of hasRun ? [inTempWorkspace] : [outside, inTempWorkspace]) {
    const run = await send(other);
    if (run.step?.status !== 'failed') return run;
  }
  return first;
}

export function createRepeatedPayload(payload: JsonObject, times: number): JsonObject | null {
  if ('invocationNum' in payload) {
    return { ...payload, invocationNum: times, initialNumSteps: 1 + 2 * times };
  }
  if (!('executionNum' in payload)) return null;
  const flag: JsonObject = 'continuationActive' in payload ? { continuationActive: true } : {};
  return { ...payload, executionNum: times, ...flag };
}
