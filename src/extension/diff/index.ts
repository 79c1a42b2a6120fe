import type { Services } from '../services';
import type { ChangesView } from './changes-view';
import type { ChangeRow } from './rows';

export function activateDiff(services: Services): void {
  const { commands, extension } = services;
  let opening: Promise<ChangesView> | undefined;
  // The comparison's code is loaded on first use, so that activation doesn't pay for it.
  const open = (): Promise<ChangesView> =>
    (opening ??= import('./changes-view').then(({ ChangesView }) => {
      const view = new ChangesView(services);
      extension.subscriptions.push(view);
      return view;
    }));
  const register = (name: string, run: (view: ChangesView, row?: ChangeRow) => unknown): void =>
    commands.register(`hookbench.${name}`, async (row?: ChangeRow) => {
      commands.requireTrust();
      await run(await open(), row);
    });
  register('compareWithLastCommit', (view) => view.compareWith('HEAD'));
  register('compareWithRevision', (view) => view.askForRevision());
  register('compareAgain', (view) => view.compareAgain());
  register('openChangedFile', (view, row) => view.openFile(row));
  register('closeChanges', (view) => view.close());
}
