import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdit, keepChangedFiles } from '../../../src/engine/index';
import { sandbox } from '../../support/sandbox';

async function addHook() {
  const box = sandbox();
  const [hooks, script] = [box.path('a/hooks.json'), box.path('a/guard.sh')];
  const made = await applyEdit({
    operations: [
      { kind: 'create', path: script, text: 'new', executable: true },
      { kind: 'create', path: hooks, text: '{}', isHookFile: true },
    ],
  });
  const undo = async (buffers = new Map()) => {
    const rest = keepChangedFiles(made, [hooks], buffers);
    await applyEdit(rest.undo, buffers);
    expect(() => box.read('a/hooks.json')).toThrow('ENOENT');
    return rest.kept;
  };
  return { box, script, undo };
}

test('keeps a new script that was edited, and undoes the rest', async () => {
  const { box, script, undo } = await addHook();
  box.write({ 'a/guard.sh': 'mine' });
  expect(await undo()).toEqual([script]);
  expect(box.read('a/guard.sh')).toBe('mine');
});

test('keeps one with unsaved changes', async () => {
  const { box, script, undo } = await addHook();
  expect(await undo(new Map([[script, { getText: () => 'mine' }]]))).toEqual([script]);
  expect(box.read('a/guard.sh')).toBe('new');
});

test('goes on if the script was deleted', async () => {
  const { script, undo } = await addHook();
  rmSync(script);
  expect(await undo()).toEqual([]);
});

test('leaves a changed hook file its script', async () => {
  const { box, undo } = await addHook();
  box.write({ 'a/hooks.json': '{"mine":{}}' });
  await expect(undo()).rejects.toThrow('Nothing was undone');
  expect(box.read('a/guard.sh')).toBe('new');
});
