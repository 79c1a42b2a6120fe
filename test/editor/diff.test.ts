import { commitAll } from '../support/git';
import { on, prints, WORKSPACE_HOOKS as HOOKS } from '../support/hook-files';
import { expect, poll, restricted, test, type Workbench } from './support/fixtures';

const SCRIPT = '.agents/guard.sh';
const files = {
  [HOOKS]: { guard: on('PreToolUse', 'sh guard.sh', { matcher: 'search_web', timeout: 600 }) },
  [SCRIPT]: prints({ decision: 'deny', reason: 'No searching' }),
};

const panel = (ide: Workbench) => ide.page.locator('.part.panel');

const readDiffTab = (ide: Workbench) =>
  ide.api(async (vscode) => {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    if (!(input instanceof vscode.TabInputTextDiff)) return [];
    const uris = [input.original, input.modified];
    return Promise.all(
      uris.map(async (uri) => (await vscode.workspace.openTextDocument(uri)).getText()),
    );
  });

test('compares with the last commit, opens both traces, and notices a later edit', async ({
  start,
}) => {
  const ide = await start(files);
  commitAll(ide.workspace);
  ide.write({ [SCRIPT]: '' });
  await ide.palette('Hooks: Compare with last commit');
  await expect(panel(ide).getByRole('treeitem')).toHaveText([
    'Weaker (1)',
    /^deny → pass: search_web semantic versioning/,
  ]);
  await expect(panel(ide)).toContainText('1 event compared with the last commit.');

  await panel(ide).getByText('deny → pass').click();
  await poll(() => readDiffTab(ide)).toEqual([
    expect.stringMatching(/→ deny.*No searching/s),
    expect.stringContaining('→ pass'),
  ]);

  ide.write(files);
  await expect(panel(ide)).toContainText('Files have changed since');
  await ide.command('hookbench.compareAgain');
  await expect(panel(ide)).toContainText('No changes.');
  await expect(ide.page.getByRole('tab', { name: 'Hook changes' })).toBeVisible();
  await ide.command('hookbench.closeChanges');
  await expect(ide.page.getByRole('tab', { name: 'Hook changes' })).toHaveCount(0);
});

test('says why it cannot compare, and can be cancelled', async ({ start }) => {
  const ide = await start(files);
  await ide.command('hookbench.compareWithLastCommit');
  await poll(() => ide.notifications()).toContain('not in a git repository');
  await ide.command('notifications.clearAll');

  commitAll(ide.workspace);
  ide.write({ [SCRIPT]: ': >"$HOME/started"; sleep 300' });
  const running = ide.command('hookbench.compareWithRevision');
  await ide.answer('name only one that you trust', 'main');
  await poll(() => ide.exists('~/started')).toBe(true);
  await ide.page.getByRole('button', { name: 'Cancel' }).click();
  await running;
  await expect(ide.page.getByRole('tab', { name: 'Hook changes' })).toHaveCount(0);
});

restricted('Restricted Mode compares nothing, and says why', async ({ start }) => {
  const ide = await start(files);
  commitAll(ide.workspace);
  ide.write({ [SCRIPT]: ': >"$HOME/started"' });
  await ide.command('hookbench.compareWithLastCommit');
  await poll(() => ide.notifications()).toContain('Trust this workspace');
  expect(ide.exists('~/started')).toBe(false);
});
