import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { applyEdit } from '../../../src/engine/index';
import { sandbox, type Sandbox } from '../../support/sandbox';

/** A program that adds `count` items to a JSON array, and prints each once it is saved. */
function appender(box: Sandbox) {
  const outfile = box.path('../appender.js');
  const contents = `
    import { applyEdit } from './src/engine/edit/apply-edit';
    const [path, name, count] = process.argv.slice(2);
    if (name === 'nobody' && process.getuid() === 0) process.setuid(65534);
    process.on('SIGXFSZ', () => {});
    (async () => {
      for (let at = 0; at < Number(count); at++) {
        const items = (current) => [...JSON.parse(current.text), name + at];
        const update = (current) => ({ text: JSON.stringify(items(current)), hasBom: false });
        await applyEdit({ operations: [{ kind: 'update', path, update }] });
        console.log(name + at);
      }
    })().catch((error) => { console.error(error.name + ': ' + error.message); process.exitCode = 2; });`;
  buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    platform: 'node',
    outfile,
  });
  return (name: string, count: number) => [outfile, box.path('list.json'), name, String(count)];
}

test('edits from several processes at once all survive', async () => {
  const box = sandbox({ 'list.json': '[]' });
  const args = appender(box);
  const writers = [...'abcd'].map((name) => spawn(process.execPath, args(name, 15)));
  expect(
    await Promise.all(writers.map(async (writer) => (await once(writer, 'close'))[0])),
  ).toEqual([0, 0, 0, 0]);
  expect(new Set(JSON.parse(box.read('list.json'))).size).toBe(60);
  expect(readdirSync(box.workspace)).toEqual(['list.json']);
});

test('a process killed among its edits leaves a whole file, and the next edit goes through', async () => {
  const box = sandbox({ 'list.json': JSON.stringify(['x'.repeat(500_000)]) });
  const args = appender(box);
  const finished: string[] = [];
  for (const [name, delay] of [
    ['a', 1],
    ['b', 7],
  ] as const) {
    const writer = spawn(process.execPath, args(name, 10_000));
    writer.stdout.on('data', (lines) => finished.push(...String(lines).trim().split('\n')));
    await once(writer.stdout, 'data');
    setTimeout(() => writer.kill('SIGKILL'), delay);
    await once(writer, 'close');
    expect(JSON.parse(box.read('list.json'))).toEqual(expect.arrayContaining(finished));
  }
});

test('a read-only file is refused', () => {
  const box = sandbox({ 'list.json': '[]' });
  const args = appender(box)('nobody', 1);
  [box.base, box.workspace].forEach((folder) => chmodSync(folder, 0o777));
  chmodSync(box.path('list.json'), 0o444);
  const { stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stderr).toBe(`InputError: ${box.path('list.json')} was not changed: permission denied.\n`);
  expect(box.read('list.json')).toBe('[]');
});

test('a write that runs out of room leaves the file as it was', () => {
  const text = JSON.stringify(['x'.repeat(100_000)]);
  const box = sandbox({ 'list.json': text });
  const command = [
    '-c',
    'ulimit -f 8; exec "$@"',
    'sh',
    process.execPath,
    ...appender(box)('a', 1),
  ];
  const { stderr } = spawnSync('sh', command, { encoding: 'utf8' });
  expect(box.read('list.json')).toBe(text);
  expect(stderr).toMatch(/^InputError: .* was not changed: file too large\.\n$/);
  expect(readdirSync(box.workspace)).toEqual(['list.json']);
});

test.each(['list.json', 'gone.json'])(
  'a link that leads nowhere (%s) is refused and kept',
  async (target) => {
    const box = sandbox();
    symlinkSync(target, box.path('list.json'));
    await expect(
      applyEdit({
        operations: [
          {
            kind: 'update',
            path: box.path('list.json'),
            update: () => ({ text: '[]', hasBom: false }),
          },
        ],
      }),
    ).rejects.toThrow('was not changed');
    expect(lstatSync(box.path('list.json')).isSymbolicLink()).toBe(true);
  },
);
