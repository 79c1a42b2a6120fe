import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { ROOT } from '../build-once';
import { getProfileArgs } from './editor';
import { findEditor } from './find';

/** Copies the environment without the variables that point at the user's own editor and settings. */
export function createScratchEnv(home: string): NodeJS.ProcessEnv {
  const personal = /^(VSCODE_|ELECTRON_|CODE_SERVER_|XDG_\w+_HOME$|NODE_OPTIONS$|PORT$)/;
  const kept = Object.entries(process.env).filter(([name]) => !personal.test(name));
  return { ...Object.fromEntries(kept), HOME: home, USERPROFILE: home };
}

/** Installs the real package and the tests' driver in a folder that lasts as long as this process. */
export async function installExtensions(): Promise<string> {
  const editor = await findEditor();
  console.log(`Editor: ${editor.launcher}`);
  const base = mkdtempSync(join(tmpdir(), 'hookbench-editor-'));
  process.once('exit', () => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));

  const vsix = join(base, 'hookbench.vsix');
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/package.ts', vsix], { cwd: ROOT });
  const extensions = join(base, 'extensions');
  // An editor adopts the extensions that it finds in a new folder, so the driver needs no package.
  cpSync(join(ROOT, 'test/editor/support/driver'), join(extensions, 'hookbench.driver-1.0.0'), {
    recursive: true,
  });
  const profile = {
    userData: join(base, 'data'),
    extensions,
    env: editor.env(createScratchEnv(base)),
  };
  const args = [...getProfileArgs(profile), '--install-extension', vsix];
  const result = spawn.sync(editor.launcher, args, { env: profile.env, encoding: 'utf8' });
  if (result.status !== 0) {
    const why = result.error?.message ?? result.stdout + result.stderr;
    throw new Error(`${editor.launcher} could not install the extension:\n${why}`);
  }
  return extensions;
}
