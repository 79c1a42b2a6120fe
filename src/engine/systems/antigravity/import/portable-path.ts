import { basename, dirname, join, relative, sep } from 'node:path';
import { isInside, resolveRealPath, tryStat } from '../../../text/paths';

/** Resolves the symlinks in a path whose last segments may not exist yet. */
function resolveFuturePath(path: string): string {
  const parent = dirname(path);
  return tryStat(path) || parent === path
    ? resolveRealPath(path)
    : join(resolveFuturePath(parent), basename(path));
}

/** A relative path with forward slashes. Symlinks are resolved first, since ".." follows them. */
export function getPortablePath(folder: string, path: string): string {
  const relativePath = isInside(path, folder)
    ? relative(folder, path)
    : relative(resolveFuturePath(folder), resolveFuturePath(path));
  return relativePath.split(sep).join('/') || '.';
}
