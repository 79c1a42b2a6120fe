import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, getHooks, HookCache } from '../src/engine/index';
import { recordFolderReads } from '../test/support/folder-reads';
import type { Result } from './measure';

const [PACKAGES, FOLDERS_EACH] = [200, 99];
const PYTHON_HOOK = 'from google.antigravity import hooks\n@hooks.stop\ndef check(args): ...\n';

/** Counts the folders that the editor lists after a save, with the Hooks view shown. */
export async function run(folder: string): Promise<Result[]> {
  for (let outer = 0; outer < PACKAGES; outer++) {
    for (let inner = 0; inner < FOLDERS_EACH; inner++) {
      mkdirSync(join(folder, `package${outer}`, `part${inner}`), { recursive: true });
    }
  }
  mkdirSync(join(folder, '.agents'));
  writeFileSync(join(folder, '.agents/hooks.json'), '{"a": {"Stop": [{"command": "true"}]}}');
  writeFileSync(join(folder, 'agent.py'), PYTHON_HOOK);

  const context = createContext({ workspaces: [folder], home: join(folder, '.home') });
  const cache = new HookCache(
    () => context,
    () => {},
  );
  const load = async (): Promise<void> => {
    const { set } = await cache.load(new Map(), { scan: true });
    if (getHooks(set.files).length !== 2) throw new Error('Both hooks should be found');
    cache.watch([set]);
  };
  const firstReads = await recordFolderReads(load);
  const reads = await recordFolderReads(() => {
    const path = join(folder, 'package0', 'part0', 'notes.md');
    writeFileSync(path, 'Saved.\n');
    cache.invalidate(path);
    return load();
  });
  cache.dispose();
  const total = (PACKAGES * (FOLDERS_EACH + 1)).toLocaleString('en');
  return [
    {
      name: `Folders read on saving an unrelated file, among ${total}`,
      detail: `the first load read ${firstReads.length.toLocaleString('en')}`,
      value: reads.length,
      unit: 'folders',
      target: 0,
    },
  ];
}
