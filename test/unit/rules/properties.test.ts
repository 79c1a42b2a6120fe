import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  applyTextEdits,
  checkFile,
  fixAll,
  getAllRules,
  getEnd,
  openNamedFile,
  parseJsonDocument,
} from '../../../src/engine/index';
import { WORKSPACE_HOOKS } from '../../support/hooks';
import { SCRIPT, withHooks } from './support';

const soupOf = (...units: string[]) =>
  fc.string({ unit: fc.constantFrom(...units), maxLength: 12 });
const command = fc.oneof(
  fc.constantFrom('true', 'sh top.sh', './here.sh', '.agents/here.sh', ''),
  soupOf(
    'sh ',
    'top.sh',
    ' ',
    '"',
    "'",
    '$X',
    '${PLUGIN_ROOT:-',
    '}',
    '$(',
    ')',
    '(',
    ' && ',
    ' || ',
    '|',
    ';',
    'cd ',
    '..',
    '/',
    '\\',
    '~',
    '\n',
    '\0',
    '😀',
    'sh -c ',
    'if ',
    'then ',
    'fi',
    'A=',
  ),
);
const matcher = soupOf(
  'Bash',
  'run_command',
  'view_file',
  'mcp_',
  '|',
  '\\',
  '(',
  ')',
  '*',
  '.',
  '[',
  ']',
  '^',
  '$',
  ' ',
);
const optional = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) =>
  fc.record(model, { requiredKeys: [] });
const handler = fc
  .tuple(command, optional({ timeout: fc.constantFrom(5, 5, 5000, '5'), async: fc.boolean() }))
  .map(([text, rest]) => ({ command: text, ...rest }));
const item = fc.oneof(
  handler,
  fc.tuple(matcher, handler).map(([text, rest]) => ({ matcher: text, ...rest })),
  fc.record({ matcher, hooks: fc.array(handler, { maxLength: 2 }) }, { requiredKeys: ['hooks'] }),
);
const items = fc.array(item, { maxLength: 3 });
const hook = fc.dictionary(
  fc.constantFrom('PreToolUse', 'PostToolUse', 'Stop', 'BeforeTool'),
  items,
  { maxKeys: 2 },
);
const config = fc.oneof(
  fc.dictionary(fc.constantFrom('a', 'b', 'my-hook'), hook, { maxKeys: 2 }),
  optional({
    $schema: fc.constant('x'),
    Stop: items,
    a: hook,
    version: fc.constant(1),
    PreToolUse: items,
  }),
);
const json = fc
  .tuple(config, fc.constantFrom(0, 2, '\t'), fc.constantFrom('\n', '\r\n', ' // note\n'))
  .map(([value, indent, eol]) => JSON.stringify(value, null, indent).replaceAll('\n', eol));
const damaged = fc
  .tuple(json, fc.nat(), fc.nat(8), fc.constantFrom('', ',', '"', '{', ']', '/*', ':'))
  .map(
    ([text, at, length, put]) =>
      text.slice(0, at % text.length) + put + text.slice((at % text.length) + length),
  );

function opener() {
  const box = withHooks('{}', { 'top.sh': SCRIPT, '.agents/here.sh': SCRIPT });
  const path = box.path(WORKSPACE_HOOKS);
  return (text: string, platform: 'linux' | 'win32' = 'linux') =>
    openNamedFile(
      path,
      box.context({ platform, agyVersion: '1.5.7', unsaved: new Map([[path, text]]) }),
    );
}

test('on any text, findings are of listed rules, lie in the text, and have fixes that apply', async () => {
  const open = opener();
  const names = getAllRules().map(({ name }) => name);
  const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), json, json, damaged, damaged);
  await fc.assert(
    fc.asyncProperty(texts, fc.constantFrom('linux', 'win32'), async (text, platform) => {
      const { file, set } = await open(text, platform);
      const { loads, findings } = checkFile(file, set);
      expect(findings.some(({ effect }) => effect === 'file-dropped')).toBe(loads === false);
      const wasJson = parseJsonDocument(text).errors.length === 0;
      for (const { rule, span, fixes } of findings) {
        expect(names).toContain(rule);
        expect(getEnd(span)).toBeLessThanOrEqual(text.length);
        for (const { edits } of fixes) {
          const fixed = applyTextEdits(text, edits);
          if (wasJson) expect(parseJsonDocument(fixed).errors).toEqual([]);
        }
      }
    }),
    { numRuns: 600 },
  );
});

test('fixing keeps a file that loaded loading, with its names, and a second run changes nothing', async () => {
  const open = opener();
  await fc.assert(
    fc.asyncProperty(fc.oneof(json, json, damaged), async (text) => {
      const before = await open(text);
      const fixed = await fixAll(before);
      expect(applyTextEdits(text, fixed.edits)).toBe(fixed.text);
      const after = await open(fixed.text);
      expect((await fixAll(after)).applied).toEqual([]);
      if (!before.file.loads) return;
      expect(after.file.loads).toBe(true);
      expect(after.file.hooks.map(({ name }) => name)).toEqual(
        before.file.hooks.map(({ name }) => name),
      );
    }),
    { numRuns: 600 },
  );
});
