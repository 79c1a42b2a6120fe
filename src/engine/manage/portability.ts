// Notes about a new hook that works here and now, but may not from a desktop app or another machine.
import { dirname, join, relative, sep } from 'node:path';
import type { Context } from '../model/context';
import { formatList, quote } from '../text/format';
import { formatPath, isInside, isLink, resolveRealPath } from '../text/paths';
import { isIgnoredByGit } from './ignored-files';
import { findOnPath } from './languages';

/** The folders of version managers, which a shell's start-up file puts on PATH. */
const VERSION_MANAGER =
  /[\\/]\.?(nvm|fnm|volta|asdf|mise|nodenv|nvs|proto|pyenv)(_multishells)?[\\/]/;

export async function getVersionManagerNotes(program: string, context: Context): Promise<string[]> {
  const managers = (await findOnPath(program, context)).map((it) => VERSION_MANAGER.exec(it)?.[1]);
  const [manager] = managers;
  if (manager === undefined || managers.includes(undefined)) return [];
  return [
    `${quote(program)} is on PATH only through ${manager}. An agent that is started from the desktop may not find it, and then a guard blocks its calls and other hooks do nothing. Start the agent from a terminal, or install ${program} system-wide.`,
  ];
}

/** For a project: the files that a hook needs and that git ignores, though it commits the hook. */
export async function getIgnoredNotes(
  hookFiles: readonly string[],
  needed: readonly string[],
  context: Context,
): Promise<string[]> {
  const findIgnored = (paths: readonly string[]): Promise<boolean[]> =>
    Promise.all(paths.map((path) => isIgnoredByGit(path, context)));
  const isIgnored = await findIgnored(needed);
  if (!isIgnored.includes(true) || !(await findIgnored(hookFiles)).includes(false)) return [];
  const names = needed.filter((_, at) => isIgnored[at]).map((path) => formatPath(path, context));
  return [
    `Git ignores ${formatList(names, 'and')}, but not the hook. A teammate would lack what it needs, which can block tool calls. Add an exception to .gitignore.`,
  ];
}

/** For a hook file that is a link, as into a dotfiles repository: the new files that stay outside. */
export function getLinkNotes(
  hookFile: string,
  newFiles: readonly string[],
  context: Context,
): string[] {
  const [folder, target] = [dirname(hookFile), resolveRealPath(hookFile)];
  if (!isLink(hookFile) || dirname(target) === resolveRealPath(folder)) return [];
  const getEntry = (path: string): string =>
    join(folder, relative(folder, path).split(sep)[0] ?? '');
  const left = newFiles.filter(
    (path) => path !== hookFile && isInside(path, folder) && !isLink(getEntry(path)),
  );
  if (left.length === 0) return [];
  const show = (path: string): string => formatPath(path, context);
  const entries = formatList([...new Set(left.map(getEntry))].map(show), 'and');
  return [
    `${show(hookFile)} is a link to ${show(target)}, but the hook's files stay behind in ${show(folder)}. On another machine the script would be missing, which can block tool calls. Move ${entries} to ${show(dirname(target))}, and link back in the same way.`,
  ];
}
