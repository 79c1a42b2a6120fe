// Finds the places in files that a hook's output names, as Python, Node, shells and linters print them.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile } from '../text/paths';
import type { Span } from '../text/span';

export interface SourceLocation {
  path: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

export interface LocationLink extends SourceLocation {
  span: Span;
}

/** What follows a path: `", line 3` in Python, `: line 3:` in bash, `: 3:` in dash, or `:3:7`. */
const POSITION = /", line (\d{1,7})|: (?:line )?(\d{1,7})(?=:)|:(\d{1,7})(?::(\d{1,7}))?(?!\w)/g;
const MAX_PATH_LENGTH = 400;
/** A path may hold spaces and brackets, so it may start after any of the last few. */
const MAX_STARTS = 12;
const MAX_POSITIONS = 2000;

/** Only files that exist count. A relative path is tried in each of `folders`. */
export function findLocations(
  text: string,
  folders: readonly string[],
  home: string,
): LocationLink[] {
  const known = new Map<string, string | null>();
  const findFile = (name: string): string | null => {
    if (!known.has(name)) known.set(name, listPaths(name, folders, home).find(isFile) ?? null);
    return known.get(name) ?? null;
  };
  const links: LocationLink[] = [];
  let [earliest, count] = [0, 0];
  for (const match of text.matchAll(POSITION)) {
    if (count++ === MAX_POSITIONS) break;
    const window = text.slice(Math.max(earliest, match.index - MAX_PATH_LENGTH), match.index);
    const before = window.slice(window.lastIndexOf('\n') + 1);
    const starts = [0, ...[...before.matchAll(/[\s("'[=](?=\S)/g)].map(({ index }) => index + 1)];
    for (const start of starts.slice(-MAX_STARTS)) {
      const path = findFile(before.slice(start));
      if (path === null) continue;
      const offset = match.index - before.length + start;
      earliest = match.index + match[0].length;
      const line = Math.max(1, Number(match[1] ?? match[2] ?? match[3]));
      const column = Math.max(1, Number(match[4] ?? 1));
      links.push({ path, line, column, span: { offset, length: earliest - offset } });
      break;
    }
  }
  return links;
}

function listPaths(name: string, folders: readonly string[], home: string): string[] {
  if (name.startsWith('file:///')) {
    try {
      return [fileURLToPath(name)];
    } catch {
      return [];
    }
  }
  // On Windows, even looking for \\host\file would contact that host.
  if (/^(\s|$|[\\/]{2})/.test(name)) return [];
  if (/^~[\\/]/.test(name)) return [join(home, name.slice(2))];
  return folders.map((folder) => resolve(folder, name));
}
