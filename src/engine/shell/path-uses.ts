import { isAbsolute, resolve } from 'node:path';
import { isFile, isFolder, resolveRealPath, tryStat, type Platform } from '../text/paths';
import type { PathUse, ShellWord } from './model';
import type { Launch } from './programs';

const NODE_ENDINGS = ['.js', '.json', '.ts', '.mjs', '.cjs'];
const WINDOWS_ENDINGS = ['.exe', '.cmd', '.bat', '.com'];

export function isPathLike({ value, source }: ShellWord): boolean {
  return /[\\/]/.test(source) || value === null || value.includes('/');
}

export function getPathUses(launch: Launch, folder: string | null, platform: Platform): PathUse[] {
  const uses = launch.programs
    .filter(isPathLike)
    .map((word) => resolvePathUse({ word, kind: 'run', interpreter: null }, folder, platform));
  if (launch.script)
    uses.push(resolvePathUse({ ...launch.script, kind: 'read' }, folder, platform));
  return uses;
}

export function resolvePathUse(
  use: Pick<PathUse, 'word' | 'kind' | 'interpreter'>,
  folder: string | null,
  platform: Platform,
): PathUse {
  const written = getWrittenPath(use.word, platform);
  const path = written === null ? null : resolveWrittenPath(folder, written);
  const sought = path ?? resolveUnescaped(use.word, folder, platform);
  const found = sought === null ? null : findExistingPath(sought, use, platform);
  return { ...use, path: found ?? path, exists: found !== null };
}

/** The word as a path of this machine; null when it is unknown, or a path of another system. */
export function getWrittenPath({ value, source }: ShellWord, platform: Platform): string | null {
  if (!value || value.includes('\0')) return null;
  if (platform !== 'win32') return isWindowsPath(source) ? null : value;
  const isOnDrive = /^([a-z]:|[\\/])/i.test(value);
  return isOnDrive && process.platform !== 'win32' ? null : value.replaceAll('\\', '/');
}

/** A backslash before a letter or a dot escapes nothing, so it was meant as a separator. */
export function isWindowsPath(source: string): boolean {
  return /^["']?[a-z]:[\\/]|\\[\p{L}\d._]|%\w+%/iu.test(source);
}

/** What looks like a Windows path can still name a file once sh has dropped its backslashes. */
function resolveUnescaped(
  { value }: ShellWord,
  folder: string | null,
  platform: Platform,
): string | null {
  return platform === 'win32' || !value || value.includes('\0')
    ? null
    : resolveWrittenPath(folder, value);
}

function resolveWrittenPath(folder: string | null, written: string): string | null {
  if (isAbsolute(written)) return resolve(written);
  if (folder === null) return null;
  // The system takes ".." from where a linked folder really lies.
  const whole = `${folder}/${written}`;
  if (/[^./]\/\.\.\//.test(written) && tryStat(whole) && !tryStat(resolve(whole)))
    return resolveRealPath(whole);
  const isLinked = written.includes('..') && resolveRealPath(folder) !== folder;
  return resolve(isLinked ? resolveRealPath(folder) : folder, written);
}

/** The file that a path leads to, with the ending that Node or cmd would add to it. */
export function findExistingPath(
  path: string,
  { kind, interpreter }: Pick<PathUse, 'kind' | 'interpreter'>,
  platform: Platform,
): string | null {
  if (kind === 'enter') return isFolder(path) ? path : null;
  if (kind === 'run' ? isFile(path) : tryStat(path)) return path;
  const isNode = /node|tsx/.test(interpreter ?? '');
  const endings = isNode
    ? NODE_ENDINGS
    : kind === 'run' && platform === 'win32'
      ? WINDOWS_ENDINGS
      : [];
  return endings.map((ending) => path + ending).find(isFile) ?? null;
}
