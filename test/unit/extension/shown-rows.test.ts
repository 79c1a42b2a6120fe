import { expect, test } from 'vitest';
import { checkFile } from '../../../src/engine/index';
import { buildRows, createShownRows } from '../../../src/extension/views/hook-rows';
import type { Row } from '../../../src/extension/views/row';
import { ShownRows } from '../../../src/extension/views/shown-rows';
import { createScopeTree } from '../../../src/extension/views/tree-model';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';

const HOOKS = { first: on('Stop', 'echo one'), second: on('Stop', 'echo two') };

/** The Hooks view, fully expanded. */
async function showTree() {
  const box = sandbox({ [WORKSPACE_HOOKS]: HOOKS });
  const rows = createShownRows(async () => {
    const set = await box.load();
    const reports = set.files.map((file) => checkFile(file, set));
    return buildRows(set, reports, createScopeTree);
  });
  const expand = async (parent?: Row): Promise<Row[]> => {
    const children = await rows.getChildren(parent);
    return [...children, ...(await Promise.all(children.map(expand))).flat()];
  };
  await expand();
  return {
    find: async (label: string) => (await expand()).find((row) => row.label === label)!,
    /** The labels of the rows to redraw after a change. */
    change: async (files: Files) => {
      box.write(files);
      return (await rows.update())?.map(({ label }) => label) ?? 'all';
    },
  };
}

test('nothing is redrawn when nothing has changed', async () => {
  expect(await (await showTree()).change({})).toEqual([]);
});

test('a row that only moved in its file is not redrawn, but leads to its new position', async () => {
  const { find, change } = await showTree();
  const row = await find('second');
  const text = `\n\n\n${JSON.stringify(HOOKS)}`;
  expect(await change({ [WORKSPACE_HOOKS]: text })).toEqual([]);
  expect(await find('second')).toBe(row);
  expect(row.span?.offset).toBe(text.indexOf('"second"'));
});

test.each([
  ['a hook is disabled', { second: { ...HOOKS.second, enabled: false } }, ['second']],
  ['a timeout is set', { second: on('Stop', 'echo two', { timeout: 5 }) }, ['second']],
  ['a command changes', { second: on('Stop', 'echo three') }, ['second']],
  ['a hook is added', { third: on('Stop', 'echo three') }, ['Workspace']],
])('only the nearest row is redrawn when %s', async (_, hooks, redrawn) => {
  const { change } = await showTree();
  expect(await change({ [WORKSPACE_HOOKS]: { ...HOOKS, ...hooks } })).toEqual(redrawn);
  expect(await change({})).toEqual([]);
});

test('a new top row redraws the tree, and the other rows keep their objects', async () => {
  const { find, change } = await showTree();
  const row = await find('first');
  expect(await change({ [GLOBAL_HOOKS]: { third: on('Stop', 'echo three') } })).toBe('all');
  expect(await find('first')).toBe(row);
  expect(await find('third')).toMatchObject({ scope: 'global' });
});

test('a checkbox whose edit was refused is redrawn', async () => {
  const { find, change } = await showTree();
  (await find('first')).checked = false;
  expect(await change({})).toEqual(['first']);
  expect((await find('first')).checked).toBe(true);
});

test('an update builds only the lists that were asked for, and outlives a failure', async () => {
  const built: string[] = [];
  let isBroken = true;
  const rows = new ShownRows<{ id: string }>({
    getChildren: (parent) => {
      if (isBroken) throw new Error('unreadable');
      built.push(parent?.id ?? 'top');
      return parent ? [] : [{ id: 'open' }, { id: 'closed' }];
    },
    getId: ({ id }) => id,
    getAppearance: ({ id }) => id,
  });
  expect(await rows.update()).toEqual([]);
  await expect(rows.getChildren()).rejects.toThrow('unreadable');
  isBroken = false;
  await rows.getChildren((await rows.getChildren())[0]);
  expect(await rows.update()).toEqual([]);
  expect(built).toEqual(['top', 'open', 'top', 'open']);
});
