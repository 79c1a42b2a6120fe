// Reads the start of a script, and guesses which interpreter it needs.
import { closeSync, openSync, readSync } from 'node:fs';
import { extname } from 'node:path';
import { memoize, type Context } from '../../model/context';
import { isFile } from '../../text/paths';

const HEAD_BYTES = 1024;
/** A UTF-8 byte order mark, as it reads in a script's head. */
export const BOM = '\xEF\xBB\xBF';

const INTERPRETERS: Record<string, string> = {
  '.py': 'python3',
  '.js': 'node',
  '.mjs': 'node',
  '.cjs': 'node',
  '.rb': 'ruby',
  '.pl': 'perl',
  '.sh': 'sh',
  '.bash': 'bash',
};

export function guessInterpreter(path: string): string | null {
  return INTERPRETERS[extname(path).toLowerCase()] ?? null;
}

/** The start of a script, as Latin-1; empty for a binary or a file that can't be read. */
export function readScriptHead(path: string): string {
  if (!isFile(path)) return '';
  try {
    const descriptor = openSync(path, 'r');
    try {
      const bytes = Buffer.allocUnsafe(HEAD_BYTES);
      const head = bytes.toString('latin1', 0, readSync(descriptor, bytes));
      return head.includes('\0') ? '' : head;
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return '';
  }
}

/** As `readScriptHead`, but read once for all the rules that look at it. */
export function getScriptHead(path: string, context: Context): string {
  return memoize(context, 'head of script', path, () => readScriptHead(path));
}

export function getShebang(interpreter: string): string {
  return interpreter === 'sh' ? '#!/bin/sh\n' : `#!/usr/bin/env ${interpreter}\n`;
}
