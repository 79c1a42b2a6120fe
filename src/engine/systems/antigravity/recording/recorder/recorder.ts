import { chmodSync, mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { updateFile, type FileContent } from '../../../../edit/file-update';
import type { Context } from '../../../../model/context';
import { describeError, getErrorCode, InputError } from '../../../../text/errors';
import { getProperties, parseJsonDocument } from '../../../../text/json-document';
import { describeLimit, LIMITS } from '../../../../text/limits';
import { getAssetPath, isInside } from '../../../../text/paths';
import { requireValidLimits, writeStoreLimits, type StoreLimits } from '../store/limits';
import { getStorePaths } from '../store/paths';
import {
  addRecorderHook,
  getRecorderCommand,
  getRecorderLocation,
  getScriptName,
  getScriptPath,
  removeRecorderHook,
} from './hook';
import { testRecorder } from './self-test';
import { readState, writeState } from './state';
import { describeFailure, hasRecorder, loadRecorderFile } from './status';

/** Also mends a recorder that is on already. False when the hook file needed no change. */
export async function startRecording(
  context: Context,
  limits: Partial<StoreLimits> = {},
): Promise<boolean> {
  requireValidLimits(limits);
  await requireLoadable(context);
  const { path } = getRecorderLocation(context);
  let madeFolder: string | undefined;
  try {
    await installScript(context, limits);
    madeFolder = mkdirSync(dirname(path), { recursive: true });
    await testRecorder(context);
    const change = await updateFile(path, async (current) => {
      await requireLoadable(context);
      const before = current?.text ?? '{}\n';
      const text = addRecorderHook(before, (event) => getRecorderCommand(event, context));
      if (Buffer.byteLength(text) > LIMITS.configBytes) {
        throw new InputError(
          `Recording was not started: ${path} would be ${describeLimit('configBytes')}.`,
        );
      }
      if (removeRecorderHook(before) === before || readState(context) === null) {
        await writeState(context, {
          version: 1,
          madeFolder,
          emptyOriginal: hasHooks(before) ? undefined : current,
        });
      }
      return { text, hasBom: current?.hasBom ?? false };
    });
    return change !== null;
  } catch (error) {
    removeEmptyFolders(dirname(path), madeFolder);
    if (getErrorCode(error) === undefined) throw error;
    const { path: failedPath = getStorePaths(context).data } = error as NodeJS.ErrnoException;
    throw new InputError(
      `Recording was not started: ${failedPath} can't be written: ${describeError(error)}.`,
    );
  }
}

/** Removes only the recorder's hook, and keeps the recordings. False when it wasn't there. */
export async function stopRecording(context: Context): Promise<boolean> {
  const file = await loadRecorderFile(context);
  if (file?.loads === null) throw new InputError(describeFailure(file, context));
  if (!file || !hasRecorder(file)) return false;
  const state = readState(context);
  const change = await updateFile(file.path, (current): FileContent => {
    if (!current) return null;
    if (parseJsonDocument(current.text).errors.some(({ kind }) => kind === 'syntax')) {
      throw new InputError(
        `The recorder was not removed, since ${describeFailure(file, context)} Fix that, then stop again.`,
      );
    }
    const text = removeRecorderHook(current.text);
    return hasHooks(text) || state?.emptyOriginal === undefined
      ? { ...current, text }
      : state.emptyOriginal;
  });
  if (change?.after === null) removeEmptyFolders(dirname(file.path), state?.madeFolder);
  return change !== null;
}

async function requireLoadable(context: Context): Promise<void> {
  const file = await loadRecorderFile(context);
  if (!file || file.loads) return;
  throw new InputError(
    `Recording was not started, since ${describeFailure(file, context)} Fix that first.`,
  );
}

async function installScript(context: Context, limits: Partial<StoreLimits>): Promise<void> {
  const { writeFile } = await import('atomically');
  const { data } = getStorePaths(context);
  mkdirSync(data, { recursive: true, mode: 0o700 });
  chmodSync(data, 0o700);
  const script = readFileSync(getAssetPath('recorder', getScriptName(context)));
  await writeFile(getScriptPath(context), script, { mode: 0o600 });
  await writeStoreLimits(context, limits);
}

function hasHooks(text: string): boolean {
  return getProperties(parseJsonDocument(text).root).length > 0;
}

function removeEmptyFolders(innermost: string, outermost: string | undefined): void {
  try {
    for (
      let folder = innermost;
      outermost && isInside(folder, outermost);
      folder = dirname(folder)
    ) {
      rmdirSync(folder);
    }
  } catch {
    // Something else has come to live there, so the folder stays.
  }
}
