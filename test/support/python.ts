import { existsSync } from 'node:fs';
import { join } from 'node:path';

const VENV = join(__dirname, '../../.cache/venv');

/** The interpreter that scripts/python-env.ts prepares, with the real package in it. */
export const PYTHON = join(
  VENV,
  process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python',
);

/** Tests that need the SDK are skipped without it, unless HOOKBENCH_REQUIRE_ALL makes them fail. */
export const SKIPS_SDK =
  !existsSync(join(VENV, 'installed.txt')) && process.env.HOOKBENCH_REQUIRE_ALL !== '1';

/** A Python file that starts with the usual imports. */
export function py(code: string) {
  return `from google.antigravity import Agent, LocalAgentConfig, hooks, policy, types\n${code}\n`;
}
