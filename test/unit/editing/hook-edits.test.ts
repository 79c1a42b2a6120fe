import { expect, test } from 'vitest';
import { applyTextEdits, InputError, planHookEdit, type HookEdit } from '../../../src/engine/index';

const TARGET = { system: 'antigravity', path: 'hooks.json' };
const edited = (text: string, edit: object) =>
  applyTextEdits(text, planHookEdit(TARGET, text, { hook: 'g', ...edit } as HookEdit));

const [A, B, C] = ['a', 'b', 'c'].map((command) => `{"command":"${command}"}`);
const group = (matcher: string, ...handlers: unknown[]) =>
  `{"matcher":"${matcher}","hooks":[${handlers.join(',')}]}`;
const tools = (...groups: string[]) => `{"g":{"PreToolUse":[${groups.join(',')}]}}`;
const definition = { event: 'Stop', matcher: null, command: 'a', timeoutMs: null };
const add = (more: object = {}) => ({
  kind: 'add-handler',
  definition: { ...definition, ...more },
});
const change = (at: string, changes: object) => ({
  kind: 'change-handler',
  handlerId: `g_${at}`,
  changes,
});

test.each([
  [
    'a matcher changes for one handler only',
    tools(group('x', A, B, C)),
    change('PreToolUse_0_1', { matcher: 'y' }),
    tools(group('x', A), group('y', B), group('x', C)),
  ],
  [
    'a handler moves into the middle of another group',
    tools(group('x', A, B), group('y', C)),
    { kind: 'move-handler', handlerId: 'g_PreToolUse_1_0', direction: 'up' },
    tools(group('x', A), group('y', C), group('x', B)),
  ],
  [
    'a handler joins a last group that has its matcher',
    tools(group('x', B)),
    add({ event: 'PreToolUse', matcher: 'x' }),
    tools(group('x', B, A)),
  ],
  [
    'the last handler takes its group along',
    tools(group('x', A), group('y', B)),
    { kind: 'remove-handler', handlerId: 'g_PreToolUse_0_0' },
    tools(group('y', B)),
  ],
  [
    'the last group takes its event along, in every spelling',
    `{"g":{"pretooluse":[${group('x', B)}],"enabled":true,"PreToolUse":[${group('x', A)}]}}`,
    { kind: 'remove-handler', handlerId: 'g_PreToolUse_0_0' },
    '{"g":{"enabled":true}}',
  ],
  [
    'a key keeps its letter case, and a timeout is written in seconds',
    '{"g":{"STOP":[{"Command":"a","note":1.0}]}}',
    change('Stop_0_0', { command: 'b', timeoutMs: 2000 }),
    '{"g":{"STOP":[{"Command":"b","note":1.0,"timeout":2}]}}',
  ],
  [
    'turning off a name that the file lacks writes an entry for it',
    'null\n',
    { kind: 'set-enabled', hook: '__proto__', enabled: false },
    '{\n  "__proto__": {\n    "enabled": false\n  }\n}\n',
  ],
  [
    'a copy follows its original, in its layout',
    '{\r\n\t"g": { "x": 1.0 },\r\n\t"z": {}\r\n}',
    { kind: 'duplicate', as: 'h' },
    '{\r\n\t"g": { "x": 1.0 },\r\n\t"h": { "x": 1.0 },\r\n\t"z": {}\r\n}',
  ],
])('%s', (_, before, edit, after) => {
  expect(edited(before, edit)).toBe(after);
});

test.each([
  ['{"g":{},"h":{}}', { kind: 'rename', to: 'h' }, 'is already used'],
  ['{"g":{}}', { kind: 'duplicate', as: 'g' }, 'is already used'],
  ['{"g":{}}', { kind: 'rename', to: ' ' }, 'needs a name'],
  ['{}', { kind: 'remove' }, 'no hook named "g"'],
  ['{}', { kind: 'set-enabled', enabled: true }, 'no hook named "g"'],
  ['{"g":{}}', { kind: 'remove-handler', handlerId: 'gone' }, 'no longer has'],
  ['[]', add(), 'not a JSON object'],
  ['{"g":"text"}', add(), 'is a string, not a hook'],
  ['{"g":{"Stop":{}}}', add(), 'Make it an array'],
  ['{}', add({ command: ' ' }), 'needs a command'],
  ['{}', add({ event: 'Start' }), 'never fires'],
  ['{}', add({ matcher: 'x' }), 'would be ignored'],
  ['{}', add({ event: 'PreToolUse', matcher: '(' }), 'never match'],
  ['{}', add({ timeoutMs: 2 ** 31 * 1000 }), 'A timeout must be'],
  ['{}', add({ timeoutMs: NaN }), 'A timeout must be'],
  [
    '{"g":{"Stop":[{"type":"prompt","prompt":"p"}]}}',
    change('Stop_0_0', { command: 'a' }),
    'would discard the whole file',
  ],
])('%s refuses %j', (text, edit, message) => {
  expect(() => edited(text, edit)).toThrow(InputError);
  expect(() => edited(text, edit)).toThrow(message);
});

test.each([
  add({ event: 'PreToolUse' }),
  change('PreToolUse_0_0', { matcher: null }),
  { kind: 'move-handler', handlerId: 'g_PreToolUse_0_0', direction: 'down' },
  { kind: 'remove-handler', handlerId: 'g_PreToolUse_0_0' },
])('$kind is refused where Antigravity merges two lists of groups', (edit) => {
  const text = `{"g":{"PreToolUse":[${group('x', A, B)}],"PreToolUse":[{"matcher":"y"}]}}`;
  expect(() => edited(text, edit)).toThrow('has PreToolUse twice');
});
