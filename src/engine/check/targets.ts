// Turns the paths given on the command line into opened hook files.
import { readdirSync, type Dirent } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Context } from '../model/context';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { isFile, isFolder, tryStat } from '../text/paths';
import {
  mayBeHookFile,
  loadHookSet,
  openHookFile,
  openNamedFile,
  requireReadable,
  type OpenedFile,
} from './hook-set';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules', '.venv', '__pycache__']);

/**
 * Opens the hook files in `paths`, each once. With no paths, opens all that apply to the workspace.
 */
export async function openTargets(
  paths: readonly string[],
  context: Context,
): Promise<OpenedFile[]> {
  const opened = paths.length === 0 ? await openWorkspace(context) : await openAll(paths, context);
  requireReadable(
    opened.map(({ file }) => file),
    context,
  );
  return opened;
}

async function openWorkspace(context: Context): Promise<OpenedFile[]> {
  const set = await loadHookSet(context);
  return set.files.map((file) => ({ file, set }));
}

async function openAll(paths: readonly string[], context: Context): Promise<OpenedFile[]> {
  const byPath = new Map<string, OpenedFile>();
  for (const given of paths) {
    const path = resolve(given);
    if (tryStat(path) === null) throw new InputError(`There is no file or folder ${given}.`);
    const found = isFolder(path)
      ? await openFolder(path, context)
      : [await openNamedFile(path, context)];
    for (const opened of found) byPath.set(opened.file.path, opened);
  }
  return [...byPath.values()];
}

async function openFolder(folder: string, context: Context): Promise<OpenedFile[]> {
  // Opening a file also loads the files that apply with it, so don't open those again.
  const loaded = new Map<string, OpenedFile>();
  const found = [];
  for (const path of findCandidates(folder, context)) {
    const opened = loaded.get(path) ?? (await openHookFile(path, context));
    if (!opened) continue;
    found.push(opened);
    if (loaded.has(path)) continue;
    for (const file of opened.set.files) loaded.set(file.path, { file, set: opened.set });
  }
  return found;
}

/** Links to folders are not followed, so that no file is found twice and no loop is entered. */
function* findCandidates(folder: string, context: Context): Generator<string> {
  for (const entry of readEntries(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const isVirtualEnvironment = isFile(join(path, 'pyvenv.cfg'));
      if (!SKIPPED_FOLDERS.has(entry.name) && !isVirtualEnvironment)
        yield* findCandidates(path, context);
    } else if (SYSTEMS.some((system) => mayBeHookFile(system, path, context))) yield path;
  }
}

function readEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}
