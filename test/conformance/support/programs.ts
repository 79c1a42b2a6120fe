// The real programs that Hookbench is compared with, and their installation.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';

/** Each is its maker's own package. After raising a version, save the answers again. */
export const PROGRAMS = {
  antigravity: { registry: 'pypi', name: 'google-antigravity', version: '0.1.22' },
  claude: { registry: 'npm', name: '@anthropic-ai/claude-code', version: '2.1.358' },
  gemini: { registry: 'npm', name: '@google/gemini-cli', version: '0.72.0' },
  codex: { registry: 'npm', name: '@openai/codex', version: '0.177.3' },
  go: { registry: 'go', name: 'go', version: '1.27.5' },
  protobuf: { registry: 'go', name: 'google.golang.org/protobuf', version: 'v1.36.12' },
} as const;

export type ProgramId = keyof typeof PROGRAMS;

export interface InstalledProgram {
  id: ProgramId;
  version: string;
  /** A virtual environment, a Go module, or a folder with a node_modules. */
  folder: string;
  /** Holds `python`, or the package's own commands. */
  bin: string;
}

interface Registry {
  bin: string;
  findNewest(name: string): string;
  install(name: string, version: string, folder: string): void;
}

export const USES_NEWEST = process.env.HOOKBENCH_CONFORMANCE_NEWEST === '1';

const CACHE = join(homedir(), '.cache', 'hookbench', 'conformance');

function run(file: string, ...args: string[]): string {
  return execFileSync(file, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

/** Go fetches the version of itself that the folder's go.mod names, if it is older than that. */
export function runGo(folder: string, ...args: string[]): string {
  return run('env', 'GOTOOLCHAIN=auto', 'go', '-C', folder, ...args);
}

const REGISTRIES: Record<(typeof PROGRAMS)[ProgramId]['registry'], Registry> = {
  go: {
    bin: '.',
    findNewest: (name) =>
      runGo(homedir(), 'list', '-m', '-f={{.Version}}', `${name}@latest`).trim(),
    install(name, version, folder) {
      runGo(folder, 'mod', 'init', 'conformance');
      runGo(folder, 'get', `${name}@${version}`);
    },
  },
  npm: {
    bin: 'node_modules/.bin',
    findNewest: (name) => run('npm', 'view', name, 'version').trim(),
    install(name, version, folder) {
      run('npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', `${name}@${version}`);
    },
  },
  pypi: {
    bin: 'bin',
    findNewest(name) {
      const plan = ['--dry-run', '--ignore-installed', '--no-deps', '--quiet', '--report', '-'];
      const report = run('python3', '-m', 'pip', 'install', ...plan, name);
      return (JSON.parse(report) as { install: [{ metadata: { version: string } }] }).install[0]
        .metadata.version;
    },
    install(name, version, folder) {
      run('python3', '-m', 'venv', folder);
      run(join(folder, 'bin/python'), '-m', 'pip', 'install', '--quiet', `${name}==${version}`);
    },
  },
};

/** Installs the pinned or the newest version, unless the cache has it. */
export async function installProgram(id: ProgramId): Promise<InstalledProgram> {
  const { name, version: pinned } = PROGRAMS[id];
  const registry = REGISTRIES[PROGRAMS[id].registry];
  const version = USES_NEWEST ? registry.findNewest(name) : pinned;
  const folder = join(CACHE, `${id}-${version}`);
  const stamp = join(folder, 'installed.txt');

  mkdirSync(CACHE, { recursive: true });
  // Checkouts share the cache. The lock can't be refreshed while an installer runs.
  const release = await lock(folder, {
    realpath: false,
    stale: 1_200_000,
    retries: { forever: true, maxTimeout: 2000 },
  });
  try {
    if (!existsSync(stamp)) {
      console.log(`Installing ${name} ${version} into ${folder}`);
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder);
      registry.install(name, version, folder);
      writeFileSync(stamp, `${name} ${version}\n`);
    }
  } finally {
    await release();
  }
  return { id, version, folder, bin: join(folder, registry.bin) };
}
