// Reading and replacing one file, for a caller that holds its lock.
import { accessSync, constants, lstatSync, readFileSync, rmSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import type { FileContent, WriteFile } from '../model/workspace-edit';
import { describeError, InputError } from '../text/errors';
import { readSource, type SourceFile } from '../text/source-file';

export type { FileContent };

/** A text file before and after a planned change, to show as a diff. */
export interface FileChange {
  path: string;
  before: FileContent;
  after: FileContent;
}

export function isSameContent(a: FileContent, b: FileContent): boolean {
  return a?.text === b?.text && a?.hasBom === b?.hasBom;
}

export function isSameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}

export function encodeContent(content: FileContent): Uint8Array | null {
  return content && Buffer.from((content.hasBom ? '\uFEFF' : '') + content.text);
}

/** A broken symlink counts as existing, since writing there would replace the link. */
export function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export function readBytes(path: string): Uint8Array | null {
  if (!exists(path)) return null;
  if (statSync(path).isFile()) return readFileSync(path);
  throw new InputError(`${path} was not changed: it is not a regular file.`);
}

export function readContent(path: string): FileContent {
  if (!exists(path)) return null;
  const { text, hasBom, isUtf8 } = readText(path);
  if (isUtf8) return { text, hasBom };
  throw new InputError(
    `${path} was not changed: it is not saved as UTF-8, and an edit would damage it.`,
  );
}

/** The text of a file in UTF-8, or in an encoding that its byte order mark names. */
export function readAnyEncoding(path: string): string {
  const { text, encoding, isUtf8 } = readText(path);
  if (encoding === 'UTF-8' && !isUtf8) throw new InputError(`${path} is in an unknown encoding.`);
  return text;
}

function readText(path: string): SourceFile {
  try {
    return readSource(path);
  } catch (error) {
    throw new InputError(`${path} was not changed: it ${describeError(error)}.`);
  }
}

/** Atomic, since an agent reads a half-written hook file as one with no hooks. Null deletes. */
export async function replaceFile(
  realPath: string,
  bytes: Uint8Array | null,
  { mode, allowReadOnly }: Pick<WriteFile, 'mode' | 'allowReadOnly'>,
): Promise<void> {
  // A rename would replace a read-only file without complaint.
  if (!allowReadOnly && exists(realPath)) accessSync(realPath, constants.W_OK);
  if (bytes === null) return rmSync(realPath);
  const { writeFile } = await import('atomically');
  // Unless it is given a stream, `atomically` doesn't notice a partial write on a full disk.
  await writeFile(realPath, Readable.from([bytes]), { mode });
}
