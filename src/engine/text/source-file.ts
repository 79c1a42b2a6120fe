import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { describeError, InputError } from './errors';
import { describeLimit, LIMITS } from './limits';

/** A configuration file's text, and how it was saved, which can decide whether it loads. */
export interface SourceFile {
  /** Without the byte order mark. */
  text: string;
  encoding: string;
  hasBom: boolean;
  /** Whether writing `text` back as UTF-8 gives the bytes that were read. */
  isUtf8: boolean;
}

function decodeSource(bytes: Buffer): SourceFile {
  const marked = getBOMEncoding(bytes);
  const encoding = marked?.toUpperCase() ?? 'UTF-8';
  return {
    text: new TextDecoder(encoding).decode(bytes),
    encoding,
    hasBom: marked === 'utf-8',
    isUtf8: isUtf8(bytes),
  };
}

/** Throws an InputError whose message completes "The file …". */
export function readSource(path: string): SourceFile {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError('is not a regular file');
    if (stats.size > LIMITS.configBytes) throw new InputError(`is ${describeLimit('configBytes')}`);
    return decodeSource(readFileSync(path));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`can't be read: ${describeError(error)}`);
  }
}

/** Empty for a file that can't be read. */
export function readTextOrEmpty(path: string): string {
  try {
    return readSource(path).text;
  } catch (error) {
    if (error instanceof InputError) return '';
    throw error;
  }
}

/** UTF-16 with no byte order mark reads as UTF-8 with a NUL beside every letter. */
export function isUnmarkedUtf16({ text }: SourceFile): boolean {
  return text.slice(0, 2).includes('\0');
}
