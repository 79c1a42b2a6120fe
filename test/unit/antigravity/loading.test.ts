import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  findHook,
  getHandlers,
  LIMITS,
  parseJsonDocument,
  type Context,
} from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

async function load(content: string | Uint8Array, given?: Partial<Context>) {
  const { files } = await sandbox({ [WORKSPACE_HOOKS]: content }).load(given);
  return files[0]!;
}
const handlers = async (text: string) =>
  getHandlers([await load(text)]).map(({ handler }) => handler);
const stop = (handler: string) => `{"a":{"Stop":[${handler}]}}`;
const tool = (group: string) => `{"a":{"PreToolUse":[${group}]}}`;
const timeout = (value: string) => stop(`{"command":"x","timeout":${value}}`);
const SOUND = stop('{"command":"x"}');

describe('what drops a file', () => {
  test.each([
    [`// note\n${SOUND}`, 'a comment'],
    ['{"a":{/* */}}', 'a comment'],
    ['{"a":{},}', 'a trailing comma'],
    [stop('{"command":"x"},'), 'a trailing comma'],
    ['{"a":{} "b":{}}', 'a missing comma'],
    [stop('{"command":"bin\\x"}'), 'a backslash that is not doubled'],
    [`${SOUND}{}`, 'text after the end'],
    ['\u00A0{}', 'not JSON'],
    ['', 'The file is empty'],
    [' \r\n', 'The file is empty'],
    ['[]', 'an array, not an object'],
    ['"x"', 'a string, not an object'],
    ['1', 'a number, not an object'],
    ['{"$schema":"x"}', '"$schema" holds a string'],
    ['{"description":"x"}', '"description" holds a string'],
    ['{"version":1}', '"version" holds a number'],
    ['{"enabled":true}', '"enabled" holds a boolean'],
    ['{"Stop":[{"command":"x"}]}', 'The event "Stop" is at the top level'],
    ['{"hooks":[]}', '"hooks" holds an array'],
    ['{"a":{"enabled":"true"}}', 'a string, not a boolean'],
    ['{"a":{"Stop":{"command":"x"}}}', 'an object, not an array'],
    [tool('{"hooks":{"command":"x"}}'), 'an object, not an array'],
    [tool('"x"'), 'a string, not an object'],
    [stop('"x"'), 'a string, not an object'],
    [tool('{"matcher":{},"hooks":[]}'), '"matcher" holds an object'],
    [stop('{"command":["x"]}'), '"command" holds an array'],
    ...['1.5', '5.0', '1e1', '"5"'].map((value) => [
      timeout(value),
      'not written as a whole number',
    ]),
    ...['2147483648', '-2147483649'].map((value) => [timeout(value), '32 bits']),
    [stop('{"type":"Command","command":"x"}'), '"Command" is not a type'],
    [stop('{"type":"http","command":"x"}'), '"http" is not a type'],
    [stop('{"command":"x","prompt":"p"}'), 'both "command" and "prompt"'],
    [stop('{"command":"x","model":"m"}'), 'both "command" and "model"'],
    [stop('{"prompt":"p"}'), 'has "prompt", but no "command"'],
    [stop('{"type":"prompt"}'), 'A prompt handler has no "prompt"'],
    [stop('{"type":"prompt","prompt":"p","command":"x"}'), 'A prompt handler has a "command"'],
    [stop('{"type":"prompt","prompt":"p","model":"haiku"}'), '"haiku" is not a model'],
    ['{"a":{"Stop":[{"type":"x"}],"STOP":[]}}', '"x" is not a type'],
    ['{"a":{"PostToolUse":[{"hooks":[{"type":"prompt","prompt":"p"}]}]}}', 'takes no prompt'],
    [stop('{}'), 'has no "command"'],
    [stop('{"command":""}'), 'an empty "command"'],
    [stop('{"command":null}'), 'has no "command"'],
    [stop('{"hooks":[{"command":"x"}]}'), 'takes handlers directly'],
    ['{"a":{"enabled":false,"Stop":[{}]}}', 'has no "command"'],
    [stop('null'), 'has no "command"'],
    [tool('{"hooks":[null]}'), 'has no "command"'],
    ['{"hooks":{"Stop":[{"matcher":"","hooks":[{"command":"x"}]}]}}', 'takes handlers directly'],
    [stop('{"command":1,"command":"x"}'), '"command" holds a number'],
    ['{"a":{"stop":1,"Stop":[]}}', '"stop" holds a number'],
    ['{"a":1,"a":{}}', '"a" holds a number'],
  ])('%s', async (text, reason) => {
    const file = await load(text);
    expect(file.loads).toBe(false);
    expect(file.failure?.message).toContain(reason);
  });

  test.each([
    ['with a mark', Buffer.from(`\uFEFF${SOUND}`, 'utf16le'), ['a']],
    ['big-endian', Buffer.from(`\uFEFF${SOUND}`, 'utf16le').swap16(), ['a']],
    ['with no mark', Buffer.from(SOUND, 'utf16le'), []],
  ])('UTF-16 %s', async (_, bytes, names) => {
    const file = await load(bytes);
    expect(file.failure?.message).toContain('UTF-16');
    expect(file.hooks.map(({ name }) => name)).toEqual(names);
  });

  test.each([
    ['1.3.0', false, false],
    ['1.3.1', false, true],
    ['1.5.7', false, true],
    ['1.5.8', true, true],
  ])('a BOM on %s', async (agyVersion, workspaceLoads, pluginLoads) => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: `\uFEFF${SOUND}`,
      '.agents/plugins/p/plugin.json': {},
      '.agents/plugins/p/hooks.json': `\uFEFF${SOUND}`,
    });
    const { files } = await box.load({ agyVersion });
    expect(files.map(({ loads }) => loads)).toEqual([workspaceLoads, pluginLoads]);
  });

  test('a dropped file lists what can be made out, with the reason and its position', async () => {
    const file = await load(
      '{\r\n"good":{"Stop":[{"command":"one"}]},\r\n"bad":{"Stop":[{"hooks":[{"command":"two"}]}]}}',
    );
    expect(
      file.hooks.map(({ name, state, handlers }) => [name, state, handlers[0]?.command]),
    ).toEqual([
      ['good', 'dropped', 'one'],
      ['bad', 'dropped', 'two'],
    ]);
    expect(file.hooks[0]?.stateReason).toContain('line 3, column 17');
  });
});

