import { readCurrentSource, type Context } from '../model/context';
import { InputError } from '../text/errors';
import { formatPath } from '../text/paths';
import { rootOfTestFile } from './find';
import type { TestFile } from './model';

/** Reads a test file, and runs nothing. A fault in it is returned, not thrown. */
export async function loadTestFile(path: string, context: Context): Promise<TestFile> {
  const { parseTests } = await import('./parse');
  const place = { path, root: rootOfTestFile(path, context) };
  try {
    return { ...place, ...parseTests(readCurrentSource(path, context).text) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `The file ${error.message}.`;
    return { ...place, tests: [], error: { message, line: 1, column: 1 } };
  }
}

/** "file:line:column: message", or null for a sound file. */
export function describeLoadError({ path, error }: TestFile, context: Context): string | null {
  return error && `${formatPath(path, context)}:${error.line}:${error.column}: ${error.message}`;
}
