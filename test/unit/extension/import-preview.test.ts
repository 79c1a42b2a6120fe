import { expect, test } from 'vitest';
import { planImport } from '../../../src/engine/systems/antigravity/index';
import { createPreviewState } from '../../../src/extension/import/preview-state';
import { CLAUDE, group, imported } from '../import/support';

test('the preview groups hooks and protections by how they fare, the worst first', async () => {
  const { box } = await imported({ Stop: [group('', 'date')] });
  const preview = async () =>
    createPreviewState(await planImport({ path: box.path(CLAUDE) }, box.context()), box.context());
  expect(await preview()).toMatchObject({ canImport: false, changes: 'Everything is up to date.' });

  const hooks = {
    PreToolUse: [group('Bash', 'true #\u202E')],
    PostToolUse: [group('Edit', 'npx prettier -w .')],
    SessionEnd: [group('', 'true')],
  };
  box.write({ [CLAUDE]: { hooks, permissions: { deny: ['Read(.env)'] } } });
  const { sections, canImport } = await preview();
  expect(canImport).toBe(true);
  expect(
    sections.map(({ title, tone, items }) => [title, tone, ...items.map((it) => it.title)]),
  ).toEqual([
    ['Left out', 'bad', 'SessionEnd', 'permissions.deny'],
    ['Removed', 'quiet', 'claude-01-date'],
    ['Approximate', 'caution', 'claude-02-prettier'],
    ['Exact', 'good', 'claude-01-true'],
  ]);
  expect(sections.at(-1)!.items[0]!.command).toBe('true #\\u202e');
});
