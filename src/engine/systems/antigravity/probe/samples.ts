// Makes samples realistic enough that a working hook doesn't crash on them: the files that they
// name exist. Those files are created in a scratch folder, never in the user's workspace.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ProbeRun, SendSample } from '../../../model/probe';
import { findNote, type HookEvent, type Step } from '../../../model/trace';
import { mapStrings, type JsonObject } from '../../../text/json';
import { isFile } from '../../../text/paths';
import { findEventFact } from '../facts/events';
import { findToolFact, type ToolFact } from '../facts/tools';
import { COMPACT_TRANSCRIPT, FULL_TRANSCRIPT, LOGS_FOLDER } from '../facts/transcripts';
import { getToolCall, getWorkspaces, mergeToolArguments } from '../payloads';
import type { AgyNoteCode } from '../replay/note-codes';

/** Sends the sample. For a pending file call, it also sends a path that a guard is likely to block. */
export async function sendVariants(
  sample: HookEvent,
  folder: string,
  send: SendSample,
): Promise<ProbeRun[]> {
  const payload = createTranscript(sample.payload, folder);
  const file = getFileArgument(payload);
  if (file === null) return [await send(payload)];

  const hasRun = findEventFact(sample.name)?.toolPhase === 'after';
  const run = await sendUntilNoCrash(createFilePayloads(payload, file, hasRun, folder), send);
  if (hasRun || run.step?.status !== 'ok') return [run];

  // The folder doesn't exist, so that no hook can reach a real secret through this path.
  const secret = join(dirname(file.path), 'hookbench-sample', '.env');
  const secretRun = await send(
    mergeToolArguments(payload, { [file.argument]: secret }),
    'on a file that guards often block',
  );
  // A crash may only mean that the file is missing, so it doesn't count.
  const hasCrashed = secretRun.step?.status === 'failed' && !triesToBlock(secretRun.step);
  return hasCrashed ? [run] : [run, secretRun];
}

function triesToBlock({ notes, stderr }: Step): boolean {
  return !!findNote<AgyNoteCode>(notes, 'exit-2') && !/no such file/i.test(stderr ?? '');
}

type Payloads = [JsonObject, ...JsonObject[]];

/** Returns the first run that doesn't crash, or the first run if they all crash. */
async function sendUntilNoCrash([first, ...others]: Payloads, send: SendSample): Promise<ProbeRun> {
  const firstRun = await send(first);
  if (firstRun.step?.status !== 'failed') return firstRun;
  for (const payload of others) {
    const run = await send(payload);
    if (run.step?.status !== 'failed') return run;
  }
  return firstRun;
}

interface FileArgument {
  argument: string;
  path: string;
  family: ToolFact['family'];
}

/** A file tool's sample has the path as its first argument. */
function getFileArgument(payload: JsonObject): FileArgument | null {
  const call = getToolCall(payload);
  const family = findToolFact(call?.name ?? '')?.family;
  const [argument, path] = Object.entries(call?.args ?? {})[0] ?? [];
  if (!family || argument === undefined || typeof path !== 'string') return null;
  return { argument, path, family };
}

/**
 * Versions of a call to a file tool, the most realistic first. Each differs from a real call in
 * some way (a missing file, one outside the workspace, or a temporary workspace), so a hook only
 * has to handle one of them.
 */
function createFilePayloads(
  payload: JsonObject,
  file: FileArgument,
  hasRun: boolean,
  folder: string,
): Payloads {
  if (file.family === 'read' && isFile(file.path)) return [payload];
  const tempWorkspace = join(folder, 'workspace');
  const path = join(tempWorkspace, basename(file.path));
  createFile(path, hasRun && file.family === 'edit' ? 'hello, world\n' : 'hello\n');

  const outside = mergeToolArguments(payload, { [file.argument]: path });
  const [workspace] = getWorkspaces(payload);
  const inTempWorkspace = mapStrings(outside, (text) =>
    text === workspace ? tempWorkspace : text,
  );
  // A guard may block every path outside the workspace, which would hide its other replies.
  return hasRun ? [outside, inTempWorkspace] : [payload, outside, inTempWorkspace];
}

const COMMON_ROW_FIELDS = { status: 'DONE', created_at: '2026-01-01T00:00:00Z' };
const TRANSCRIPT = [
  {
    step_index: 0,
    source: 'USER_EXPLICIT',
    type: 'USER_INPUT',
    ...COMMON_ROW_FIELDS,
    content: '<USER_REQUEST>\nSummarise the README.\n</USER_REQUEST>',
  },
  {
    step_index: 1,
    source: 'MODEL',
    type: 'PLANNER_RESPONSE',
    ...COMMON_ROW_FIELDS,
    content: 'Here it is.',
  },
];

/** Writes a short transcript in `folder`, and returns the payload that points to it. */
export function createTranscript(payload: JsonObject, folder: string): JsonObject {
  const artifactDirectoryPath = join(folder, 'conversation');
  const logs = join(artifactDirectoryPath, ...LOGS_FOLDER);
  const transcriptPath = join(logs, COMPACT_TRANSCRIPT);
  const text = TRANSCRIPT.map((row) => `${JSON.stringify(row)}\n`).join('');
  createFile(transcriptPath, text);
  createFile(join(logs, FULL_TRANSCRIPT), text);
  return { ...payload, artifactDirectoryPath, transcriptPath };
}

function createFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function createRepeatedPayload(payload: JsonObject, times: number): JsonObject | null {
  if ('invocationNum' in payload) {
    return { ...payload, invocationNum: times, initialNumSteps: 1 + 2 * times };
  }
  if (!('executionNum' in payload)) return null;
  const flag: JsonObject = 'continuationActive' in payload ? { continuationActive: true } : {};
  return { ...payload, executionNum: times, ...flag };
}
