// Starts a scripted model on loopback, and an agent that talks to it. It knows no agent's protocol:
// see run-agent.ts for what it reads on stdin. It prints the requests that the model got.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import process from 'node:process';
import { json, text } from 'node:stream/consumers';

const { command, env, steps, lastResponse } = await json(process.stdin);
const requests = [];
const fill = (value) => value.replaceAll('{url}', `http://127.0.0.1:${server.address().port}`);

const server = createServer(async (request, response) => {
  const body = await text(request);
  // An agent also asks its model for titles and the like, and offers no tools then.
  const isTurn = JSON.parse(body || '{}').tools?.length > 0;
  const step = isTurn ? steps[requests.push(body) - 1] : undefined;
  for (const [path, content] of Object.entries(step?.files ?? {})) writeFileSync(path, content);
  response.setHeader('content-type', 'text/event-stream');
  response.end(fill(step?.response ?? lastResponse));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const variables = Object.entries(env).map(([name, value]) => [name, fill(value)]);
const agent = spawn(command[0], command.slice(1).map(fill), {
  env: { ...process.env, ...Object.fromEntries(variables) },
  stdio: ['ignore', 'pipe', 'pipe'],
  timeout: 500_000,
  killSignal: 'SIGKILL',
});
const [stdout, stderr] = await Promise.all([
  text(agent.stdout),
  text(agent.stderr),
  once(agent, 'close'),
]);
if (agent.killed) throw new Error(`The agent ran out of time:\n${stderr}`);
process.stdout.write(JSON.stringify({ requests, output: stdout + stderr }));
server.close().closeAllConnections();
