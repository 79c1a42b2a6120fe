import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, fixTargets } from '../src/engine/index';
import { interleave, ratio, type Result } from './measure';

const ROUNDS = 3;

export async function run(folder: string): Promise<Result[]> {
  const { few, many } = await interleave(ROUNDS, {
    few: prepareFix(folder, 30),
    many: prepareFix(folder, 300),
  });
  return [ratio('Fixing 300 installed plugins, to fixing 30', many, few, 11)];
}

/** Fixing changes the files, so each round gets a workspace of its own. */
function prepareFix(folder: string, plugins: number): () => Promise<void> {
  const roots = Array.from({ length: ROUNDS }, (_, round) => join(folder, `${plugins}-${round}`));
  for (const root of roots) {
    for (let at = 0; at < plugins; at++) {
      const plugin = join(root, '.agents', 'plugins', `plugin-${at}`);
      const hook = { Stop: [{ hooks: [{ command: 'true' }] }] };
      const hooks = [{ [`hook-${at}`]: hook }, { shared: hook }, hook][at % 3];
      mkdirSync(plugin, { recursive: true });
      writeFileSync(join(plugin, 'plugin.json'), JSON.stringify({ name: `plugin-${at}` }));
      writeFileSync(join(plugin, 'hooks.json'), JSON.stringify({ version: 1, ...hooks }));
    }
  }
  return async () => {
    const root = roots.pop() ?? folder;
    const fixed = await fixTargets([root], createContext({ workspaces: [root], home: root }));
    if (fixed.length !== plugins) throw new Error(`Only ${fixed.length} plugins were fixed`);
  };
}
