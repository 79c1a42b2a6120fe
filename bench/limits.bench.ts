import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MB, runCommand } from './command';
import { interleave, type Result } from './measure';

/** A refusal gets a heap smaller than its input, so it can't succeed by reading all of it in. */
const HEAP_CAP = '--max-old-space-size=64';

const large = (unit: string): string =>
  `{"stepIdx":1,"text":"${unit.repeat((100 * MB) / unit.length)}"}`;
const deep = (levels: number): string => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;

const CASES: [what: string, command: string, text: () => string][] = [
  ['a 100 MB config file', 'check', () => large('x')],
  ['a config file nested 100,000 deep', 'check', () => deep(100_000)],
  ['a 100 MB payload', 'replay', () => large(String.raw`  print(\"a line of a file\")\n`)],
  ['a payload nested a million deep', 'replay', () => deep(1_000_000)],
];

export async function run(folder: string): Promise<Result[]> {
  const results: Result[] = [];
  for (const [what, command, text] of CASES) {
    writeFileSync(join(folder, 'hooks.json'), text());
    let peak = 0;
    const { refusal } = await interleave(3, {
      refusal: () => {
        const { status, stderr, megabytes } = runCommand(
          folder,
          [command, 'hooks.json'],
          [HEAP_CAP],
        );
        if (status !== 2 || !stderr.includes("Hookbench's own limit")) {
          throw new Error(`${what} was not refused. It exited ${status}: ${stderr}`);
        }
        peak = Math.max(peak, megabytes);
      },
    });
    const detail = `${Math.round(peak)} MB of memory, with ${HEAP_CAP}`;
    results.push({ name: `Refusing ${what}`, detail, value: refusal / 1000, unit: 's', target: 1 });
  }
  return [...results, await measureCostlyMatcher(folder)];
}

/** The rest of its file is still checked, so this refusal is a warning. */
async function measureCostlyMatcher(folder: string): Promise<Result> {
  const group = { matcher: '(.?){1000}'.repeat(90_000), hooks: [{ command: 'true' }] };
  writeFileSync(join(folder, 'hooks.json'), JSON.stringify({ a: { PreToolUse: [group] } }));
  const { refusal } = await interleave(3, {
    refusal: () => {
      const { status, stderr } = runCommand(
        folder,
        ['check', '--strict', 'hooks.json'],
        [HEAP_CAP],
      );
      if (status !== 1)
        throw new Error(`The matcher drew no warning. It exited ${status}: ${stderr}`);
    },
  });
  const name = 'Refusing a matcher of 90 million repeats';
  return { name, detail: `with ${HEAP_CAP}`, value: refusal / 1000, unit: 's', target: 1 };
}
