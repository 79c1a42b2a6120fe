import { dirname, extname, join } from 'node:path';
import { guessInterpreter, readScriptHead } from '../check/rules/script-file';
import type { Context } from '../model/context';
import type { ConfigLocation } from '../model/hook';
import { EditError } from '../text/errors';
import { formatPath, isFile, listFolder, tryStat } from '../text/paths';
import { LANGUAGES, requireInterpreter } from './languages';
import { getScriptFolder } from './new-script';
import { toCommandWord } from './script-path';

const PROJECT_FOLDERS = ['hooks', 'scripts'];
const MAX_SCRIPTS = 50;

/** Lists the scripts in the folders where hook scripts are usually kept. */
export function findNearbyScripts(location: ConfigLocation): string[] {
  const { root } = location;
  const inProject = root === null ? [] : PROJECT_FOLDERS.map((name) => join(root, name));
  return [
    getScriptFolder(location),
    dirname(location.path),
    join(dirname(location.path), 'scripts'),
    ...inProject,
  ]
    .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)))
    .filter((path) =>
      guessInterpreter(path) ? isFile(path) : readScriptHead(path).startsWith('#!'),
    )
    .slice(0, MAX_SCRIPTS);
}

/** Builds the command that runs a script from `location`. Throws if the script could not start. */
export async function createScriptCommand(
  path: string,
  location: ConfigLocation,
  context: Context,
): Promise<string> {
  const head = readScriptHead(path);
  const shebangProgram = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(?:\S*\/)?([\w.]+)/.exec(head)?.[1];
  const guessedProgram = guessInterpreter(path);
  const isExecutable = isFile(path) && ((tryStat(path)?.mode ?? 0) & 0o111) !== 0;
  const runsDirectly =
    context.platform === 'win32'
      ? /\.(exe|cmd|bat)$/i.test(path)
      : isExecutable && (head === '' ? guessedProgram === null : /^#![^\r\n]*\n/.test(head));
  if (runsDirectly) return toCommandWord(path, location, context, { isProgram: true });

  const language = LANGUAGES.find(({ extension }) => extension === extname(path).toLowerCase());
  const matchesLanguage =
    language && (shebangProgram === undefined || language.programs.includes(shebangProgram));
  const programs = matchesLanguage
    ? language.programs
    : [shebangProgram ?? guessedProgram].filter((it) => it !== null);
  if (programs.length === 0 || !isFile(path)) {
    throw new EditError(
      `no interpreter is known for ${formatPath(path, context)}. Add a #! line to it, or type the command.`,
    );
  }
  return `${await requireInterpreter(programs, context)} ${toCommandWord(path, location, context)}`;
}
