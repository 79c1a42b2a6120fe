// The guard spells every path one way: absolute, with forward slashes, and a drive as "/C:".
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { GuardContext } from './model';

/** Stands for text that only running the command would tell. It is a private-use character. */
export const UNKNOWN = '\uE000';

type Machine = Pick<GuardContext, 'home' | 'platform'>;

/** Takes a relative path, `~`, a `file:` URL or a Windows path. One that starts unknown stays so. */
export function resolvePath(path: string, folder: string, machine: Machine): string {
  const plain =
    /^(~|\/?[a-z]:|file:)/i.test(path) || machine.platform === 'win32'
      ? respell(path, machine)
      : path;
  const isRooted = plain.startsWith('/') || plain.startsWith(UNKNOWN);
  const whole = posix.normalize(isRooted ? plain : `${folder}/${plain}`);
  return whole.endsWith('/') && whole !== '/' ? whole.slice(0, -1) : whole;
}

function respell(path: string, { home, platform }: Machine): string {
  let plain = /^file:/i.test(path)
    ? unescape(path.replace(/^file:(\/\/[^/]*)?|[?#].*$/gi, ''))
    : path;
  plain = plain
    .replace(/^~(?=$|[\\/])/, () => home)
    .replace(/^~([a-z_][\w-]*)(?=$|\/)/, '/home/$1');
  if (platform === 'win32') plain = plain.replace(/^\/([a-z])(?=$|\/)/i, '$1:');
  if (platform === 'win32' || /^[a-z]:\\/i.test(plain)) plain = plain.replaceAll('\\', '/');
  return plain.replace(/^\/?([a-z]):(?=$|\/)/i, (_, drive: string) => `/${drive.toUpperCase()}:`);
}

/** The spelling that `fs` and the user expect. */
export function toNativePath(path: string): string {
  return path[2] === ':' ? path.slice(1) : path;
}

/** The part of `path` below `folder`: empty for the folder itself, and null outside it. */
export function getPathBelow(path: string, folder: string, { platform }: Machine): string | null {
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  const start = `${path}/`.slice(0, prefix.length);
  const isSame =
    platform === 'linux' ? start === prefix : start.toLowerCase() === prefix.toLowerCase();
  return isSame ? path.slice(prefix.length) : null;
}

export function isWithin(path: string, folder: string, machine: Machine): boolean {
  return getPathBelow(path, folder, machine) !== null;
}

export function isInWorkspace(path: string, context: GuardContext): boolean {
  return context.workspaces.some((root) => isWithin(path, root, context));
}

/** The same context, with its paths in the guard's spelling. */
export function normalizeContext<T extends Machine & Pick<GuardContext, 'workspaces'>>(
  context: T,
): T {
  const normalize = (path: string): string => resolvePath(path, '/', context);
  return {
    ...context,
    home: normalize(context.home),
    workspaces: context.workspaces.map(normalize),
  };
}

const TEMPORARY_FOLDERS = ['/tmp', '/var/tmp', '/private/tmp', '/var/folders', '/dev/shm'];

/** A workspace or a home may lie in a temporary folder, and what is around it is then not scratch. */
export function isTemporary(path: string, context: GuardContext): boolean {
  const { env, home, workspaces } = context;
  const own = [env.TMPDIR, env.TEMP].flatMap((it) => (it ? resolvePath(it, '/', context) : []));
  return [...own, ...TEMPORARY_FOLDERS].some((folder) => {
    const [name] = getPathBelow(path, folder, context)?.split('/') ?? [];
    if (!name) return false;
    return ![home, ...workspaces].some((kept) => isWithin(kept, `${folder}/${name}`, context));
  });
}
