import { expect, it } from 'vitest';
import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import { createTestFileSchema } from '../../../src/engine/testing/schema';
import { testFile } from './support';

const service = getLanguageService({});
service.configure({
  // The service resolves references in place, which would change the objects that other tests share.
  schemas: [{ uri: 'tests', fileMatch: ['*'], schema: structuredClone(createTestFileSchema()) }],
});

function open(text: string) {
  const document = TextDocument.create('file:///tests.json', 'json', 1, text);
  return [document, service.parseJSONDocument(document)] as const;
}

it.each([
  ['{"event": |}', '"PreToolUse"'],
  ['{"expect": {"outcome": |}}', '"deny"'],
  ['{"expect": {"outcome": [|]}}', '"deny"'],
  ['{"before": [{"event": |}]}', '"PostToolUse"'],
  ['{"before": [{"event": "Stop", "payload": {|}}]}', 'executionNum'],
  ['], "commands": {|}, "x": [', 'force_ask'],
  ['{"event": "Stop", "payload": {|}}', 'executionNum'],
  ['{"event": "PreToolUse", "payload": {"toolCall": {"name": |}}}', '"write_to_file"'],
  [
    '{"event": "PreToolUse", "payload": {"toolCall": {"name": "edit_file", "args": {|}}}}',
    'Replacement',
  ],
])('completes %s with %s', async (test, label) => {
  const text = `{"version": 1, "tests": [${test}]}`;
  const [document, json] = open(text.replace('|', ''));
  const list = await service.doComplete(document, document.positionAt(text.indexOf('|')), json);
  expect(list?.items.map((item) => item.label)).toContain(label);
});

it.each([
  [
    {
      payload: { toolCall: { name: 'mcp_db_query', args: { sql: '' } } },
      expect: { outcome: 'deny' },
    },
    0,
  ],
  [{ before: [{ event: 'Stop' }], expect: { outcome: ['ask', 'deny'] } }, 0],
  [{ expect: {} }, 1],
  [{ expect: { outcom: 'deny' } }, 1],
  [{ event: 'SessionEnd', expect: { outcome: 'pass' } }, 1],
])('finds in %j %i errors', async (test, errors) => {
  expect(await service.doValidation(...open(JSON.stringify(testFile(test))))).toHaveLength(errors);
});
