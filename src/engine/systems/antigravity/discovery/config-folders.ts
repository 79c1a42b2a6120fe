import { join } from 'node:path';
import type { Context } from '../../../model/context';
import { getFoldersUpToGitRoot } from '../../../text/paths';
import { getGlobalFolder, WORKSPACE_FOLDERS } from '../facts/locations';

/** A folder that may hold a hooks.json, a plugins.json and plugins. */
export interface ConfigFolder {
  path: string;
  /** The project folder that holds it; null for the global one. */
  root: string | null;
}

/** Every candidate, whether it exists or not: the nearest first, and the global one last. */
export function getConfigFolders(context: Context): ConfigFolder[] {
  const roots = context.workspaces
    .flatMap((workspace) =>
      getFoldersUpToGitRoot(workspace).map((root, distance) => ({ root, distance })),
    )
    .sort((a, b) => a.distance - b.distance)
    .map(({ root }) => root);
  const folders: ConfigFolder[] = [...new Set(roots)].flatMap((root) =>
    WORKSPACE_FOLDERS.map((name) => ({ path: join(root, name), root })),
  );
  if (!context.workspaceOnly) folders.push({ path: getGlobalFolder(context.home), root: null });
  return folders;
}
