import { lstatSync, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

export const PLATFORMS = ['linux', 'darwin', 'win32'] as const;
export type Platform = (typeof PLATFORMS)[number];

/** Null for anything that can't be reached: missing, forbidden, or behind a loop of links. */
export function tryStat(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

export function isFolder(path: string): boolean {
  return tryStat(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return tryStat(path)?.isFile() ?? false;
}

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Sorted, and empty for a folder that can't be listed. */
export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function resolveRealPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** A folder counts as inside itself. */
export function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The nearest folder, from `start` upward, that holds `.git`. */
export function findGitRoot(start: string): string | null {
  for (let folder = start; ; folder = dirname(folder)) {
    if (tryStat(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return null;
  }
}

/** The folder and those above it, nearest first. Outside a repository, only the folder. */
export function getFoldersUpToGitRoot(opened: string): string[] {
  const root = findGitRoot(opened) ?? opened;
  const folders = [];
  for (let folder = opened; folder !== root; folder = dirname(folder)) folders.push(folder);
  return [...folders, root];
}

/**
 * The short name by which a user knows a path: from the workspace, else from `~`. Among several
 * roots it starts with its root's name, as in the Explorer, if that name tells the root apart.
 */
export function formatPath(
  path: string,
  { workspaces, home }: { workspaces: readonly string[]; home: string },
): string {
  const root = workspaces.find((workspace) => isInside(path, workspace));
  if (root !== undefined) {
    if (workspaces.length === 1) return relative(root, path) || '.';
    const namesakes = workspaces.filter((workspace) => basename(workspace) === basename(root));
    if (namesakes.length === 1) return join(basename(root), relative(root, path));
  }
  if (isInside(path, home)) return ['~', relative(home, path)].filter(Boolean).join(sep);
  return path;
}

export const DATA_FOLDER = '.hookbench';

/** Where Hookbench keeps what it stores for a user. */
export function getDataFolder(home: string): string {
  return join(home, DATA_FOLDER);
}

/** A file in the package's `assets` folder: scripts that are installed or run, never bundled. */
export function getAssetPath(...names: string[]): string {
  const packageRoot = basename(__dirname) === 'dist' ? '..' : '../../..';
  return join(__dirname, packageRoot, 'assets', ...names);
}
