import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdit, getEditedFiles } from '../../../src/engine/edit/apply-edit';
import type { FileOperation } from '../../../src/engine/model/workspace-edit';
import { InputError } from '../../../src/engine/text/errors';
import { applyTextEdits, type TextEdit } from '../../../src/engine/text/span';
import { sandbox, type Sandbox } from '../../support/sandbox';

/** Every file, folder and link below a folder, with its mode and its bytes or target. */
function snapshot(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      const content = stats.isFile() ? readFileSync(path, 'hex') : '';
      const target = stats.isSymbolicLink() ? readlinkSync(path) : '';
      return [name, stats.mode.toString(8), content, target].join(' ');
    });
}

const append = (path: string, content: string): FileOperation => ({
  kind: 'edit',
  path,
  emptyText: '',
  edit: (text) => [{ offset: text.length, length: 0, content }],
});

describe('any edit', () => {
  const FILES = {
    'plain.json': '{}\n',
    'bom.json': '\uFEFF{"é": 1}',
    'utf16.json': Buffer.from('\uFEFF{}', 'utf16le'),
    'bin/run.sh': '#!/bin/sh\r\necho\r\n',
    'bin/blob': Uint8Array.from([0, 255, 254, 128]),
    'private/only': 'secret',
    Gemfile: 'a',
    'Gemfile.lock': 'b',
  };
  const name = fc.constantFrom(...Object.keys(FILES), 'link', 'new', 'new.lock', 'deep/er/new');
  const folder = fc.constantFrom('private', 'empty', 'deep', 'deep/er');
  const mode = fc.constantFrom(0o600, 0o644, 0o666, 0o755, 0o444);
  const text = fc.string({ unit: 'grapheme', maxLength: 8 });
  const kind = <const Kind extends string>(...kinds: Kind[]) => fc.constantFrom(...kinds);
  const operation: fc.Arbitrary<FileOperation> = fc.oneof(
    fc.record({ kind: kind('create'), path: name, text, executable: fc.boolean() }),
    fc.record({
      kind: kind('write'),
      path: name,
      bytes: fc.uint8Array(),
      mode: fc.option(mode, { nil: undefined }),
      isHookFile: fc.boolean(),
    }),
    fc.tuple(name, text).map(([path, content]) => append(path, content)),
    fc.record({ kind: kind('delete'), path: name }),
    fc.record({ kind: kind('move'), path: name, to: name }),
    fc.record({ kind: kind('set-mode'), path: name, mode }),
    fc.record({ kind: kind('prepend'), path: name, text }),
    fc.record({ kind: kind('make-executable', 'save-as-utf8', 'convert-line-ends'), path: name }),
    fc.record({ kind: kind('create-folder', 'delete-folder'), path: folder }),
  );
  const operations = fc.array(operation, { minLength: 1, maxLength: 5 });

  function createTree(edit: FileOperation[]) {
    const box = sandbox(FILES);
    symlinkSync(box.path('plain.json'), box.path('link'));
    mkdirSync(box.path('empty'), { mode: 0o750 });
    chmodSync(box.path('private'), 0o700);
    chmodSync(box.path('private/only'), 0o600);
    const absolute = edit.map((it) => ({
      ...it,
      path: box.path(it.path),
      ...('to' in it && { to: box.path(it.to) }),
    }));
    return { box, absolute, before: snapshot(box.workspace) };
  }

  test('is undone byte for byte, or else refused with nothing changed', async () => {
    let changed = 0;
    const property = fc.asyncProperty(operations, async (edit) => {
      const { box, absolute, before } = createTree(edit);
      const undo = await applyEdit({ operations: absolute }).catch((error: unknown) => {
        expect(error).toBeInstanceOf(InputError);
      });
      if (undo?.operations.length) {
        changed++;
        const after = snapshot(box.workspace);
        const redo = await applyEdit(undo);
        expect(snapshot(box.workspace)).toEqual(before);
        const undoAgain = await applyEdit(redo);
        expect(snapshot(box.workspace)).toEqual(after);
        await applyEdit(undoAgain);
      }
      expect(snapshot(box.workspace)).toEqual(before);
    });
    await fc.assert(property, { seed: 13, numRuns: 120 });
    expect(changed).toBeGreaterThan(35);
  });

  test('leaves the tree as it was when it fails at any operation', async () => {
    const property = fc.asyncProperty(operations, async (edit) => {
      const { box, absolute, before } = createTree(edit);
      // Moving a missing file fails, in whichever place the operation is given or sorted into.
      const failure: FileOperation = { kind: 'move', path: box.path('no'), to: box.path('a/b') };
      for (let at = 0; at <= absolute.length; at++) {
        for (const isUndo of [false, true]) {
          const failing = { operations: absolute.toSpliced(at, 0, failure), isUndo };
          await expect(applyEdit(failing)).rejects.toThrow(/^(?!The edit failed)/);
          expect(snapshot(box.workspace)).toEqual(before);
        }
      }
    });
    await fc.assert(property, { seed: 13, numRuns: 30 });
  });
});

