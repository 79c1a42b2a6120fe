import { describe, expect, it } from 'vitest';
import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import manifest from '../../package.json';
import empty from '../../schemas/empty.schema.json';
import asserting from '../../schemas/hooks.schema.json';
import completing from '../../schemas/hooks.keys.schema.json';
import lenient from '../../schemas/lenient.schema.json';
import { WORKSPACE_FOLDERS } from '../../src/engine/systems/antigravity/facts/locations';
import { WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

function apply(schema: object, text: string, path = '/p/hooks.json', fileMatch = ['*']) {
  const service = getLanguageService({});
  service.configure({
    schemas: [{ uri: 'test:schema', fileMatch, schema: structuredClone(schema) }],
  });
  const document = TextDocument.create(`file://${path}`, 'json', 1, text);
  const parsed = service.parseJSONDocument(document);
  return {
    complaints: () => service.doValidation(document, parsed),
    offers: async () =>
      (await service.doComplete(document, document.positionAt(1), parsed))?.items.map(
        ({ label }) => label,
      ),
    isApplied: service.getLanguageStatus(document, parsed).schemas.length > 0,
  };
}

const stop = (handler: string) => `{"a":{"Stop":[${handler}]}}`;
const LOADING = [
  '{}',
  'null',
  '{"a":null}',
  '{"a":{"enabled":null,"Stop":null,"SessionEnd":5}}',
  '{"a":{"PreToolUse":[null,{"matcher":"*","hooks":[{"command":"x","timeout":0}]}]}}',
  '{"a":{"stop":[{"Command":"x","async":true}]}}',
  stop('{"type":"prompt","prompt":"x"}'),
  stop('{"type":"","command":"x"}'),
];
const DROPPED = [
  '[]',
  '{"version":1}',
  '{"Stop":[{"command":"x"}]}',
  '{"a":{"ENABLED":"no"}}',
  '{"a":{"pretooluse":[{"Matcher":{}}]}}',
  '{"a":{},}',
  '// note\n{}',
  stop('{"hooks":[{"command":"x"}]}'),
  stop('{"command":""}'),
  stop('{"command":"x","timeout":1.5}'),
  stop('{"command":"x","timeout":3000000000}'),
  stop('{"command":"x","type":"Command"}'),
];

describe.each([...LOADING, ...DROPPED])('%s', (text) => {
  it('gets the same verdict from the full schema as from the engine', async () => {
    const { files } = await sandbox({ [WORKSPACE_HOOKS]: text }).load();
    const passes = (await apply(asserting, text).complaints()).length === 0;
    expect([passes, files[0]!.loads]).toEqual([LOADING.includes(text), LOADING.includes(text)]);
  });

  it('draws no complaint from the contributed schema or the one for keys', async () => {
    expect(await apply(lenient, text).complaints()).toEqual([]);
    expect(await apply(completing, text).complaints()).toEqual([]);
  });
});

describe('the contributed schema', () => {
  const { fileMatch } = manifest.contributes.jsonValidation.find(({ url }) =>
    url.endsWith('/lenient.schema.json'),
  )!;
  const reaches = (path: string) => apply(lenient, '{}', path, [fileMatch].flat()).isApplied;

  it.each([...WORKSPACE_FOLDERS, '.gemini/config'])('reaches %s and its plugins', (folder) => {
    expect(reaches(`/p/${folder}/hooks.json`)).toBe(true);
    expect(reaches(`/p/${folder}/plugins/lint/hooks.json`)).toBe(true);
  });

  it.each(['', '.cursor', '.codex', 'hooks', 'my_agents', '.agents/plugins/x/hooks'])(
    'leaves /p/%s/hooks.json alone',
    (folder) => expect(reaches(`/p/${folder}/hooks.json`)).toBe(false),
  );
});

it.each([
  ['/p/hooks.json', []],
  ['/p/tools/lint/hooks.json', []],
  ['/p/.cursor/hooks.json', ['$schema']],
])("VS Code's own JSON support offers in %s: %j", async (path, expected) => {
  const { fileMatch } = manifest.contributes.jsonValidation.find(({ url }) =>
    url.endsWith('/empty.schema.json'),
  )!;
  expect(await apply(empty, '{}', path, fileMatch).offers()).toEqual(expected);
});
