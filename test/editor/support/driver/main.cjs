/* eslint-disable @typescript-eslint/no-require-imports -- An editor loads extensions as CommonJS. */
const { connect } = require('node:net');
const { createInterface } = require('node:readline');
const vscode = require('vscode');
const hookbench = require('./restart.cjs');

async function answer({ id, source, args }) {
  try {
    // tsx wraps named functions in calls to `__name`.
    const action = new Function('__name', 'hookbench', `return ${source}`)(
      (named) => named,
      hookbench,
    );
    return JSON.stringify({ id, value: await action(vscode, ...args) });
  } catch (error) {
    return JSON.stringify({ id, error: String(error?.stack ?? error) });
  }
}

exports.activate = () => {
  const socket = connect(process.env.HOOKBENCH_DRIVER);
  createInterface({ input: socket }).on('line', async (line) => {
    socket.write(`${await answer(JSON.parse(line))}\n`);
  });
};
