// Looks at the disk to see which files a path really reaches.
import { closeSync, openSync, readSync } from 'node:fs';
import picomatch from 'picomatch';
import { listFolder, resolveRealPath, tryStat } from '../../engine/text/paths';
import type { GuardContext } from './model';
import { resolvePath, toNativePath, UNKNOWN } from './paths';

/** A glob is followed to this many files. */
const MAX_MATCHES = 2000;
/** A search through subfolders isn't followed on disk, but its pattern is tried on these. */
const SECRET_NAMES = ['.env', '.env.local', 'id_rsa', 'id_ed25519', 'private.pem', 'private.key'];

/** The path itself, the files that its wildcards stand for, and where links among them lead. */
export function findTargets(
  path: string,
  context: GuardContext,
  followsLastLink: boolean,
  spend: (amount: number) => void,
): string[] {
  const named = /[*?[{]/.test(path) ? [path, ...expandGlob(path, spend)] : [path];
  if (path.includes(UNKNOWN)) return [...new Set(named)];
  const real = named.map((it) =>
    resolvePath(followLinks(toNativePath(it), followsLastLink), '/', context),
  );
  return [...new Set([...named, ...real])];
}

/** A new file has no real path yet, but its folder has. */
export function followLinks(path: string, followsLast: boolean): string {
  const at = path.lastIndexOf('/');
  if (followsLast && tryStat(path)) return resolveRealPath(path);
  if (at <= 0) return path;
  return resolveRealPath(path.slice(0, at)) + path.slice(at);
}

function expandGlob(path: string, spend: (amount: number) => void): string[] {
  const names = path.split('/').slice(1);
  const last = names.at(-1) ?? '';
  // "app/.env*" means the same whether or not that folder is here to list.
  const isSpecific = /\w|^\./.test(last) && /[*?[{]/.test(last) && last.length < 256;
  const likely = isSpecific ? SECRET_NAMES.filter(createMatcher(last)) : [];
  const guessed = likely.map((name) => path.slice(0, -last.length) + name);
  if (names.includes('**') || path.includes(UNKNOWN)) return guessed;
  const list = (folder: string): string[] => {
    const entries = listFolder(toNativePath(`${folder}/`));
    spend(1 + entries.length / 20);
    return entries;
  };
  let found = [''];
  for (const name of names) {
    if (found.length === 0) break;
    const isMatch = /[*?[]/.test(name) && name.length < 256 ? createMatcher(name) : null;
    found = found
      .flatMap((folder) =>
        (isMatch ? list(folder).filter(isMatch) : [name]).map((it) => `${folder}/${it}`),
      )
      .slice(0, MAX_MATCHES);
  }
  return [...guessed.filter(() => last.startsWith('.') || last.startsWith('id_')), ...found];
}

/** As in a shell, a wildcard doesn't match a leading dot. */
function createMatcher(glob: string): (name: string) => boolean {
  const isMatch = picomatch(glob, { nonegate: true, noextglob: true, windows: false });
  return (name) => isMatch(name);
}

/** Empty for what isn't a file or can't be opened, which the agent can't read either. */
export function readFileStart(path: string, maxBytes: number): string {
  const stats = tryStat(toNativePath(path));
  if (!stats?.isFile()) return '';
  try {
    const file = openSync(toNativePath(path), 'r');
    const bytes = Buffer.alloc(Math.min(stats.size, maxBytes));
    readSync(file, bytes);
    closeSync(file);
    return bytes.toString();
  } catch {
    return '';
  }
}
