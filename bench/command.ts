import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const CLI = join(__dirname, '../dist/cli.js');
const REPORT_MEMORY = join(__dirname, 'report-memory.cjs');

export const MB = 1024 * 1024;

export interface Run {
  status: number | null;
  stderr: string;
  /** The most memory that the process held. */
  megabytes: number;
}

/** Runs the built command with `folder` as both workspace and home. Its output is thrown away. */
export function runCommand(folder: string, args: string[], nodeOptions: string[] = []): Run {
  const { status, output } = spawnSync(
    process.execPath,
    [...nodeOptions, '--require', REPORT_MEMORY, CLI, ...args],
    {
      cwd: folder,
      env: { HOME: folder, USERPROFILE: folder },
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    },
  );
  return { status, stderr: String(output[2]), megabytes: Number(String(output[3])) / 1024 };
}
