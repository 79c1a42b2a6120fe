import { getHandlers, getScripts } from '../../engine/index';
import { isInTarget } from '../replay/target';
import type { Services } from '../services';
import type { Row } from '../views/row';

export function registerOpenScript({ commands, store, editing }: Services): void {
  commands.register('hookbench.openScript', async (row: Row) => {
    const { files, context } = (await store.getSnapshot()).set;
    const script = getHandlers(files)
      .filter((ref) => isInTarget(ref, row))
      .flatMap((ref) => getScripts(ref, context))
      .find(({ exists }) => exists);
    if (script) await editing.reveal(script.path);
  });
}