test('scripts are written before a hook file and deleted after it, in an undo too', async () => {
  const box = sandbox({ 'hooks.json': 'old', 'old.sh': '' });
  const scripts = () => readdirSync(box.workspace).filter((name) => name.endsWith('.sh'));
  const seen: string[][] = [];
  let text = 'unsaved';
  const edit = async (edits: TextEdit[]) => {
    seen.push(scripts());
    text = applyTextEdits(text, edits);
  };
  const buffers = new Map([[box.path('hooks.json'), { getText: () => text, hasBom: false, edit }]]);
  const operations: FileOperation[] = [
    { kind: 'delete', path: box.path('old.sh') },
    { ...append(box.path('hooks.json'), '!'), isHookFile: true },
    { kind: 'create', path: box.path('new.sh'), text: '' },
  ];

  const undo = await applyEdit({ operations }, buffers);
  expect([text, box.read('hooks.json'), scripts()]).toEqual(['unsaved!', 'old', ['new.sh']]);
  expect(getEditedFiles(undo)).toEqual(['old.sh', 'hooks.json', 'new.sh'].map(box.path));
  await applyEdit(undo, buffers);
  expect([text, scripts()]).toEqual(['unsaved', ['old.sh']]);
  expect(seen).toEqual([
    ['new.sh', 'old.sh'],
    ['new.sh', 'old.sh'],
  ]);
});

test('an undo refuses a file that has unsaved text since', async () => {
  const box = sandbox({ a: 'one' });
  const undo = await applyEdit({ operations: [append(box.path('a'), '!')] });
  const buffer = { getText: () => 'typed', hasBom: false, edit: async () => {} };
  await expect(applyEdit(undo, new Map([[box.path('a'), buffer]]))).rejects.toThrow(
    `Nothing was undone: ${box.path('a')} has unsaved changes.`,
  );
  expect(box.read('a')).toBe('one!');
});

test('an undo refuses to delete a new executable script that has unsaved text', async () => {
  const box = sandbox({});
  const path = box.path('new.sh');
  const undo = await applyEdit({
    operations: [{ kind: 'create', path, text: '#!/bin/sh\n', executable: true }],
  });
  const before = snapshot(box.workspace);
  const buffer = { getText: () => 'typed', hasBom: false, edit: async () => {} };
  await expect(applyEdit(undo, new Map([[path, buffer]]))).rejects.toThrow(
    `Nothing was undone: ${path} has unsaved changes.`,
  );
  expect(snapshot(box.workspace)).toEqual(before);
});

describe('in a process of its own', () => {
  /** `body` is an async function's, with `applyEdit` and the workspace as its folder. */
  function start(box: Sandbox, body: string) {
    const outfile = box.path('../program.js');
    const contents = `
      import { applyEdit } from './src/engine/edit/apply-edit';
      const at = (name) => require('node:path').resolve(name);
      (async () => { ${body} })();`;
    const stdin = { contents, resolveDir: process.cwd() };
    buildSync({ stdin, bundle: true, platform: 'node', outfile });
    return spawn(process.execPath, [outfile], { cwd: box.workspace });
  }

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
    '%s between two writes rolls the edit back, and then ends the process',
    async (signal) => {
      const box = sandbox({ 'hooks.json': '{}' });
      const before = snapshot(box.workspace);
      const child = start(
        box,
        `const update = async () => {
          const interrupted = require('node:events').once(process, '${signal}');
          const timer = setInterval(() => {}, 1000);
          console.log('waiting');
          await interrupted;
          clearInterval(timer);
          return { text: 'new', hasBom: false };
        };
        await applyEdit({ operations: [
          { kind: 'create', path: at('hooks/a.sh'), text: 'a' },
          { kind: 'update', path: at('hooks.json'), update, isHookFile: true },
        ] });`,
      );
      await once(child.stdout, 'data');
      expect(box.read('hooks/a.sh')).toBe('a');
      child.kill(signal);
      expect(await once(child, 'close')).toEqual([null, signal]);
      expect(snapshot(box.workspace)).toEqual(before);
    },
  );

  test.skipIf(process.platform === 'win32')(
    'a script is made executable in a folder that is read-only',
    async () => {
      const box = sandbox({ 'bin/a.sh': '' });
      const [folder, script] = [box.path('bin'), box.path('bin/a.sh')];
      chmodSync(script, 0o644);
      chmodSync(folder, 0o555);
      // Root may write anywhere, so the edit runs as nobody.
      if (process.getuid?.() === 0) chownSync(script, 65534, 65534);
      chmodSync(box.path('..'), 0o755);
      const child = start(
        box,
        `if (process.getuid() === 0) process.setuid(65534);
        await applyEdit({ operations: [{ kind: 'make-executable', path: at('bin/a.sh') }] });`,
      );
      const ending = await once(child, 'close');
      chmodSync(folder, 0o755);
      expect([ending, lstatSync(script).mode & 0o777]).toEqual([[0, null], 0o755]);
    },
  );

  test("saving as UTF-8 waits for the file's lock, and keeps the holder's change", async () => {
    const box = sandbox({ 'hooks.json': '\uFEFFold' });
    mkdirSync(box.path('hooks.json.lock'));
    // The other file's lock comes first, and shows that the edit has begun.
    const child = start(
      box,
      `await applyEdit({ operations: [
        { kind: 'save-as-utf8', path: at('hooks.json') },
        { kind: 'create', path: at('a'), text: '' },
      ] });`,
    );
    const closed = once(child, 'close');
    await expect.poll(() => existsSync(box.path('a.lock')), { timeout: 20_000 }).toBe(true);
    expect(box.read('hooks.json')).toBe('\uFEFFold');
    box.write({ 'hooks.json': '\uFEFFnew' });
    rmdirSync(box.path('hooks.json.lock'));
    expect(await closed).toEqual([0, null]);
    expect(box.read('hooks.json')).toBe('new');
  });
});
