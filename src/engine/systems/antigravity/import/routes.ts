import { basename, dirname, join, relative, sep } from 'node:path';
import { isInside, resolveRealPath, tryStat } from '../../../text/paths';

/** Where a path really lies, also when its last parts are yet to be made. */
function settled(path: string): string {
  const above = dirname(path);
  return tryStat(path) || above === path
    ? resolveRealPath(path)
    : join(settled(above), basename(path));
}

/** The way from a folder to a path, for any system. It takes ".." from where a link really leads. */
export function routeFrom(folder: string, path: string): string {
  const route = isInside(path, folder)
    ? relative(folder, path)
    : relative(settled(folder), settled(path));
  return route.split(sep).join('/') || '.';
}