describe('what loads', () => {
  test.each([
    '{}',
    'null',
    '{"a":null}',
    '{"a":{"Stop":null,"enabled":null}}',
    tool('null'),
    tool('{"matcher":"*","command":"x","timeout":1.5}'),
    '{"a":{"SessionEnd":[{"command":"x"}],"description":1}}',
    '{"hooks":{"guard":{"Stop":[{"command":"x"}]}}}',
    '{"a":{"Stop":[{}]},"a":{}}',
    '{"a":{"Stop":[{}],"STOP":[]}}',
  ])('%s, with no handler', async (text) => {
    expect((await load(text)).loads).toBe(true);
    expect(await handlers(text)).toEqual([]);
  });

  test.each([
    [SOUND, { event: 'Stop', command: 'x', matcher: null, timeoutMs: 30_000 }],
    [timeout('7'), { timeoutMs: 7000 }],
    [timeout('2147483647'), { timeoutMs: 2147483647000 }],
    ...['0', '-5', 'null'].map((value) => [timeout(value), { timeoutMs: 30_000 }] as const),
    [stop('{"type":"","command":"x","prompt":"","model":null}'), { type: 'command' }],
    [stop('{"type":"prompt","prompt":"p"}'), { type: 'prompt' }],
    [stop('{"command":"x","env":{},"cwd":1,"async":true,"enabled":false}'), { command: 'x' }],
    [stop('{"command":"x","matcher":{}}'), { matcher: null }],
    [tool('{"matcher":"(","hooks":[{"command":"x"}]}'), { matcher: '(' }],
    ['{"hooks":{"PreToolUse":[{"hooks":[{"command":"x"}]}]}}', { event: 'PreToolUse' }],
    [
      '{"a":{"pretooluse":[{"MATCHER":"m","Hooks":[{"COMMAND":"x","TimeOut":2}]}]}}',
      { event: 'PreToolUse', matcher: 'm', timeoutMs: 2000 },
    ],
    ['{"a":{"ſtop":[{"command":"x"}]}}', { event: 'Stop' }],
    [stop('{"command":"old","Command":"new"}'), { command: 'new' }],
    [stop('{"command":"kept","command":null}'), { command: 'kept' }],
    ['{"a":{"Stop":[{"command":"old"}],"stop":[{"command":"new"}]}}', { command: 'new' }],
    [
      '{"a":{"PreToolUse":[{"matcher":"m","hooks":[{"command":"old"}]}],"PreToolUse":[{"hooks":[{"command":"new"}]}]}}',
      { matcher: 'm', command: 'new' },
    ],
    [
      '{"a":{"PreToolUse":[{"matcher":"m","hooks":[{"command":"old"}]}],"PreToolUse":[{"matcher":"n"}]}}',
      { matcher: 'n', command: 'old' },
    ],
    ['{"__proto__":{"Stop":[{"command":"x"}]}}', { command: 'x' }],
  ])('%s', async (text, expected) => {
    expect((await load(text)).loads).toBe(true);
    expect(await handlers(text)).toMatchObject([expected]);
  });

  test('bytes that are not UTF-8 inside a string', async () => {
    expect((await load(Buffer.from(stop('{"command":"caf\xE9"}'), 'latin1'))).loads).toBe(true);
  });
});

