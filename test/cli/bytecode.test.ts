import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI } from '../support/cli';
import { sandbox } from '../support/sandbox';

const CLEAN = { status: 0, stdout: 'No problems in 1 file.\n', stderr: '' };

function installedCopy() {
  const box = sandbox({ '.agents/hooks.json': { done: { Stop: [{ command: 'echo' }] } } });
  const dist = box.path('~/dist');
  cpSync(dirname(CLI), dist, { recursive: true });
  const [folder] = readdirSync(join(dist, 'bytecode')).map((name) => join(dist, 'bytecode', name));
  const check = () => {
    const options = { cwd: box.workspace, env: box.env, encoding: 'utf8' } as const;
    const run = spawnSync(process.execPath, [join(dist, 'cli.js'), 'check'], options);
    return { status: run.status, stdout: run.stdout, stderr: run.stderr };
  };
  return { dist, folder: folder!, check };
}

describe("the build's bytecode", () => {
  it('is what runs, and the text runs where there is none', () => {
    const { dist, folder, check } = installedCopy();
    const program = join(dist, 'command-line.js');
    // V8 ties bytecode to the length of its text alone.
    writeFileSync(program, readFileSync(program, 'utf8').replace('No problems', 'No troubles'));
    expect(check()).toEqual(CLEAN);

    rmSync(folder, { recursive: true });
    expect(check()).toEqual({ ...CLEAN, stdout: 'No troubles in 1 file.\n' });
  });

  it('is passed over when it was cut short', () => {
    const { folder, check } = installedCopy();
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      const whole = readFileSync(path);
      writeFileSync(path, whole.subarray(0, whole.length / 2));
    }
    expect(check()).toEqual(CLEAN);
  });
});
