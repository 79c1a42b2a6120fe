import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, createSampleEvent } from '../src/engine/index';
import { antigravity, EventStore } from '../src/engine/systems/antigravity/index';
import { MB, runCommand } from './command';
import { interleave, ratio, type Result } from './measure';

const ROUNDS = 3;
const MEMORY_MB = 150;
/** Ten times the input may take this many times as long. */
const LINEAR = 11;
const HOOKS = { guard: { PreToolUse: [{ hooks: [{ command: 'true' }] }] } };

interface Workload {
  name: string;
  args: string[];
  /** Adds one of the ten parts of the input to a workspace. */
  addTenth(folder: string, tenth: number, payload: string): void;
}

const dryRun = (file: string): string[] => ['replay', file, '--dry-run', '--json'];

const WORKLOADS: Workload[] = [
  {
    name: 'Listing 100,000 recorded events',
    args: ['events', '--json'],
    addTenth(folder, tenth, payload) {
      const store = new EventStore(createContext({ workspaces: [folder], home: folder })).folder;
      mkdirSync(store, { recursive: true });
      for (let at = tenth * 10_000; at < (tenth + 1) * 10_000; at++) {
        writeFileSync(join(store, `${at}-0.PreToolUse.c${at >> 8}.json`), payload);
      }
    },
  },
  {
    name: 'A dry run of a 100 MB transcript',
    args: dryRun('transcript_full.jsonl'),
    addTenth(folder, tenth) {
      const callsInTenth = Math.ceil((10 * MB) / createTranscriptRows(0).length);
      const rows = Array.from({ length: callsInTenth }, (_, call) =>
        createTranscriptRows(2 * (tenth * callsInTenth + call)),
      );
      appendFileSync(join(folder, 'transcript_full.jsonl'), rows.join(''));
    },
  },
  {
    name: 'A dry run of 100,000 events in a log with no line ends',
    args: dryRun('log.json'),
    addTenth(folder, _tenth, payload) {
      appendFileSync(join(folder, 'log.json'), payload.repeat(10_000));
    },
  },
];

export async function run(folder: string): Promise<Result[]> {
  const context = createContext({ workspaces: [folder], home: folder });
  const payload = JSON.stringify(
    createSampleEvent(antigravity, 'PreToolUse', null, context).payload,
  );
  const results: Result[] = [];
  for (const [index, { name, args, addTenth }] of WORKLOADS.entries()) {
    const createWorkload = (tenths: number): Measured => {
      const workspace = join(folder, `${index}-${tenths}`);
      mkdirSync(join(workspace, '.agents'), { recursive: true });
      writeFileSync(join(workspace, '.agents', 'hooks.json'), JSON.stringify(HOOKS));
      for (let tenth = 0; tenth < tenths; tenth++) addTenth(workspace, tenth, payload);
      return measureCommand(workspace, args);
    };
    const [small, large] = [createWorkload(1), createWorkload(10)];
    const times = await interleave(ROUNDS, { small: small.run, large: large.run });
    const detail = `${Math.round(small.peak())} MB for a tenth of it`;
    results.push(
      { name, detail, value: large.peak(), unit: 'MB', target: MEMORY_MB },
      ratio(`${name}, to a tenth of it`, times.large, times.small, LINEAR),
    );
  }
  return results;
}

interface Measured {
  run(): void;
  /** The most megabytes that any run has held. */
  peak(): number;
}

function measureCommand(workspace: string, args: string[]): Measured {
  let peak = 0;
  return {
    peak: () => peak,
    run() {
      const { status, stderr, megabytes } = runCommand(workspace, args);
      if (status !== 0) throw new Error(`hookbench ${args.join(' ')} exited ${status}: ${stderr}`);
      peak = Math.max(peak, megabytes);
    },
  };
}

/** A call and its result, with the result first, as a real transcript can have them. */
function createTranscriptRows(index: number): string {
  const call = { name: 'run_command', args: { CommandLine: `grep -rn item${index} src` } };
  const rows = [
    { step_index: index + 1, type: 'GENERIC', status: 'DONE', content: 'a match\n'.repeat(80) },
    { step_index: index, type: 'PLANNER_RESPONSE', status: 'DONE', tool_calls: [call] },
  ];
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