describe('limits', () => {
  const nested = (depth: number) => `{"a":{"x":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}}`;

  test('a file at the limits loads', async () => {
    expect((await load(nested(LIMITS.nesting))).loads).toBe(true);
    expect((await load('{}'.padEnd(LIMITS.configBytes))).loads).toBe(true);
  });

  test.each([
    ['size', '{}'.padEnd(LIMITS.configBytes + 1)],
    ['nesting', nested(LIMITS.nesting + 1)],
    ['nesting behind stray closers', '[},'.repeat(100_000)],
  ])('past the limit on %s there is no verdict', async (_, text) => {
    const file = await load(text);
    expect(file.loads).toBe(null);
    expect(file.failure?.message).toContain("Hookbench's own limit");
  });
});

test.each([
  [null, 'anything', true],
  ['', 'anything', true],
  ['*', 'anything', true],
  ['command', 'run_command', false],
  ['run|command', 'run_command', false],
  ['run_.*|x', 'run_command', true],
  ['^mcp_', 'mcp_a_b', false],
  ['Run_Command', 'run_command', false],
  ['(?i)Run_Command', 'run_command', true],
  ['a|b', 'b', true],
  ['a\\|b', 'a', false],
  ['run_command(git)', 'run_command', false],
  ['(?!x).*', 'run_command', false],
  ['[[:lower:]_]+', 'run_command', true],
  ['(a+)+$', `${'a'.repeat(5000)}!`, false],
])('the matcher %j, case %#', (pattern, name, selects) => {
  expect(antigravity.compileMatcher!(pattern).matches(name)).toBe(selects);
});

describe('properties', () => {
  const pieces = [
    ...'{}[],:" \t\r\n\\/-+.01eu\f\u00A0\u2028',
    'null',
    'true',
    '"a"',
    '"Stop"',
    '"command"',
    '//',
    '/*',
    '*/',
  ];
  const damaged = fc
    .tuple(
      fc.oneof(fc.json(), fc.constant(timeout('10'))),
      fc.nat(),
      fc.nat(2),
      fc.array(fc.constantFrom(...pieces), { maxLength: 3 }),
    )
    .map(
      ([text, at, cut, added]) =>
        text.slice(0, at % (text.length + 1)) +
        added.join('') +
        text.slice((at % (text.length + 1)) + cut),
    );
  const isJson = (text: string) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  };

  test('the parser finds a fault exactly where strict JSON has one', () => {
    const agrees = (text: string) => (parseJsonDocument(text).errors.length === 0) === isJson(text);
    fc.assert(fc.property(damaged, agrees), { numRuns: 5000 });
  });

  test('any bytes get a verdict, and only JSON loads', async () => {
    const box = sandbox();
    const bytes = fc.oneof(
      fc.uint8Array(),
      damaged.map((text) => Buffer.from(text)),
    );
    await fc.assert(
      fc.asyncProperty(bytes, async (content) => {
        box.write({ [WORKSPACE_HOOKS]: content });
        const [file] = (await box.load()).files;
        expect(file?.loads).toBe(file?.failure === null);
        if (file?.loads) expect(isJson(file.text)).toBe(true);
      }),
    );
  });
});

test('a name that is not found points at a file that could not be read', async () => {
  const set = await sandbox({ [WORKSPACE_HOOKS]: '{"a":{}}' + ' '.repeat(2 ** 21) }).load();
  expect(() => findHook(set, 'a')).toThrow(
    /None could be read from .*hooks.json: The file is larger/,
  );
});
