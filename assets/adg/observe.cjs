// Loaded into ADG's runner during a replay, to log what it exchanges with its script.
// It changes nothing that the runner or the script can see.

/* eslint-disable @typescript-eslint/no-require-imports -- Only --require works in every Node. */
const childProcess = require('node:child_process');
const { appendFileSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { join } = require('node:path');

const { NODE_OPTIONS, HOOKBENCH_SCRATCH } = process.env;
const usersOptions = NODE_OPTIONS.slice(0, NODE_OPTIONS.lastIndexOf('--require "')).trim();
if (usersOptions) process.env.NODE_OPTIONS = usersOptions;
else delete process.env.NODE_OPTIONS;

const { spawnSync } = childProcess;
childProcess.spawnSync = (...args) => {
  const result = spawnSync(...args);
  const record = {
    sent: String(args.at(-1)?.input ?? ''),
    exitCode: result.status,
    timedOut: false,
    stdout: String(result.stdout ?? ''),
    stderr: String(result.stderr ?? ''),
  };
  appendFileSync(join(HOOKBENCH_SCRATCH, 'bridge.jsonl'), `${JSON.stringify(record)}\n`);
  return result;
};
syncBuiltinESMExports();
