// The hook files that Google's parser and ours both judge: every field with every value, every
// encoding, and seeded random files with repeats, letter cases and damage.

import { createHash } from 'node:crypto';
import fc from 'fast-check';

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse'];
const FLAT_EVENTS = ['SessionStart', 'PreInvocation', 'PostInvocation', 'Stop'];
const HANDLER_KEYS = ['type', 'command', 'prompt', 'model', 'timeout'];
/** Keys of other agents, and near misses, any of which the parser might turn out to know. */
const OTHER_KEYS = `name description version disabled env cwd async if url args shell once
  statusMessage timeoutMs priority tools SessionEnd UserPromptSubmit Notification PreCompact
  PreTurn PostTurn OnToolError SubagentStop pre_tool_use Pre-ToolUse`.split(/\s+/);

const COMMAND = '{"command":"x"}';
const SOUND = `{"a":{"Stop":[${COMMAND}]}}`;
const VALUES = ['null', 'true', '1', '""', '"x"', '[]', '[null]', '[1]', '[{}]', '{}', COMMAND];
const TIMEOUTS = `0 -0 -1 30 2147483647 2147483648 -2147483648 -2147483649 1.5 5.0 1e1 1E0 1e999
  01 +1 0x10 NaN "5"`.split(/\s+/);
const TYPES = ['', 'command', 'prompt', 'Prompt', 'COMMAND', ' command', 'agent', 'http'];
const MODELS = ['', ' ', 'inherit', 'flash', 'pro', 'flash_lite', 'Flash', 'PRO', ' pro'].concat([
  ...['flash-lite', 'flashlite', 'lite', 'auto', 'default', 'gemini-3.5-flash', 'haiku'],
]);

const quote = (text: string) => JSON.stringify(text);
const object = (members: string[]) => `{${members.join(',')}}`;
const inHook = (member: string) => `{"a":{${member}}}`;
const inStop = (handler: string) => inHook(`"Stop":[${handler}]`);
const inToolEvent = (group: string) => inHook(`"PreToolUse":[${group}]`);

function listSpellings(key: string) {
  const escaped = `\\u${key.charCodeAt(0).toString(16).padStart(4, '0')}${key.slice(1)}`;
  // Go folds the long s and the Kelvin sign into ASCII letters, but neither Turkish i.
  const folded = [key.replace(/s/i, 'ſ'), key.replace('k', '\u212A')];
  const turkish = [key.replace(/i/i, 'ı'), key.replace(/i/i, 'İ')];
  return [key, key.toLowerCase(), key.toUpperCase(), escaped, ...folded, ...turkish, `${key} `];
}

function* listFields(): Generator<string> {
  const levels: [string[], (member: string) => string][] = [
    [['a', '', '$schema', 'hooks', 'Stop'], (member) => `{${member}}`],
    [['enabled', ...TOOL_EVENTS, ...FLAT_EVENTS], inHook],
    [['matcher', 'hooks'], (member) => inToolEvent(`{${member}}`)],
    [HANDLER_KEYS, (member) => inStop(`{"command":"x",${member}}`)],
  ];
  const allKeys = [...levels.flatMap(([keys]) => keys), ...OTHER_KEYS];
  for (const [keys, wrap] of levels) {
    for (const key of keys) {
      for (const value of VALUES) yield wrap(`"${key}":${value}`);
      // No field takes this value, so a file loads only if the key isn't known.
      for (const spelling of listSpellings(key)) yield wrap(`"${spelling}":1.5`);
    }
    if (keys[0] !== 'a') for (const key of allKeys) yield wrap(`"${key}":1.5`);
  }
  yield* VALUES;
  for (const timeout of TIMEOUTS) yield inStop(`{"command":"x","timeout":${timeout}}`);
  for (const matcher of ['*', '(', '(?!x)']) yield inToolEvent(`{"matcher":"${matcher}"}`);
}

function* listHandlers(): Generator<string> {
  const optional = (key: string, values: string[]) => [
    [],
    ...values.map((value) => [`"${key}":${quote(value)}`]),
  ];
  for (const type of optional('type', ['', 'command', 'prompt'])) {
    for (const command of optional('command', ['', ' ', 'x'])) {
      for (const prompt of optional('prompt', ['', ' ', 'p'])) {
        for (const model of optional('model', ['', 'pro', 'm'])) {
          yield inStop(object([...type, ...command, ...prompt, ...model]));
        }
      }
    }
  }
  for (const model of MODELS) yield inStop(`{"type":"prompt","prompt":"p","model":"${model}"}`);
  for (const type of TYPES) yield inStop(`{"type":"${type}","command":"x"}`);
  const handlers = ['null', '{}', COMMAND, '{"type":"prompt"}', '{"type":"prompt","prompt":"p"}'];
  for (const event of [...TOOL_EVENTS, ...FLAT_EVENTS]) {
    for (const item of handlers.flatMap((handler) => [handler, `{"hooks":[${handler}]}`])) {
      yield inHook(`"${event}":[${item}]`);
      yield inHook(`"enabled":false,"${event}":[${item}]`);
    }
  }
}

