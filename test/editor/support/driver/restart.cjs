/* eslint-disable @typescript-eslint/no-require-imports -- An editor loads extensions as CommonJS. */
// Lets a test deactivate Hookbench and activate a new copy of it, which takes a fraction of the time
// of a new window. The editor has no API for that, so the driver stands in for Hookbench's main module.
const { subscribe } = require('node:diagnostics_channel');
const { Module } = require('node:module');
const { join } = require('node:path');
const vscode = require('vscode');

const { extensionPath, packageJSON: manifest } =
  vscode.extensions.getExtension('hookbench.hookbench');
const main = require.resolve(join(extensionPath, manifest.main));

/** The context that the editor made for Hookbench, and the running copy's subscriptions. */
let context;
let subscriptions = [];

/** The running language servers, each with promises of its first answer and of its end. */
const servers = new Set();
subscribe('child_process', ({ process: child }) =>
  child.once('spawn', () => {
    if (!child.channel || !child.spawnargs.some((arg) => arg.startsWith(extensionPath))) return;
    const ended = new Promise((resolve) => child.once('exit', resolve));
    const answered = new Promise((resolve) => child.once('message', () => setTimeout(resolve, 20)));
    const server = { ended, started: Promise.race([answered, ended]) };
    servers.add(server);
    void ended.then(() => servers.delete(server));
  }),
);

function activate() {
  for (const path of Object.keys(require.cache)) {
    if (path.startsWith(extensionPath)) Reflect.deleteProperty(require.cache, path);
  }
  subscriptions = [];
  return require(main).activate(
    Object.create(context, { subscriptions: { value: subscriptions } }),
  );
}

/** Undoes all that the editor would forget in a new window with a new profile. */
async function deactivate() {
  // A language client can't be stopped while it starts.
  await Promise.all([...servers].map(({ started }) => started));
  // Work that is still under way must not set up anything more.
  subscriptions.push = (...late) => {
    vscode.Disposable.from(...late).dispose();
    throw new vscode.CancellationError();
  };
  vscode.Disposable.from(...subscriptions.splice(0)).dispose();

  const conditions = JSON.stringify(manifest.contributes).match(/"(when|enablement)":"[^"]*/g);
  const contextKeys = new Set(conditions.join().match(/hookbench\.[\w.]+/g));
  await Promise.all([
    ...[...servers].map(({ ended }) => ended),
    ...[...contextKeys].map((key) => vscode.commands.executeCommand('setContext', key, undefined)),
    ...[context.workspaceState, context.globalState].flatMap((state) =>
      state.keys().map((key) => state.update(key, undefined)),
    ),
  ]);
}

require.cache[main] = Object.assign(new Module(main), {
  loaded: true,
  exports: {
    activate(given) {
      context = given;
      return activate();
    },
  },
});

module.exports = { activate, deactivate };
