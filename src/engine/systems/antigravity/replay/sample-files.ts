// Creates the files that a sample names, so that a working hook can open them. Replay, probe and
// hook tests all come through here. The files are in the scratch folder, never in the workspace.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Note, Step } from '../../../model/trace';
import type { ProcessRunner } from '../../../process/runner';
import { asString, type JsonObject } from '../../../text/json';
import { isFile } from '../../../text/paths';
import { COMMON_FIELDS, type EventFact } from '../facts/events';
import { findToolFact, type ToolFact } from '../facts/tools';
import {
  COMPACT_TRANSCRIPT,
  extractPrompt,
  FULL_TRANSCRIPT,
  LOGS_FOLDER,
} from '../facts/transcripts';
import { getToolCall, mergeToolArguments, SAMPLE_NAME } from '../payloads';
import { createAgyNote } from './note-codes';

const COMMON_ROW_FIELDS = { status: 'DONE', created_at: '2026-01-01T00:00:00Z' };
const TRANSCRIPT_ENDING = ['', SAMPLE_NAME, ...LOGS_FOLDER, COMPACT_TRANSCRIPT].join('/');

export interface FileArgument {
  argument: string;
  path: string;
  family: ToolFact['family'];
}

/**
 * Points a sample's paths at real files, and leaves any other payload as it is. It goes by how the
 * paths end, so that it also knows a sample from an earlier replay, whose files are gone.
 */
export function createSampleFiles(
  payload: JsonObject,
  event: EventFact,
  runner: ProcessRunner,
): JsonObject {
  const hasArtifacts = basename(asString(payload.artifactDirectoryPath)) === SAMPLE_NAME;
  const hasTranscript = asString(payload.transcriptPath)
    .replaceAll('\\', '/')
    .endsWith(TRANSCRIPT_ENDING);
  if (!hasArtifacts && !hasTranscript) return payload;

  const artifactDirectoryPath = join(runner.scratch, SAMPLE_NAME);
  const logs = join(artifactDirectoryPath, ...LOGS_FOLDER);
  const transcriptPath = join(logs, COMPACT_TRANSCRIPT);
  const transcript = createTranscript(payload);
  if (!isFile(transcriptPath) || readFileSync(transcriptPath, 'utf8') !== transcript) {
    createFile(transcriptPath, transcript);
    createFile(join(logs, FULL_TRANSCRIPT), transcript);
  }
  const sample = {
    ...payload,
    ...(hasArtifacts && { artifactDirectoryPath }),
    ...(hasTranscript && { transcriptPath }),
  };
  const file = event.toolPhase === 'after' ? getFileArgument(sample) : null;
  if (!file || !isMissingSampleFile(file, sample)) return sample;
  const text = file.family === 'edit' ? 'hello, world\n' : 'hello\n';
  return moveFileToScratch(sample, file, runner.scratch, text);
}

/** It holds the payload's own prompt, since many hooks read the prompt from the transcript. */
function createTranscript({
  lastUserInput = COMMON_FIELDS.lastUserInput?.sample,
}: JsonObject): string {
  const rows = [
    {
      step_index: 0,
      source: 'USER_EXPLICIT',
      type: 'USER_INPUT',
      ...COMMON_ROW_FIELDS,
      content: `<USER_REQUEST>\n${extractPrompt(asString(lastUserInput))}\n</USER_REQUEST>`,
    },
    {
      step_index: 1,
      source: 'MODEL',
      type: 'PLANNER_RESPONSE',
      ...COMMON_ROW_FIELDS,
      content: 'Here it is.',
    },
  ];
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

/** A pending call keeps its path in the workspace, since a guard may block any other. */
export function explainMissingSampleFile(payload: JsonObject, steps: readonly Step[]): Note[] {
  if (!steps.some(({ status }) => status === 'failed')) return [];
  const isSample = basename(asString(payload.artifactDirectoryPath)) === SAMPLE_NAME;
  const file = isSample ? getFileArgument(payload) : null;
  if (!file || file.family === 'write' || !isMissingSampleFile(file, payload)) return [];
  const text = `The sample's file, ${basename(file.path)}, doesn't exist. If a hook failed for that reason, it may work on a real call. Name a real file in the payload.`;
  return [createAgyNote('info', 'sample-file', text)];
}

/** A file tool's sample has the path as its first argument. */
export function getFileArgument(payload: JsonObject): FileArgument | null {
  const call = getToolCall(payload);
  const { family, sample } = findToolFact(call?.name ?? '') ?? {};
  const [argument = ''] = Object.keys(sample ?? {});
  const path = call?.args[argument];
  return family && typeof path === 'string' ? { argument, path, family } : null;
}

/** Creates the call's file in the scratch folder, and returns the payload that names it there. */
export function moveFileToScratch(
  payload: JsonObject,
  file: FileArgument,
  scratch: string,
  text: string,
): JsonObject {
  const path = join(scratch, 'workspace', basename(file.path));
  createFile(path, text);
  return mergeToolArguments(payload, { [file.argument]: path });
}

/** False for a path that the user put in the sample's place. */
function isMissingSampleFile({ argument, path }: FileArgument, payload: JsonObject): boolean {
  const sample = findToolFact(getToolCall(payload)?.name ?? '')?.sample;
  return basename(path) === basename(asString(sample?.[argument])) && !isFile(path);
}

function createFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
