// Turns the paths given on the command line into opened hook files.
import { readdirSync, type Dirent } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import type { Context } from '../model/context';
import { UNREADABLE_RULE } from '../model/finding';
import type { Unchecked } from '../model/unchecked';
import { SYSTEMS } from '../systems/registry';
import { describeError, InputError } from '../text/errors';
import { isFile, isFolder, isInside, resolveRealPath, tryStat } from '../text/paths';
import {
  CONFIGURED_SYSTEMS,
  mayBeHookFile,
  loadHookSet,
  openHookFile,
  openNamedFile,
  requireReadable,
  type OpenedFile,
} from './hook-set';
import { openPolicy } from './policies';
import { getProjectFiles, isProjectFilePath } from '../project/files';
import { acceptIgnored } from '../project/ignored';

const SKIPPED_FOLDERS = new Set(['.git', 'node_modules', '.venv', '__pycache__']);
const UNRECOGNIZED =
  "It is in neither a place nor a format that Hookbench knows, and may be another program's. Name the file to check it anyway.";
const LINKED =
  "It links to a folder elsewhere, which the search doesn't follow. Name it to search it.";

export interface Targets {
  opened: OpenedFile[];
  /** The project files among them, and the policies that were named. */
  dataPaths: string[];
  /** What was seen on the way, and not opened. */
  skipped: Unchecked[];
}

/**
 * Opens the hook files in `paths`, each once. With no paths, opens all that apply to the workspace.
 */
export async function findTargets(paths: readonly string[], context: Context): Promise<Targets> {
  const { opened, dataPaths, skipped } =
    paths.length === 0 ? await openWorkspace(context) : await openAll(paths, context);
  requireReadable(
    opened.map(({ file }) => file),
    context,
  );
  return { opened, dataPaths, skipped: acceptIgnored(skipped, context) };
}

export async function openTargets(
  paths: readonly string[],
  context: Context,
): Promise<OpenedFile[]> {
  return (await findTargets(paths, context)).opened;
}

async function openWorkspace(context: Context): Promise<Targets> {
  const set = await loadHookSet(context);
  return {
    opened: set.files.map((file) => ({ file, set })),
    dataPaths: getProjectFiles(context).map(({ path }) => path),
    skipped: [...(set.skipped ?? [])],
  };
}

async function openAll(paths: readonly string[], context: Context): Promise<Targets> {
  const byPath = new Map<string, OpenedFile>();
  const dataPaths = new Set<string>();
  const skipped: Unchecked[] = [];
  for (const given of paths) {
    const path = resolve(given);
    if (tryStat(path) === null) throw new InputError(`There is no file or folder ${given}.`);
    let found: OpenedFile[] = [];
    if (isFolder(path)) found = await openFolder(path, context, skipped, dataPaths);
    else if (isProjectFilePath(path) || (await openPolicy(path, context))) dataPaths.add(path);
    else found = [await openNamedFile(path, context)];
    for (const opened of found) byPath.set(opened.file.path, opened);
  }
  const unique = new Map(skipped.map((item) => [item.path, item]));
  return {
    opened: [...byPath.values()],
    dataPaths: [...dataPaths],
    skipped: [...unique.values()].filter(({ path }) => !byPath.has(path)),
  };
}

async function openFolder(
  folder: string,
  context: Context,
  skipped: Unchecked[],
  dataPaths: Set<string>,
): Promise<OpenedFile[]> {
  // Opening a file also loads the files that apply with it, so don't open those again.
  const loaded = new Map<string, OpenedFile>();
  const found = new Map<string, OpenedFile>();
  const passedOver: Unchecked[] = [];
  for (const path of findCandidates(folder, folder, context, skipped)) {
    if (isProjectFilePath(path)) {
      dataPaths.add(path);
      continue;
    }
    const opened = loaded.get(path) ?? (await openHookFile(path, context));
    if (!opened) {
      const isNamedAsHooks = SYSTEMS.some(({ fileName }) => fileName.test(basename(path)));
      if (isNamedAsHooks && extname(path) === '.json')
        passedOver.push({ path, level: 'info', reason: UNRECOGNIZED });
      continue;
    }
    found.set(path, opened);
    if (loaded.has(path)) continue;
    for (const file of opened.set.files) loaded.set(file.path, { file, set: opened.set });
  }
  // Hooks in a settings file or a manifest are known by their place, which only discovery looks at.
  const asWorkspace = { ...context, workspaces: [folder], workspaceOnly: true, memo: null };
  const isInWorkspace = context.workspaces.some((root) => root === folder);
  const set = await loadHookSet(isInWorkspace ? context : asWorkspace, CONFIGURED_SYSTEMS);
  // What the projects above a folder require holds for it too.
  for (const { path } of getProjectFiles(context, { path: folder, root: folder }))
    dataPaths.add(path);
  for (const file of set.files) {
    const isNew = isInside(file.path, folder) && !found.has(file.path);
    if (isNew) found.set(file.path, { file, set });
  }
  const known = (set.skipped ?? []).filter(({ path }) => isInside(path, folder));
  for (const item of [...passedOver, ...known]) skipped.push(item);
  return [...found.values()];
}

/** Links to folders are not followed, so that no file is found twice and no loop is entered. */
function* findCandidates(
  folder: string,
  top: string,
  context: Context,
  skipped: Unchecked[],
): Generator<string> {
  for (const entry of readEntries(folder, skipped)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const isVirtualEnvironment = isFile(join(path, 'pyvenv.cfg'));
      if (!SKIPPED_FOLDERS.has(entry.name) && !isVirtualEnvironment)
        yield* findCandidates(path, top, context, skipped);
    } else if (entry.isSymbolicLink() && isFolder(path)) {
      const leaves = !isInside(resolveRealPath(path), resolveRealPath(top));
      if (leaves && !SKIPPED_FOLDERS.has(entry.name))
        skipped.push({ path, level: 'info', reason: LINKED });
    } else if (
      isProjectFilePath(path) ||
      SYSTEMS.some((system) => mayBeHookFile(system, path, context))
    )
      yield path;
  }
}

function readEntries(folder: string, skipped: Unchecked[]): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    const reason = `The folder can't be read: ${describeError(error)}.`;
    skipped.push({ path: folder, level: 'warning', rule: UNREADABLE_RULE, reason });
    return [];
  }
}
