// The baseline of the replay benchmark: sends each line of a log to a command, and prints the reply.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

const [log, command] = process.argv.slice(2);

for (const line of readFileSync(log, 'utf8').trim().split('\n')) {
  const child = spawn('sh', ['-c', command]);
  child.stdin.end(line);
  child.stdout.on('data', (reply) => process.stdout.write(reply));
  await once(child, 'close');
}
