import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext } from '../src/engine/index';
import { applyImport, planImport } from '../src/engine/systems/antigravity/index';
import { interleave, ratio, type Result } from './measure';

const PAYLOAD = JSON.stringify({ toolCall: { name: 'run_command', args: { CommandLine: 'ls' } } });

export async function run(folder: string): Promise<Result[]> {
  const context = createContext({ workspaces: [folder], home: join(folder, 'home') });
  mkdirSync(join(folder, '.claude'));
  const sourceWith = (handlers: number, timeout = 5): string => {
    const path = join(folder, '.claude', `${handlers}.json`);
    const hooks = Array.from({ length: handlers }, (_, at) => ({
      command: `exit 2 # ${at}`,
      timeout,
    }));
    writeFileSync(path, JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }));
    return path;
  };
  const [few, many] = [sourceWith(200), sourceWith(2000)];
  const plans = await interleave(21, {
    few: () => planImport({ path: few }, context),
    many: () => planImport({ path: many }, context),
  });
  const reimportOf = async (handlers: number): Promise<() => unknown> => {
    const own = createContext({ ...context, workspaces: [join(folder, String(handlers))] });
    await applyImport(await planImport({ path: sourceWith(handlers) }, own));
    const path = sourceWith(handlers, 6);
    return () => planImport({ path }, own);
  };
  const again = await interleave(11, { few: await reimportOf(200), many: await reimportOf(2000) });

  await applyImport(await planImport({ path: sourceWith(1) }, context));
  const node = (...args: string[]): string =>
    spawnSync(process.execPath, args, {
      cwd: join(folder, '.agents'),
      // A NODE_* variable can slow every start of Node, which would flatter the ratio.
      env: { PATH: process.env.PATH },
      input: PAYLOAD,
      encoding: 'utf8',
    }).stdout;
  const { bridge, bare } = await interleave(21, {
    bridge: () => {
      if (!node('hookbench-bridge/run.mjs', 'claude', 'exit').includes('deny'))
        throw new Error('The hook did not run');
    },
    bare: () => node('-e', ''),
  });
  return [
    ratio('A bridged guard, to bare Node', bridge, bare, 3),
    ratio('Planning an import of 2,000 hooks, to one of 200', plans.many, plans.few, 11),
    ratio('Planning it again with every timeout changed', again.many, again.few, 11),
  ];
}
