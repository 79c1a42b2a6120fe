import { findNodeAtLocation } from 'jsonc-parser';
import { applyEdit } from '../edit/apply-edit';
import type { FileContent, WorkspaceEdit } from '../model/workspace-edit';
import { InputError } from '../text/errors';
import { parseJsonDocument, type JsonNode } from '../text/json-document';
import { insertItem } from '../text/json-edits';
import { describeLimit, LIMITS } from '../text/limits';
import { applyTextEdits } from '../text/span';
import { TEST_FORMAT_VERSION, type TestDefinition } from './model';

const EMPTY_FILE = `${JSON.stringify({ version: TEST_FORMAT_VERSION, tests: [] }, null, 2)}\n`;

/** Adds a test at the end of a file, creating it if needed. Returns the edit that undoes this. */
export async function saveTest(path: string, draft: TestDefinition): Promise<WorkspaceEdit> {
  const { parseTests } = await import('./parse');
  const update = (current: FileContent): FileContent => {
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
  };
  return applyEdit({ operations: [{ kind: 'update', path, update }] });
}
