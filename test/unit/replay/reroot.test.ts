import { expect, test } from 'vitest';
import { rerootEvent } from '../../../src/engine/index';

function reroot(text: string, from: string[], to: string[]) {
  const event = {
    system: 'antigravity',
    name: 'Stop',
    payload: { workspacePaths: from, in: [{ text }] },
  };
  return (rerootEvent(event, to).payload.in as { text: string }[])[0]!.text;
}

test.each([
  ['/old/app', '/new/$& b'],
  ['cd "/old/app/src" && ls /old/app.', 'cd "/new/$& b/src" && ls /new/$& b.'],
  ['file:///old/app/a.ts', 'file:///new/$& b/a.ts'],
  ['PATH=/old/app:/old/app/bin', 'PATH=/new/$& b:/new/$& b/bin'],
  ['printf "/old/app\\n"', 'printf "/new/$& b\\n"'],
])('moves %s', (text, expected) => {
  expect(reroot(text, ['/old/app/'], ['/new/$& b'])).toBe(expected);
});

test.each(['/old/apple', '/old/app-2', '/old/app.bak', '/old/appé', '/mnt/old/app', '../old/app'])(
  'leaves %s, which is another path',
  (text) => expect(reroot(text, ['/old/app'], ['/new'])).toBe(text),
);

test.each([
  ['c:\\Users\\me\\app (1)\\my src\\a.ts', '/new/my src/a.ts'],
  ['C:/Users/me/app (1)/a.ts', '/new/a.ts'],
  ['type C:\\Users\\me\\app (1)\\src\\a.ts | find "\\d"', 'type /new/src/a.ts | find "\\d"'],
])('moves the Windows path in %s', (text, expected) => {
  expect(reroot(text, ['C:\\Users\\me\\app (1)'], ['/new'])).toBe(expected);
});

test('pairs several roots in order, and replaces nothing twice', () => {
  expect(reroot('/a/x /a/b/y /c', ['/a', '/a/b', '/c'], ['/a/b', '/z'])).toBe('/a/b/x /z/y /c');
});
