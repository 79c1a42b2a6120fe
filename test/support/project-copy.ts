import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import spawn from 'cross-spawn';

const ROOT = join(__dirname, '../..');

/** A test that builds needs a copy, because other tests are running the real `dist/` meanwhile. */
export function copyProject(target: string) {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', args, { cwd: ROOT, encoding: 'utf8' }).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(target, file));
  }
  symlinkSync(join(ROOT, 'node_modules'), join(target, 'node_modules'), 'junction');
  return target;
}

/** A copy with `dist/` in place, and the variable that stops its scripts from building again. */
export function copyBuiltProject(target: string) {
  cpSync(join(ROOT, 'dist'), join(copyProject(target), 'dist'), { recursive: true });
  return { HOOKBENCH_BUILT: target };
}

/** Gives what a program prints. If it fails, the error holds all of its output. */
export function runProgram(cwd: string, program: string, args: string[], env = process.env) {
  const { status, stdout, stderr, error } = spawn.sync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw error ?? new Error(`${program} exited ${status}:\n${stdout}${stderr}`);
  return stdout;
}
