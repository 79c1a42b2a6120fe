import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';

const SAVE_AT_EXIT = "process.on('exit', require('./dist/cli.js').saveBytecode)";

/** Checks the example with the built command, and keeps the bytecode of all that this runs. */
export function keepBytecode(): void {
  const noHome = resolve('dist', 'no-home');
  execFileSync(
    process.execPath,
    ['-e', SAVE_AT_EXIT, 'check', '--workspace', 'examples/guarded-project'],
    // V8 refuses bytecode that was made under other flags.
    { env: { ...process.env, NODE_OPTIONS: '', HOME: noHome, USERPROFILE: noHome } },
  );
}
