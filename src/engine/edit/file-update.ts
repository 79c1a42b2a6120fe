import { accessSync, constants, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { describeError, getErrorCode, InputError } from '../text/errors';
import { resolveRealPath } from '../text/paths';
import { readSource } from '../text/source-file';

/** A file's whole content. Null stands for a file that doesn't exist. */
export type FileContent = { text: string; hasBom: boolean } | null;

export interface FileChange {
  path: string;
  before: FileContent;
  after: FileContent;
}

const LOCK = {
  realpath: false,
  stale: 5000,
  retries: { retries: 200, minTimeout: 10, maxTimeout: 100, randomize: true },
};

/**
 * Reads, changes and writes a file under a lock, so that edits from several processes all survive.
 * The write is atomic, since the host reads a half-written file as one with no hooks. Symlinks and
 * modes are kept. Returns null when `change` changed nothing.
 */
export async function updateFile(
  path: string,
  change: (current: FileContent) => FileContent | Promise<FileContent>,
): Promise<FileChange | null> {
  const [{ writeFile }, { lock }] = await Promise.all([
    import('atomically'),
    import('proper-lockfile'),
  ]);
  const target = resolveRealPath(path);
  try {
    mkdirSync(dirname(target), { recursive: true });
    const release = await lock(target, LOCK);
    try {
      const before = readContent(path);
      const after = await change(before);
      if (isSameContent(before, after)) return null;
      // A rename would replace a read-only file without complaint.
      if (before) accessSync(target, constants.W_OK);
      if (after) await writeFile(target, streamOf(after));
      else rmSync(target);
      return { path, before, after };
    } finally {
      await release();
    }
  } catch (error) {
    if (getErrorCode(error) === undefined) throw error;
    throw new InputError(`${path} was not changed: ${describeError(error)}.`);
  }
}

export function isSameContent(a: FileContent, b: FileContent): boolean {
  return a?.text === b?.text && a?.hasBom === b?.hasBom;
}

/** Given a string, `atomically` takes a short write on a full disk for a whole one. */
function streamOf({ text, hasBom }: NonNullable<FileContent>): Readable {
  return Readable.from([(hasBom ? '\uFEFF' : '') + text]);
}

function readContent(path: string): FileContent {
  // A broken link or a loop of them is no missing file: writing would replace the link.
  if (!lstatSync(path, { throwIfNoEntry: false })) return null;
  try {
    const { text, hasBom, isUtf8 } = readSource(path);
    if (!isUtf8) throw new InputError('is not saved as UTF-8, and an edit would damage it');
    return { text, hasBom };
  } catch (error) {
    throw new InputError(`${path} was not changed: it ${describeError(error)}.`);
  }
}
