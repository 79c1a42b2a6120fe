import { getHandlers, getPolicyPath, getScripts, isFile } from '../../engine/index';
import { isInTarget } from '../replay/target';
import type { Services } from '../services';
import type { Row } from '../views/row';

export function registerOpenScript({ commands, store, editing }: Services): void {
  commands.register('hookbench.openScript', async (row: Row) => {
    const { files, context } = (await store.getSnapshot()).set;
    // A guard's script is generated, and its policy is the file that people edit.
    const path = getHandlers(files)
      .filter((ref) => isInTarget(ref, row))
      .flatMap((ref) => [
        getPolicyPath(ref, context),
        ...getScripts(ref, context).map((script) => script.path),
      ])
      .find((each) => each !== null && isFile(each));
    if (path) await editing.reveal(path);
  });
}
