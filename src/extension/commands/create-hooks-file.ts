import { createHookFileEdit, getHookDestinations, isFile } from '../../engine/index';
import { askForLocation } from '../authoring/ask-location';
import type { Services } from '../services';
import { runWizard } from '../wizard';

/** A file that exists already is only opened. */
export function registerCreateHooksFile({ commands, store, editing }: Services): void {
  commands.register('hookbench.createHooksFile', async () => {
    const { set } = await store.getSnapshot();
    const location = await runWizard('Create hooks file', (ask) =>
      askForLocation(ask, getHookDestinations(set), {}, set.context),
    );
    if (!location) return;
    // With no hook edits, a missing file is created empty.
    if (!isFile(location.path)) await editing.apply({ operations: [createHookFileEdit(location)] });
    await editing.reveal(location.path);
  });
}
