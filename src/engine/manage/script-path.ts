// How to write a script's path in a hook's command.
import { dirname, relative, sep } from 'node:path';
import { quotePath, getRelativePath } from '../check/rules/command-rule';
import type { Context } from '../model/context';
import type { ConfigLocation } from '../model/hook';
import { isInside } from '../text/paths';

/** The folder that a file's commands run in. Null if they run in whichever project is open. */
export function getFixedWorkingDirectory({
  root,
  path,
  workingDirectory,
}: ConfigLocation): string | null {
  return root !== null || workingDirectory === dirname(path) ? workingDirectory : null;
}

/** Whether `path` is in the same project or plugin as the hook file, and so is shared with it. */
export function isSharedWith(location: ConfigLocation, path: string): boolean {
  const home = location.plugin?.folder ?? location.root ?? dirname(location.path);
  return getFixedWorkingDirectory(location) !== null && isInside(path, home);
}

/**
 * Writes a path as one word of a command: relative if it is shared with the hook file, else from
 * `~`, else absolute. `isProgram` keeps the shell from searching PATH. The word is quoted in the
 * same way as `quoteLike`.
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
  // cmd.exe reads a forward slash in a program's name as the start of an option.
  return quotePath(written, isWindows && isProgram ? `${quoteLike}\\` : quoteLike, isWindows);
}
