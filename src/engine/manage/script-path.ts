import { dirname, relative, sep } from 'node:path';
import { quotePath, getRelativePath } from '../check/rules/command-rule';
import type { Context } from '../model/context';
import type { ConfigLocation } from '../model/hook';
import { isInside } from '../text/paths';

/** Where a place's commands start; null for a user's file that runs in whichever project is open. */
export function getFixedWorkingDirectory({
  root,
  path,
  workingDirectory,
}: ConfigLocation): string | null {
  return root !== null || workingDirectory === dirname(path) ? workingDirectory : null;
}

/** Whether whoever has the hook file has this file too, in the same place beside it. */
export function isSharedWith(location: ConfigLocation, path: string): boolean {
  const home = location.plugin?.folder ?? location.root ?? dirname(location.path);
  return getFixedWorkingDirectory(location) !== null && isInside(path, home);
}

/**
 * A file as one word of a command in `place`: relative if it travels with the hook file, else from
 * `~`, else absolute. `isProgram` keeps the shell from searching PATH; `like` lends its quotes.
 */
export function toCommandWord(
  path: string,
  location: ConfigLocation,
  { home, platform }: Context,
  { isProgram = false, quoteLike = '' } = {},
): string {
  const isWindows = platform === 'win32';
  const folder = getFixedWorkingDirectory(location);
  let written = path.split(sep).join('/');
  if (folder !== null && isSharedWith(location, path)) {
    written = getRelativePath(path, folder);
    if (/^[-+]/.test(written) || (isProgram && !written.includes('/'))) written = `./${written}`;
  } else if (!isWindows && path !== home && isInside(path, home)) {
    written = `~/${relative(home, path)}`;
  }
  // cmd takes a forward slash in a program's name for the start of an option.
  return quotePath(written, isWindows && isProgram ? `${quoteLike}\\` : quoteLike, isWindows);
}
