// Finds and loads the project files that apply to a workspace, or to one hook file.
import { basename, dirname, join } from 'node:path';
import { createContext, getMemo, memoize, readCurrentSource, type Context } from '../model/context';
import { InputError } from '../text/errors';
import { getFoldersUpToGitRoot, isInside, isLink, listFolder, tryStat } from '../text/paths';
import { createBrokenSettings, parseProjectFile, type ProjectSettings } from './parse';

export const PROJECT_FILE_NAME = 'hookbench.json';
/** Filling it lists a folder, so it is kept until a project file changes. */
export const PROJECT_NAME_CACHE = 'project file names';
const CONFIG_FOLDER = '.agents';

export interface ProjectFile extends ProjectSettings {
  path: string;
  /** The folder that it is the project file of. */
  root: string;
  text: string;
}

/** A file or folder, and the project folder that it belongs to if that is known. */
export interface Located {
  path: string;
  root?: string | null;
}

export function getProjectFilePath(root: string): string {
  return join(root, CONFIG_FOLDER, PROJECT_FILE_NAME);
}

/** macOS and Windows would read it in any letter case, and CI must agree with them. */
function isProjectFileName(name: string): boolean {
  return name.toLowerCase() === PROJECT_FILE_NAME;
}

export function isProjectFilePath(path: string): boolean {
  return isProjectFileName(basename(path)) && basename(dirname(path)) === CONFIG_FOLDER;
}

/**
 * The folders whose project file would apply, nearest first. A project file covers its own folder
 * and those below it. The workspace's also cover the global hooks, and those of the folders above.
 */
export function getProjectRoots(context: Context, located?: Located): string[] {
  const getParents = (folder: string): string[] =>
    memoize(context, 'project roots', folder, () => getFoldersUpToGitRoot(folder));
  const start = located && (located.root ?? located.path);
  const workspace = context.workspaces.find((root) => start && isInside(start, root));
  if (start === undefined || workspace === undefined) {
    const ofWorkspace = [...new Set(context.workspaces.flatMap(getParents))];
    const isOtherProject = located?.root && !ofWorkspace.includes(located.root);
    return start !== undefined && isOtherProject ? getParents(start) : ofWorkspace;
  }
  const between: string[] = [];
  for (let folder = start; folder.length > workspace.length; folder = dirname(folder))
    between.push(folder);
  return [...between, ...getParents(workspace)];
}

/** Those that apply to one file or else to the workspace, nearest first. */
export function getProjectFiles(context: Context, located?: Located): ProjectFile[] {
  return getProjectRoots(context, located).flatMap((root) => loadProjectFile(root, context) ?? []);
}

/** Null if the folder has none. */
export function loadProjectFile(root: string, context: Context): ProjectFile | null {
  const path = getProjectFilePath(root);
  const cache = getMemo<ProjectFile | null>(context, 'project file');
  const [cached, unsaved] = [cache.get(path), context.unsaved.get(path)];
  if (cached !== undefined && (unsaved === undefined || unsaved === cached?.text)) return cached;
  const exists = unsaved !== undefined || tryStat(path) !== null || isLink(path);
  const name = exists ? PROJECT_FILE_NAME : findOtherSpelling(dirname(path), context);
  const found = name && join(dirname(path), name);
  const file = found ? { path: found, root, ...readSettings(found, context) } : null;
  cache.set(path, file);
  return file;
}

function findOtherSpelling(folder: string, context: Context): string | undefined {
  return memoize(context, PROJECT_NAME_CACHE, folder, () =>
    listFolder(folder).find((name) => isProjectFileName(name) && name !== PROJECT_FILE_NAME),
  );
}

function readSettings(path: string, context: Context): ProjectSettings & { text: string } {
  try {
    const { text } = readCurrentSource(path, context);
    return { text, ...parseProjectFile(text) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const settings = createBrokenSettings(`The file ${error.message}.`, 'Repair or remove it.');
    return { text: '', ...settings };
  }
}

/** As `createContext`, with the project's version of Antigravity unless the options give one. */
export function createProjectContext(options: Partial<Context>): Context {
  const context = createContext(options);
  const agyVersion = context.agyVersion ?? getProjectFiles(context).find(({ agy }) => agy)?.agy;
  return { ...context, agyVersion: agyVersion ?? null };
}
