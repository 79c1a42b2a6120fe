import { basename, join } from 'node:path';

/** A file in the package's `assets` folder: scripts that are installed or run, never bundled. */
export function getAssetPath(...names: string[]): string {
  const packageRoot = basename(__dirname) === 'dist' ? '..' : '../../..';
  return join(__dirname, packageRoot, 'assets', ...names);
}
