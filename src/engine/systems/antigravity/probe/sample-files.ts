import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { HookEvent } from '../../../model/trace';
import { mapStrings, mergeDeep, type JsonObject } from '../../../text/json';
import { isFile } from '../../../text/paths';
import { findEventFact } from '../facts/events';
import { findToolFact } from '../facts/tools';
import { COMPACT_TRANSCRIPT, FULL_TRANSCRIPT, LOGS_FOLDER } from '../facts/transcripts';
import { getToolCall, getWorkspaces } from '../payloads';

const ROW = { status: 'DONE', created_at: '2026-01-01T00:00:00Z' };
const TRANSCRIPT = [
  {
    step_index: 0,
    source: 'USER_EXPLICIT',
    type: 'USER_INPUT',
    ...ROW,
    content: '<USER_REQUEST>\nSummarise the README.\n</USER_REQUEST>',
  },
  { step_index: 1, source: 'MODEL', type: 'PLANNER_RESPONSE', ...ROW, content: 'Here it is.' },
];

export function stageConversation(payload: JsonObject, folder: string): JsonObject {
  const artifactDirectoryPath = join(folder, 'conversation');
  const logs = join(artifactDirectoryPath, ...LOGS_FOLDER);
  const transcriptPath = join(logs, COMPACT_TRANSCRIPT);
  const text = TRANSCRIPT.map((row) => `${JSON.stringify(row)}\n`).join('');
  create(transcriptPath, text);
  create(join(logs, FULL_TRANSCRIPT), text);
  return { ...payload, artifactDirectoryPath, transcriptPath };
}

export function withRealFile({ name, payload }: HookEvent, folder: string): JsonObject[] {
  const file = fileIn(payload);
  if (file === null || (file.isRead && isFile(file.path))) return [payload];
  const standIn = join(folder, 'workspace');
  const real = join(standIn, basename(file.path));
  create(
    real,
    findEventFact(name)?.toolPhase === 'after' && file.isEdited ? 'hello, world\n' : 'hello\n',
  );

  const moved = withArgument(payload, file.argument, real);
  const [workspace] = getWorkspaces(payload);
  const rerooted = mapStrings(moved, (text) => (text === workspace ? standIn : text));
  // A guard may refuse whatever lies outside the workspace, and so never show its other answers.
  return findEventFact(name)?.toolPhase === 'before'
    ? [payload, moved, rerooted]
    : [moved, rerooted];
}

/** Names a `.env` in a folder that doesn't exist, so that no hook can reach a real secret by it. */
export function decoy({ name, payload }: HookEvent): JsonObject | null {
  const file = findEventFact(name)?.toolPhase === 'before' ? fileIn(payload) : null;
  if (file === null) return null;
  return withArgument(payload, file.argument, join(dirname(file.path), 'hookbench-sample', '.env'));
}

interface NamedFile {
  argument: string;
  path: string;
  isRead: boolean;
  isEdited: boolean;
}

/** A file tool's sample has the path as its first argument. */
function fileIn(payload: JsonObject): NamedFile | null {
  const call = getToolCall(payload);
  const family = findToolFact(call?.name ?? '')?.family;
  const [argument, path] = Object.entries(call?.args ?? {})[0] ?? [];
  if (!family || argument === undefined || typeof path !== 'string') return null;
  return { argument, path, isRead: family === 'read', isEdited: family === 'edit' };
}

function withArgument(payload: JsonObject, name: string, value: string): JsonObject {
  return mergeDeep(payload, { toolCall: { args: { [name]: value } } });
}

function create(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
