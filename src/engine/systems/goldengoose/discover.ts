import { resolve } from 'node:path';
import type { Context } from '../../model/context';
import type { ConfigLocation } from '../../model/hook';
import { resolveRealPath, tryStat } from '../../text/paths';
import { getHooksPath } from './facts';
import { SYSTEM_ID } from './model';

function createProjectLocation(root: string): ConfigLocation {
  return {
    system: SYSTEM_ID,
    path: getHooksPath(root),
    scope: 'workspace',
    discovery: 'read',
    root,
    workingDirectory: root,
    plugin: null,
  };
}

/** Where hook files can be, in order of precedence. The user's hooks also run in the project's root. */
export function getConfigLocations({ workspaces, home, workspaceOnly }: Context): ConfigLocation[] {
  const projects = workspaces
    .filter((root) => resolveRealPath(root) !== resolveRealPath(home))
    .map(createProjectLocation);
  const workingDirectory = workspaces[0] ?? null;
  const user: ConfigLocation = {
    ...createProjectLocation(home),
    scope: 'global',
    root: null,
    workingDirectory,
  };
  return workspaceOnly ? projects : [...projects, user];
}

export function discover(context: Context): ConfigLocation[] {
  return getConfigLocations(context).filter(
    ({ path }) => tryStat(path) !== null || context.unsaved.has(path),
  );
}

/** Recognizes the hook file of a project outside the workspace. */
export function recognize(path: string): ConfigLocation | null {
  const root = resolve(path, '../../..');
  return getHooksPath(root) === path ? createProjectLocation(root) : null;
}
