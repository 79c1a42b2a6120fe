import { join, resolve } from 'node:path';
import which from 'which';
import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { isFolder } from '../../../text/paths';

export const HOW_TO_CHOOSE_PYTHON = 'with --python or the setting hookbench.pythonPath';

/** The user's choice, else the project's virtual environment, else the Python on PATH. */
export function findInterpreter(root: string, context: Context): string {
  const path = context.env.PATH ?? context.env.Path ?? '';
  const candidates =
    context.python === null
      ? [...getEnvironmentPythons(join(root, '.venv')), 'python3', 'python']
      : expandPythonChoice(context.python, root, context.home);
  for (const candidate of candidates) {
    const found = which.sync(candidate, { path, nothrow: true });
    if (found !== null) return found;
  }
  throw new InputError(
    context.python === null
      ? `Python was not found in .venv or on PATH. SDK hooks need Python 3.10 or later. Install it, or choose an interpreter ${HOW_TO_CHOOSE_PYTHON}.`
      : `The Python interpreter ${quote(context.python)} was not found. Choose another ${HOW_TO_CHOOSE_PYTHON}.`,
  );
}

function getEnvironmentPythons(folder: string): string[] {
  return [join(folder, 'bin', 'python'), join(folder, 'Scripts', 'python.exe')];
}

/** The choice may be a name on PATH, a path from the project or the current folder, or a virtual environment. */
function expandPythonChoice(choice: string, root: string, home: string): string[] {
  const given = choice.replace(/^~(?=[\\/])/, () => home).replace('${workspaceFolder}', () => root);
  const paths = [resolve(root, given), resolve(given)];
  const files = paths.flatMap((path) => (isFolder(path) ? getEnvironmentPythons(path) : path));
  return /[\\/]/.test(given) ? files : [given, ...files];
}
