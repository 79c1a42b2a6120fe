import { dirname, extname, join } from 'node:path';
import { guessInterpreter, readScriptHead } from '../check/rules/script-file';
import type { Context } from '../model/context';
import type { ConfigLocation } from '../model/hook';
import { EditError } from '../text/errors';
import { formatPath, isFile, listFolder, tryStat } from '../text/paths';
import { requireInterpreter } from './interpreters';
import { LANGUAGES } from './languages';
import { scriptFolderOf } from './new-script';
import { wordFor } from './script-path';

const PROJECT_FOLDERS = ['hooks', 'scripts'];
const MOST_OFFERED = 50;

/** Scripts in the folders where hooks' scripts usually lie. */
export function scriptsNear(place: ConfigLocation): string[] {
  const { root } = place;
  const inProject = root === null ? [] : PROJECT_FOLDERS.map((name) => join(root, name));
  return [
    scriptFolderOf(place),
    dirname(place.path),
    join(dirname(place.path), 'scripts'),
    ...inProject,
  ]
    .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)))
    .filter((path) =>
      guessInterpreter(path) ? isFile(path) : readScriptHead(path).startsWith('#!'),
    )
    .slice(0, MOST_OFFERED);
}

/** The command that runs a script from `place`. It refuses one that could not start. */
export async function commandForScript(
  path: string,
  place: ConfigLocation,
  context: Context,
): Promise<string> {
  const head = readScriptHead(path);
  const named = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(?:\S*\/)?([\w.]+)/.exec(head)?.[1];
  const usual = guessInterpreter(path);
  const isExecutable = isFile(path) && ((tryStat(path)?.mode ?? 0) & 0o111) !== 0;
  const startsItself =
    context.platform === 'win32'
      ? /\.(exe|cmd|bat)$/i.test(path)
      : isExecutable && (head === '' ? usual === null : /^#![^\r\n]*\n/.test(head));
  if (startsItself) return wordFor(path, place, context, { isProgram: true });

  const language = LANGUAGES.find(({ extension }) => extension === extname(path).toLowerCase());
  const isLanguages = language && (named === undefined || language.programs.includes(named));
  const programs = isLanguages ? language.programs : [named ?? usual].filter((it) => it !== null);
  if (programs.length === 0 || !isFile(path)) {
    throw new EditError(
      `it is not known what runs ${formatPath(path, context)}. Give it a #! line, or type the command.`,
    );
  }
  return `${await requireInterpreter(programs, context)} ${wordFor(path, place, context)}`;
}
