// Starts and stops recording, by adding the recorder's hook to the global hooks.json or removing it.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdit } from '../../../../edit/apply-edit';
import { readContent } from '../../../../edit/file-update';
import type { Context } from '../../../../model/context';
import type { FileContent, FileOperation } from '../../../../model/workspace-edit';
import { InputError } from '../../../../text/errors';
import { getProperties, parseJsonDocument } from '../../../../text/json-document';
import { describeLimit, LIMITS } from '../../../../text/limits';
import { getAssetPath, isInside } from '../../../../text/paths';
import { requireValidLimits, planStoreLimits, type StoreLimits } from '../store/limits';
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
import {
  describeFailure,
  hasRecorder,
  loadRecorderFile,
  readState,
  type RecorderState,
} from './status';

/** Also repairs a recorder that is already on. False when the hook file needed no change. */
export async function startRecording(
  context: Context,
  limits: Partial<StoreLimits> = {},
): Promise<boolean> {
  requireValidLimits(limits);
  await requireLoadable(context);
  const { path } = getRecorderLocation(context);
  const madeFolder = findOutermostMissingFolder(dirname(path));
  // This runs while the hook file is locked and not yet written, so it sees the original.
  const updateState = (saved: FileContent): FileContent => {
    const current = readContent(path);
    const before = current?.text ?? '{}\n';
    if (removeRecorderHook(before) !== before && readState(context) !== null) return saved;
    const emptyOriginal = hasHooks(before) ? undefined : current;
    const state: RecorderState = { version: 1, madeFolder, emptyOriginal };
    return { text: `${JSON.stringify(state)}\n`, hasBom: false };
  };
  const updateHooks = async (current: FileContent): Promise<FileContent> => {
    await requireLoadable(context);
    const before = current?.text ?? '{}\n';
    const text = addRecorderHook(before, (event) => getRecorderCommand(event, context));
    if (Buffer.byteLength(text) > LIMITS.configBytes) {
      throw new InputError(
        `Recording was not started: ${path} would be ${describeLimit('configBytes')}.`,
      );
    }
    return { text, hasBom: current?.hasBom ?? false };
  };
  // The script is tested from the hook file's folder before any hook names it.
  await applyEdit({
    operations: [...planScript(context, limits), { kind: 'create-folder', path: dirname(path) }],
  });
  try {
    await testRecorder(context);
    const undo = await applyEdit({
      operations: [
        { kind: 'update', path: getStorePaths(context).state, update: updateState, mode: 0o600 },
        { kind: 'update', path, update: updateHooks, isHookFile: true },
      ],
    });
    return undo.operations.some((operation) => operation.path === path);
  } catch (error) {
    await deleteEmptyFolders(dirname(path), madeFolder);
    throw error;
  }
}

/** Removes only the recorder's hook, and keeps the recordings. False when it wasn't there. */
export async function stopRecording(context: Context): Promise<boolean> {
  const file = await loadRecorderFile(context);
  if (file?.loads === null) throw new InputError(describeFailure(file, context));
  if (!file || !hasRecorder(file)) return false;
  const state = readState(context);
  const update = (current: FileContent): FileContent => {
    if (!current) return null;
    if (parseJsonDocument(current.text).errors.some(({ kind }) => kind === 'syntax')) {
      throw new InputError(
        `The recorder was not removed. ${describeFailure(file, context)} Fix that, then stop again.`,
      );
    }
    const text = removeRecorderHook(current.text);
    return hasHooks(text) || state?.emptyOriginal === undefined
      ? { ...current, text }
      : state.emptyOriginal;
  };
  const undo = await applyEdit({
    operations: [{ kind: 'update', path: file.path, update, isHookFile: true }],
  });
  await deleteEmptyFolders(dirname(file.path), state?.madeFolder);
  return undo.operations.length > 0;
}

async function requireLoadable(context: Context): Promise<void> {
  const file = await loadRecorderFile(context);
  if (!file || file.loads) return;
  throw new InputError(
    `Recording was not started. ${describeFailure(file, context)} Fix that first.`,
  );
}

function planScript(context: Context, limits: Partial<StoreLimits>): FileOperation[] {
  const { data } = getStorePaths(context);
  const bytes = readFileSync(getAssetPath('recorder', getScriptName(context)));
  return [
    { kind: 'create-folder', path: data, mode: 0o700 },
    { kind: 'set-mode', path: data, mode: 0o700 },
    { kind: 'write', path: getScriptPath(context), bytes, mode: 0o600 },
    ...planStoreLimits(context, limits),
  ];
}

function hasHooks(text: string): boolean {
  return getProperties(parseJsonDocument(text).root).length > 0;
}

function findOutermostMissingFolder(folder: string): string | undefined {
  if (existsSync(folder) || dirname(folder) === folder) return undefined;
  return findOutermostMissingFolder(dirname(folder)) ?? folder;
}

async function deleteEmptyFolders(innermost: string, outermost: string | undefined): Promise<void> {
  const operations: FileOperation[] = [];
  for (let path = innermost; outermost && isInside(path, outermost); path = dirname(path)) {
    operations.push({ kind: 'delete-folder', path });
    if (path === outermost) break;
  }
  await applyEdit({ operations });
}
