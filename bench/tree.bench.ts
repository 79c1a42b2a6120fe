import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFile, createContext, loadHookSet } from '../src/engine/index';
import { buildRows } from '../src/extension/views/hook-rows';
import { createScopeTree } from '../src/extension/views/tree-model';
import { interleave, ratio, type Result } from './measure';

export async function run(folder: string): Promise<Result[]> {
  const { few, many } = await interleave(15, {
    few: await prepareRows(folder, 200),
    many: await prepareRows(folder, 2000),
  });
  return [ratio('The rows of 2,000 faulty hooks, to those of 200', many, few, 11)];
}

async function prepareRows(folder: string, hooks: number): Promise<() => unknown> {
  const root = join(folder, String(hooks));
  mkdirSync(join(root, '.agents'), { recursive: true });
  const named = Array.from({ length: hooks }, (_, at) => [
    `hook-${at}`,
    { Stop: [{ command: './gone.sh' }] },
  ]);
  writeFileSync(join(root, '.agents', 'hooks.json'), JSON.stringify(Object.fromEntries(named)));
  const set = await loadHookSet(createContext({ workspaces: [root], home: root }));
  const reports = set.files.map((file) => checkFile(file, set));
  return () => buildRows(set, reports, createScopeTree);
}
