import { findNodeAtLocation } from 'jsonc-parser';
import { updateFile, type FileChange } from '../edit/file-update';
import { InputError } from '../text/errors';
import { parseJsonDocument, type JsonNode } from '../text/json-document';
import { insertItem } from '../text/json-edits';
import { describeLimit, LIMITS } from '../text/limits';
import { applyTextEdits } from '../text/span';
import { TEST_FORMAT_VERSION, type TestDefinition } from './model';

const EMPTY_FILE = `${JSON.stringify({ version: TEST_FORMAT_VERSION, tests: [] }, null, 2)}\n`;

/** Adds a test at the end of a file, which is made if need be. No other byte changes. */
export async function saveTest(path: string, draft: TestDefinition): Promise<FileChange | null> {
  const { parseTests } = await import('./parse');
  return updateFile(path, (current) => {
    const before = current?.text.trim() ? current.text : EMPTY_FILE;
    const { error } = parseTests(before);
    if (error)
      throw new InputError(`${path} was not changed. At line ${error.line}: ${error.message}`);
    const root = parseJsonDocument(before).root as JsonNode;
    const tests = findNodeAtLocation(root, ['tests']) as JsonNode;
    const text = applyTextEdits(before, [insertItem(before, tests, draft)]);
    if (Buffer.byteLength(text) > LIMITS.configBytes) {
      throw new InputError(`${path} was not changed: it would be ${describeLimit('configBytes')}.`);
    }
    return { text, hasBom: current?.hasBom ?? false };
  });
}
