// Plain JavaScript, because it runs before anything that could read TypeScript is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync, existsSync } from 'node:fs';

const readPackages = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

function isInstalled() {
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const installed = readPackages('node_modules/.package-lock.json');
  return Object.entries(readPackages('package-lock.json')).every(
    ([path, wanted]) =>
      path === '' || wanted.optional || installed[path]?.version === wanted.version,
  );
}

// A global install from a git URL, which is what pre-commit does, builds with nothing installed.
const isNeeded = process.argv.includes('--if-empty') ? !existsSync('node_modules') : !isInstalled();

if (isNeeded) {
  const install = spawnSync(
    'npm ci --global=false --include=dev --ignore-scripts --loglevel=error',
    {
      shell: true,
      stdio: 'inherit',
    },
  );
  process.exitCode = install.status ?? 1;
}
