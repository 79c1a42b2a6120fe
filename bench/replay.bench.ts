import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, createSampleEvent } from '../src/engine/index';
import { antigravity } from '../src/engine/systems/antigravity/index';
import { CLI, MB } from './command';
import { interleave, ratio, type Result } from './measure';

const EVENTS = 1000;
const COMMAND = `cat >/dev/null; echo '{"decision":"allow"}'`;

export async function run(folder: string): Promise<Result[]> {
  mkdirSync(join(folder, '.agents'));
  const hooks = { guard: { PreToolUse: [{ hooks: [{ command: COMMAND }] }] } };
  writeFileSync(join(folder, '.agents', 'hooks.json'), JSON.stringify(hooks));
  const context = createContext({ workspaces: [folder], home: folder });
  const { payload } = createSampleEvent(antigravity, 'PreToolUse', null, context);
  writeFileSync(join(folder, 'log.jsonl'), `${JSON.stringify(payload)}\n`.repeat(EVENTS));

  const runNode = (success: string, ...args: string[]): void => {
    const env = { PATH: process.env.PATH, HOME: folder };
    const output = execFileSync(process.execPath, args, { cwd: folder, env, maxBuffer: 64 * MB });
    if (String(output).split(success).length !== EVENTS + 1) throw new Error('A hook did not run');
  };
  const { replay, bare } = await interleave(15, {
    replay: () => runNode('"status": "ok"', CLI, 'replay', 'log.jsonl', '--json'),
    bare: () => runNode('allow', join(__dirname, 'spawn-loop.mjs'), 'log.jsonl', COMMAND),
  });
  const name = `hookbench replay --json of ${EVENTS} events, to a bare loop of spawns`;
  return [ratio(name, replay, bare, 1.15)];
}
