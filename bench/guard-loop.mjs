// Gives each payload to each program, and prints every reply and time. It is a process of its own,
// so that it can run with no network, and so that a large parent doesn't slow each start.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { programs, payloads } = JSON.parse(readFileSync(0, 'utf8'));
const entries = Object.entries(programs);
const replies = payloads.map(() => ({}));
for (const [round, input] of payloads.entries()) {
  // They take turns, so that a busy machine slows all alike.
  for (const [name, args] of round % 2 ? entries.toReversed() : entries) {
    const start = performance.now();
    const { status, stdout } = spawnSync(process.execPath, args, { input, timeout: 30_000 });
    replies[round][name] = { ms: performance.now() - start, status, stdout: String(stdout) };
  }
}
process.stdout.write(JSON.stringify(replies));
