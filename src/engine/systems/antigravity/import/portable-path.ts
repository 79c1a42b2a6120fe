import { basename, dirname, join, relative, sep } from 'node:path';
import { isInside, resolveRealPath, tryStat } from '../../../text/paths';

/** Where a path really lies, also when its last parts are yet to be made. */
function resolveFuturePath(path: string): string {
  const parent = dirname(path);
  return tryStat(path) || parent === path
    ? resolveRealPath(path)
    : join(resolveFuturePath(parent), basename(path));
}

/** The way from a folder to a path, for any system. It takes ".." from where a link really leads. */
export function getPortablePath(folder: string, path: string): string {
  const relativePath = isInside(path, folder)
    ? relative(folder, path)
    : relative(resolveFuturePath(folder), resolveFuturePath(path));
  return relativePath.split(sep).join('/') || '.';
}
