import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hook-files';
import { expect, poll, test } from './support/fixtures';

test('a test finds nothing of what the last one left in the window', async ({ start }) => {
  const hooks = (name: string) => ({ [WORKSPACE_HOOKS]: { [name]: on('Stop', 'sh gone.sh') } });
  const ide = await start(
    { ...hooks('old'), [GLOBAL_HOOKS]: {} },
    { 'hookbench.agyVersion': '1.5.0' },
  );
  await ide.command('hookbench.viewByEvent');
  await ide.open(WORKSPACE_HOOKS);
  await ide.command('type', { text: ' ' });
  await poll(() => ide.problems()).toHaveLength(1);
  await ide.replay();
  await poll(() => ide.picks()).toMatch(/Stop/);

  await start(hooks('new'));
  expect(ide.exists(GLOBAL_HOOKS)).toBe(false);
  expect(await ide.picks()).toBe('');
  expect(
    await ide.api(({ languages, window, workspace }) => ({
      tabs: window.tabGroups.all.flatMap(({ tabs }) => tabs).length,
      problems: languages.getDiagnostics().flatMap(([, found]) => found).length,
      version: workspace.getConfiguration('hookbench').inspect('agyVersion')?.globalValue,
    })),
  ).toEqual({ tabs: 0, problems: 0 });
  await ide.showContainer('Hookbench');
  await poll(() => ide.tree('Hooks')).toMatch(/^Workspace\n +\[x\] new$/);
  await ide.open(WORKSPACE_HOOKS);
  expect(await ide.activeText()).toBe(ide.read(WORKSPACE_HOOKS));
  // A language server that had outlived its test would double these.
  await expect(ide.lenses).toHaveText(['Replay', 'Disable']);
});
