import { fileEdit, hookDestinations, isFile } from '../../engine/index';
import { askForPlace } from '../authoring/ask-place';
import type { Services } from '../services';
import { runWizard } from '../wizard';

/** A file that exists already is only opened. */
export function registerCreateHooksFile({ commands, store, editing }: Services): void {
  commands.register('hookbench.createHooksFile', async () => {
    const { set } = await store.current();
    const place = await runWizard('Create hooks file', (ask) =>
      askForPlace(ask, hookDestinations(set), {}, set.context),
    );
    if (!place) return;
    // With no hook edits, a missing file is created empty.
    if (!isFile(place.path)) await editing.apply({ operations: [fileEdit(place)] });
    await editing.reveal(place.path);
  });
}
