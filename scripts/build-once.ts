import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(__dirname, '..');

/** Builds `dist/`, unless this process or the one that started it has done so. */
export function buildOnce(): void {
  if (process.env.HOOKBENCH_BUILT === ROOT) return;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  // The path, because some tests build a copy of the project.
  process.env.HOOKBENCH_BUILT = ROOT;
}
