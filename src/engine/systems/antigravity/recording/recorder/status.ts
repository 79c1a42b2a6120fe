// Whether the recorder is installed and working, and what it saved when it was started.
import { readFileSync } from 'node:fs';
import type { Context } from '../../../../model/context';
import type { HookFile } from '../../../../model/hook';
import type { FileContent } from '../../../../model/workspace-edit';
import { formatPath, isFile, tryStat } from '../../../../text/paths';
import { RECORDER_NAME } from '../../model';
import { antigravity } from '../../system';
import { getStorePaths } from '../store/paths';
import { getRecorderLocation, getScriptPath } from './hook';

export interface RecorderStatus {
  /** Whether its hook is in the file. */
  isInstalled: boolean;
  /** Why an installed recorder stores nothing, as a sentence. */
  problem: string | null;
  file: string;
  hasEverStarted: boolean;
  /** The files that this status depends on. */
  watchedPaths: string[];
}

/** Saved on start, so that stopping can restore the hook file. It also shows that recording was used. */
export interface RecorderState {
  version: 1;
  /** The hook file as it was, kept only if it had no hooks. Null if there was none. */
  emptyOriginal?: FileContent;
  /** The outermost folder that was made to hold the hook file. */
  madeFolder?: string;
}

export function readState(context: Context): RecorderState | null {
  try {
    const state = JSON.parse(readFileSync(getStorePaths(context).state, 'utf8')) as RecorderState;
    return state.version === 1 ? state : null;
  } catch {
    return null;
  }
}

export const RECORDING_PRIVACY =
  'Recordings hold your prompts, commands and file contents, from every workspace. They stay on this machine, in a folder that only you can read.';

export async function getRecorderStatus(context: Context): Promise<RecorderStatus> {
  const { path } = getRecorderLocation(context);
  const file = await loadRecorderFile(context);
  const isInstalled = file !== null && hasRecorder(file);
  return {
    isInstalled,
    problem: isInstalled ? findProblem(file, context) : null,
    file: path,
    watchedPaths: [path, getScriptPath(context)],
    hasEverStarted: readState(context) !== null,
  };
}

/** Also true when an error keeps the file from loading, since recording resumes once that is fixed. */
export function hasRecorder({ loads, text, hooks }: HookFile): boolean {
  const isLoaded = hooks.some(({ isRecorder }) => isRecorder);
  return isLoaded || (loads === false && text.includes(`"${RECORDER_NAME}"`));
}

function findProblem(file: HookFile, context: Context): string | null {
  const hook = file.hooks.find(({ isRecorder }) => isRecorder);
  if (!hook) return describeFailure(file, context);
  if (hook.state !== 'active') return hook.stateReason;
  return isFile(getScriptPath(context))
    ? null
    : 'Its script is missing. Start recording again to restore it.';
}

/** The file that holds the recorder's hook, as it is on disk. Null if there is none. */
export async function loadRecorderFile(context: Context): Promise<HookFile | null> {
  const location = getRecorderLocation(context);
  if (tryStat(location.path) === null) return null;
  const [file] = await antigravity.load([location], { ...context, unsaved: new Map() });
  return file ?? null;
}

export function describeFailure({ path, loads, failure }: HookFile, context: Context): string {
  const name = formatPath(path, context);
  if (loads === null) return `${name} was not read. ${failure?.message}`;
  return `Antigravity discards all of ${name} (line ${failure?.line}, column ${failure?.column}). ${failure?.message}`;
}
