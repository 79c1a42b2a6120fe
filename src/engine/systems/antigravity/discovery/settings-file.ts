import { parse, type ParseError } from 'jsonc-parser';
import { describeError, InputError } from '../../../text/errors';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { isFile } from '../../../text/paths';
import { readSource } from '../../../text/source-file';
import { createPositionFinder } from '../../../text/span';
import type { TypeCheck } from './field-types';

export interface Settings {
  /** With an `error`, this is whatever could be parsed. Antigravity doesn't use any of it. */
  value: JsonObject;
  /** Completes "The file …". */
  error: string | null;
  /** Whether the error is a field's type, in a file that parses. */
  hasWrongType?: boolean;
}

/** One of Antigravity's own settings files, which may have comments. Null if there is none. */
export function inspectSettings(path: string, checkTypes?: TypeCheck): Settings | null {
  if (!isFile(path)) return null;
  try {
    const { text, encoding } = readSource(path);
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (!isJsonObject(value)) return { value: {}, error: 'holds no JSON object' };
    if (encoding !== 'UTF-8') return { value, error: `is saved as ${encoding}` };
    const line = errors[0] && createPositionFinder(text)(errors[0].offset).line;
    if (line) return { value, error: `is not valid JSON at line ${line}` };
    const error = checkTypes?.(value) ?? null;
    return { value, error, hasWrongType: error !== null };
  } catch (error) {
    const message =
      error instanceof InputError ? error.message : `can't be read: ${describeError(error)}`;
    return { value: {}, error: message };
  }
}

/** Null unless it parses. */
export function readSettings(path: string, checkTypes?: TypeCheck): JsonObject | null {
  const settings = inspectSettings(path, checkTypes);
  return settings?.error === null ? settings.value : null;
}
