import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, createSampleEvent, loadHookSet, ReplaySession } from '../src/engine/index';
import { antigravity } from '../src/engine/systems/antigravity/index';
import { interleave, ratio, type Result } from './measure';

const EVENTS = 500;
const COMMAND = `cat >/dev/null; echo '{"decision":"allow"}'`;

export async function run(folder: string): Promise<Result[]> {
  const cwd = join(folder, '.agents');
  mkdirSync(cwd);
  const hooks = { guard: { PreToolUse: [{ hooks: [{ command: COMMAND }] }] } };
  writeFileSync(join(cwd, 'hooks.json'), JSON.stringify(hooks));
  const context = createContext({ workspaces: [folder], home: folder });
  const event = createSampleEvent(antigravity, 'PreToolUse', null, context);

  const { replay, bare } = await interleave(5, {
    replay: async () => {
      const session = new ReplaySession(await loadHookSet(context));
      for (let done = 0; done < EVENTS; done++) {
        const { steps } = await session.replay(event);
        if (steps[0]?.status !== 'ok') throw new Error('The hook did not run');
      }
      await session.close();
    },
    bare: async () => {
      for (let done = 0; done < EVENTS; done++) {
        const child = spawn('sh', ['-c', COMMAND], { cwd });
        child.stdin.end(JSON.stringify(event.payload));
        child.stdout.resume();
        await once(child, 'close');
      }
    },
  });
  return [ratio(`Replay of ${EVENTS} events, to a bare loop of spawns`, replay, bare, 1.1)];
}
