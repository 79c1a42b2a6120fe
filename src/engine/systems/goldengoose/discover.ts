import { resolve } from 'node:path';
import type { Context } from '../../model/context';
import type { ConfigLocation } from '../../model/hook';
import { resolveRealPath, tryStat } from '../../text/paths';
import { hooksPathIn } from './facts';
import { SYSTEM_ID } from './model';

function projectPlace(root: string): ConfigLocation {
  return {
    system: SYSTEM_ID,
    path: hooksPathIn(root),
    scope: 'workspace',
    discovery: 'read',
    root,
    workingDirectory: root,
    plugin: null,
  };
}

/** Where hook files can be, strongest first. The user's hooks, too, run in the project's root. */
export function possiblePlaces({ workspaces, home, workspaceOnly }: Context): ConfigLocation[] {
  const projects = workspaces
    .filter((root) => resolveRealPath(root) !== resolveRealPath(home))
    .map(projectPlace);
  const workingDirectory = workspaces[0] ?? null;
  const user: ConfigLocation = {
    ...projectPlace(home),
    scope: 'global',
    root: null,
    workingDirectory,
  };
  return workspaceOnly ? projects : [...projects, user];
}

export function discover(context: Context): ConfigLocation[] {
  return possiblePlaces(context).filter(
    ({ path }) => tryStat(path) !== null || context.unsaved.has(path),
  );
}

/** The file of a project other than the workspace. */
export function recognize(path: string): ConfigLocation | null {
  const root = resolve(path, '../../..');
  return hooksPathIn(root) === path ? projectPlace(root) : null;
}