/** An invalid handler drops the file only if it outlives the repeats, which shows what is kept. */
function* listRepeats(): Generator<string> {
  const invalid = '{"hooks":[{}]}';
  const lists = ['null', '[]', '[null]', '[{}]', '[{},{}]', '[{"hooks":null}]', '[{"hooks":[]}]'];
  for (const first of [`[${invalid}]`, `[{},${invalid}]`, `[{"hooks":[${COMMAND}]}]`]) {
    for (const second of [...lists, `[${invalid}]`, '[{"hooks":[null]}]']) {
      const two = `"PreToolUse":${first},"pretooluse":${second}`;
      yield inHook(two);
      yield `{"a":{"PreToolUse":${first}},"a":{"PreToolUse":${second}}}`;
      for (const third of lists) yield inHook(`${two},"PreToolUse":${third}`);
    }
  }
  const handlers = ['null', '[]', '[null]', '[{}]', `[${COMMAND}]`, '[{"type":"prompt"}]'];
  for (const [first, second] of handlers.flatMap((a) => handlers.map((b) => [a, b]))) {
    yield inHook(`"Stop":${first},"Stop":${second}`);
    yield inToolEvent(`{"hooks":${first},"hooks":${second}}`);
  }
}

function* listEncodings(): Generator<Uint8Array> {
  for (const text of [SOUND, `\uFEFF${SOUND}`]) {
    yield Buffer.from(text);
    yield Buffer.from(text, 'utf16le');
    yield Buffer.from(text, 'utf16le').swap16();
    yield Buffer.from([...text].map((character) => `${character}\0`).join(''), 'utf16le');
  }
  const inStrings = ['\xE9', '\xC3', '\xED\xA0\x80', '\xEF\xBB\xBF', '\0', '\t', '\n', '\x7F'];
  for (const bytes of [...inStrings, '\\ud800', '\\u0000', '\\u12', '\\x', "\\'", '\\/']) {
    yield Buffer.from(inStop(`{"command":"${bytes}"}`), 'latin1');
    yield Buffer.from(`{"${bytes}":{}}`, 'latin1');
  }
  // Go turns each of these into U+FFFD, so the later hook replaces the invalid one.
  for (const name of ['\\ud800', '\\udc00', '\xE9']) {
    yield Buffer.from(`{"${name}":{"Stop":[{}]},"\\ufffd":{}}`, 'latin1');
  }
  const gaps = [...' \t\r\n\f\v\0\x1A\x85\xA0\u2028\u200B\uFEFF,', '\r\n', '//\n', '/**/', '{}'];
  for (const gap of ['', ...gaps]) {
    for (const text of [gap, gap + SOUND, SOUND + gap, `{"a":{}${gap}}`]) yield Buffer.from(text);
  }
}

function sampleRandomFiles(count: number, seed: number): string[] {
  const mostly = (usual: fc.Arbitrary<string>, rare: fc.Arbitrary<string>, weight: number) =>
    fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });
  const orAnyValue = (value: fc.Arbitrary<string>) =>
    mostly(value, fc.constantFrom('null', 'null', ...VALUES), 15);
  const member = (keys: string[], value: fc.Arbitrary<string>) =>
    fc
      .tuple(
        mostly(fc.constantFrom(...keys), fc.constantFrom(...keys.flatMap(listSpellings)), 4),
        orAnyValue(value),
      )
      .map(([key, text]) => `"${key}":${text}`);
  const objectOf = (...members: fc.Arbitrary<string>[]) =>
    fc.array(fc.oneof(...members), { minLength: 1, maxLength: 3 }).map(object);
  const listOf = (item: fc.Arbitrary<string>) =>
    fc.array(orAnyValue(item), { maxLength: 2 }).map((items) => `[${items.join(',')}]`);
  const strings = (values: string[]) => fc.constantFrom(...values.map(quote));

  const handlerMember = fc.oneof(
    member(['command', 'prompt'], strings(['', 'x'])),
    member(['type'], strings(TYPES.slice(0, 4))),
    member(['model'], strings(MODELS.slice(0, 7))),
    member(['timeout'], fc.constantFrom(...TIMEOUTS.slice(0, 6))),
    member(OTHER_KEYS, fc.constantFrom(...VALUES)),
  );
  const handler = fc
    .tuple(
      fc.constantFrom(['"command":"x"'], ['"command":"x"'], ['"type":"prompt"', '"prompt":"p"']),
      fc.array(handlerMember, { maxLength: 2 }),
    )
    .map((members) => object(members.flat()));
  const group = objectOf(
    member(['matcher'], strings(['', '*', 'run_command'])),
    member(['hooks'], listOf(handler)),
  );
  const hook = objectOf(
    member(TOOL_EVENTS, listOf(group)),
    member(['PreToolUse'], listOf(group)),
    member(FLAT_EVENTS, listOf(handler)),
    member(['enabled'], fc.constantFrom('true', 'false')),
  );
  const file = objectOf(member(['a', 'b'], hook));
  const damaged = fc
    .tuple(file, fc.nat(), fc.constantFrom('', ...'{}[],:"\\ 0'))
    .map(([text, at, character]) => [...text].with(at % text.length, character).join(''));
  return fc.sample(mostly(file, damaged, 9), { numRuns: count, seed, unbiased: true });
}

/** By a hash of the content, which keeps the fixture small, and shows when a case has changed. */
export function getHookFileCases(randomCount = 1500, seed = 1): Map<string, Uint8Array> {
  const texts = [
    ...listFields(),
    ...listHandlers(),
    ...listRepeats(),
    ...sampleRandomFiles(randomCount, seed),
  ];
  return new Map(
    [...texts.map((text) => Buffer.from(text)), ...listEncodings()].map((bytes) => [
      createHash('sha256').update(bytes).digest('hex').slice(0, 8),
      bytes,
    ]),
  );
}
