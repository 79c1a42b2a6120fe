import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// Makes the virtual environment that the Python SDK's tests run in. With --lint, also runs ruff
// and mypy from it.

const ROOT = join(__dirname, '..');
const VENV = join(ROOT, '.cache', 'venv');
const PYTHON = join(VENV, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
const REQUIREMENTS = join(ROOT, 'scripts', 'python-requirements.txt');
/** A copy of the requirements, written once they are all installed. */
const STAMP = join(VENV, 'installed.txt');
const LINTED = ['assets/debug', 'assets/sdk', 'examples/python-sdk', 'test/conformance'];

function succeeds(file: string, args: string[], stdio: 'inherit' | 'ignore' = 'inherit'): boolean {
  return spawnSync(file, args, { cwd: ROOT, stdio }).status === 0;
}

function isRecentPython(file: string): boolean {
  return succeeds(file, ['-c', 'import sys; sys.exit(sys.version_info < (3, 10))'], 'ignore');
}

/** Returns null once the environment is ready, or the reason why it could not be made. */
function prepare(): string | null {
  const wanted = readFileSync(REQUIREMENTS, 'utf8');
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted && isRecentPython(PYTHON)) {
    return null;
  }
  const python = ['python3', 'python'].find(isRecentPython);
  if (!python) return 'there is no Python 3.10 or later on PATH';
  console.log('Installing google-antigravity, debugpy, ruff and mypy into .cache/venv');
  if (!succeeds(python, ['-m', 'venv', '--clear', VENV])) {
    return `"${python} -m venv" failed (on Debian and Ubuntu, install python3-venv)`;
  }
  const install = ['-m', 'pip', 'install', '-q', '--disable-pip-version-check', '-r', REQUIREMENTS];
  if (!succeeds(PYTHON, install)) return 'pip could not install scripts/python-requirements.txt';
  writeFileSync(STAMP, wanted);
  return null;
}

function lint(): boolean {
  const ruff = ['--config', 'ruff.toml', ...LINTED];
  return [
    ['ruff', 'check', ...ruff],
    ['ruff', 'format', '--check', ...ruff],
    ['mypy', '--config-file', 'mypy.ini', ...LINTED],
  ]
    .map((command) => succeeds(PYTHON, ['-m', ...command]))
    .every(Boolean);
}

const skipReason = prepare();
if (skipReason !== null) {
  const isRequired = process.env.HOOKBENCH_REQUIRE_ALL === '1';
  const verdict = isRequired ? 'FAILED: they are required, and cannot run' : 'SKIPPED';
  console.error(`\n!!! The Python SDK's tests and linters are ${verdict}: ${skipReason}.\n`);
  process.exitCode = isRequired ? 1 : 0;
} else if (process.argv.includes('--lint') && !lint()) {
  process.exitCode = 1;
}
