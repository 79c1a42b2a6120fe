// Node preloads this while a handler is debugged. It makes the user's script wait for a debugger.

/* eslint-disable @typescript-eslint/no-require-imports -- Only --require works in every Node. */
const { appendFileSync, existsSync, realpathSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

/** Launchers such as npx and tsx, and the bridges that run imported hooks, are not the user's code. */
const NOT_THE_USERS = /[\\/](node_modules|hookbench-bridge)[\\/]/;

function isUsersScript(script, { scripts }) {
  if (
    script === undefined ||
    process.execArgv.some((flag) => /^(-[pe]+$|--eval|--print)/.test(flag))
  )
    return false;
  const path = existsSync(script) ? realpathSync(script) : script;
  return scripts.includes(path) || !NOT_THE_USERS.test(path);
}

const settings = JSON.parse(process.env.HOOKBENCH_DEBUG ?? 'null');
if (settings && isMainThread && isUsersScript(process.argv[1], settings)) {
  // The script and its children get the environment of an ordinary run.
  for (const [name, value] of Object.entries(settings.original)) {
    if (value === null) Reflect.deleteProperty(process.env, name);
    else process.env[name] = value;
  }
  const inspector = require('node:inspector');
  inspector.open(0, '127.0.0.1');
  appendFileSync(settings.log, `${JSON.stringify({ language: 'node', url: inspector.url() })}\n`);
  inspector.waitForDebugger();
}
