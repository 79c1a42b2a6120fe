import { spawn, spawnSync, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Duplex } from 'node:stream';
import { createContext, createSampleEvent, loadHookSet } from '../src/engine/index';
import {
  antigravity,
  EventStore,
  getRecorderStatus,
  startRecording,
  writeStoreLimits,
} from '../src/engine/systems/antigravity/index';
import { interleave, ratio, type Result } from './measure';

const ROUNDS = 200;
/** As many small events as fill the store at its default size. */
const FULL_STORE = 25_600;
const PYTHON_LOGGER = `import json, sys, time
with open("log.jsonl", "a") as log:
    log.write(json.dumps({"at": time.time(), "payload": json.load(sys.stdin)}) + "\\n")
`;

export async function run(folder: string): Promise<Result[]> {
  const env = { PATH: process.env.PATH, HOME: folder, ANTIGRAVITY_CONVERSATION_ID: 'bench' };
  const context = createContext({ workspaces: [folder], home: folder, env });
  await startRecording(context);
  const cwd = dirname((await getRecorderStatus(context)).file);
  const recorder =
    (await loadHookSet(context)).files[0]?.hooks[0]?.handlers[0]?.command ?? 'exit 1';
  const input = JSON.stringify(createSampleEvent(antigravity, 'PreToolUse', null, context).payload);
  const hook = (command: string) => () => {
    if (spawnSync('sh', ['-c', command], { cwd, env, input }).status !== 0)
      throw new Error(`${command} failed`);
  };
  // The interpreter itself, since a version manager's shim would flatter the recorder.
  const python = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'])
    .stdout.toString()
    .trim();
  writeFileSync(join(cwd, 'log.py'), PYTHON_LOGGER);

  const bare = await interleave(ROUNDS, { recorder: hook(recorder), cat: hook('cat >/dev/null') });
  const logged = await interleave(ROUNDS / 5, {
    recorder: hook(recorder),
    python: hook(`"${python}" log.py`),
  });
  const stored = (await new EventStore(context).listEntries()).length;
  if (stored !== ROUNDS * 1.2) throw new Error(`Only ${stored} events were recorded`);

  const open = await withStdinOpen(recorder, { cwd, env }, input);
  const store = new EventStore(context).folder;
  for (let at = 0; at < FULL_STORE; at++)
    writeFileSync(join(store, `${at}-0.Stop.old.json`), input);
  const sweeping = async (name: string): Promise<Result> => {
    // This makes a sweep due.
    await writeStoreLimits(context, {});
    const before = readdirSync(store).length + 1;
    const { ended } = await withStdinOpen(recorder, { cwd, env }, input);
    const deleted = before - readdirSync(store).length;
    if (deleted === 0) throw new Error('The sweep deleted nothing');
    const detail = `until it ends, having deleted ${deleted} of ${before} events`;
    return { name: `The recorder's child ${name}`, detail, value: ended, unit: 's', target: 2 };
  };
  const full = await sweeping('trimming a full store');
  readdirSync(store).forEach((name) => utimesSync(join(store, name), 1, 1));
  const expired = await sweeping('emptying a full store that has expired');
  return [
    ratio("The recorder, to sh -c 'cat >/dev/null'", bare.recorder, bare.cat, 2),
    ratio('The recorder, to a Python logger', logged.recorder, logged.python, 1 / 3),
    {
      name: 'The recorder with stdin left open',
      detail: 'until it returns',
      value: open.returned,
      unit: 's',
      target: 1,
    },
    {
      name: "The recorder's child with stdin left open",
      detail: 'until it ends',
      value: open.ended,
      unit: 's',
      target: 2,
    },
    full,
    expired,
  ];
}

/** Node would close a real stdin at exit, so descriptor 5 stands in. 4 closes with the last child. */
async function withStdinOpen(
  command: string,
  options: SpawnOptions,
  input: string,
): Promise<{ returned: number; ended: number }> {
  const start = performance.now();
  const child = spawn('sh', ['-c', `exec <&5; ${command}`], {
    ...options,
    stdio: ['ignore', 'ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [witness, stdin] = child.stdio.slice(4) as [Duplex, Duplex];
  stdin.on('error', () => undefined).write(input);
  const secondsUntil = async (event: Promise<unknown>): Promise<number> =>
    event.then(() => (performance.now() - start) / 1000);
  const [returned, ended] = await Promise.all([
    secondsUntil(once(child, 'exit')),
    secondsUntil(witness.toArray()),
  ]);
  stdin.destroy();
  return { returned, ended };
}
