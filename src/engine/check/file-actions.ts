import { chmodSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { updateFile } from '../edit/file-update';
import type { FileAction } from '../model/finding';
import { describeError, getErrorCode, InputError } from '../text/errors';
import { tryStat } from '../text/paths';
import { readSource } from '../text/source-file';

/** Carries out the parts of a fix that lie outside the hook file's text. None overwrites a file. */
export async function applyFileActions(actions: readonly FileAction[]): Promise<void> {
  for (const action of actions) {
    try {
      await apply(action);
    } catch (error) {
      if (getErrorCode(error) === undefined) throw error;
      throw new InputError(`${action.path} was not changed: ${describeError(error)}.`);
    }
  }
}

async function apply(action: FileAction): Promise<void> {
  const { path } = action;
  switch (action.kind) {
    case 'save-as-utf8': {
      const { writeFile } = await import('atomically');
      const { text, encoding, isUtf8 } = readSource(path);
      if (encoding === 'UTF-8' && !isUtf8)
        throw new InputError(`${path} is in an unknown encoding.`);
      return writeFile(path, Readable.from([text]));
    }
    case 'make-executable':
      return makeExecutable(path);
    case 'convert-line-ends':
      return rewrite(path, (text) => text.replaceAll('\r\n', '\n'));
    case 'prepend':
      return rewrite(path, (text) => (text.startsWith(action.text) ? text : action.text + text));
    case 'create':
      await updateFile(path, (current) => current ?? { text: action.text, hasBom: false });
      return action.executable ? makeExecutable(path) : undefined;
    case 'move':
      if (tryStat(action.to)) throw new InputError(`${path} was not moved: ${action.to} exists.`);
      mkdirSync(dirname(action.to), { recursive: true });
      return renameSync(path, action.to);
  }
}

/** Whoever may read the file may now run it. */
function makeExecutable(path: string): void {
  const { mode } = statSync(path);
  chmodSync(path, mode | ((mode & 0o444) >> 2));
}

/** Any byte order mark goes, since it would hide a script's #! line. */
async function rewrite(path: string, change: (text: string) => string): Promise<void> {
  await updateFile(path, (current) => current && { text: change(current.text), hasBom: false });
}
