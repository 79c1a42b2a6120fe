import { basename, dirname, extname, join, posix } from 'node:path';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { formatPath, isFile, isInside } from '../../../../text/paths';
import { readTextOrEmpty } from '../../bridges/scripts';
import { routeFrom } from '../routes';

const CODE = ['.js', '.mjs', '.cjs', '.ts', '.py', '.sh', '.bash', '.rb', '.ps1'];
const DATA = ['.json', '.txt', '.yaml', '.yml', '.toml', '.md'];
const MODULE_ENDINGS: Record<string, string[]> = {
  '.py': ['.py', '/__init__.py'],
  '.rb': ['.rb'],
  ...Object.fromEntries(
    ['.js', '.mjs', '.cjs', '.ts'].map((kind) => [kind, ['.js', '.ts', '/index.js']]),
  ),
};
/** Installed, private, or the host's own: never copied. */
const STAYS =
  /(^|\/)(node_modules|\.?venv)\/|(^|\/)(\.[^/]*|(hooks|plugins?|mcp_config|settings[.\w]*)\.json)$/;
/** Keys, credentials and logs, which a plugin would hand to everyone who installs it. */
const PRIVATE =
  /^(id_\w+|.*(credentials|secrets?|tokens?)(\.(json|ya?ml|toml|txt|ini))?|.*\.(pem|key|p12|pfx|jks|keystore|env|log|jsonl|db|sqlite3?))$/i;
const GLOBAL_SETTINGS = /[\\/]\.gemini[\\/]config[\\/]config\.json$/;

/** Folders whose files can travel, nearest first, each with its place in the plugin. */
export type Shelves = readonly [folder: string, place: string][];

/** The files that go into a plugin. */
export class Cargo {
  /** From a path in the plugin to the file that is copied there. */
  readonly files = new Map<string, string>();
  readonly warnings = new Set<string>();

  constructor(private readonly context: Context) {}

  /** Where a path would lie in the plugin; null for one that is no part of the user's own files. */
  placeOf(path: string, shelves: Shelves): string | null {
    const shelf = shelves.find(([folder]) => isInside(path, folder));
    return shelf ? posix.join(shelf[1], routeFrom(shelf[0], path)) : null;
  }

  /** Takes a file, with those that it names, and gives its place. Null if it stays behind. */
  add(path: string, shelves: Shelves): string | null {
    const place = this.placeOf(path, shelves);
    if (place === null) return null;
    if (STAYS.test(place) || GLOBAL_SETTINGS.test(path)) {
      this.warnings.add(
        `${formatPath(path, this.context)} is not packed: it is installed, private, or the host's own.`,
      );
      return null;
    }
    this.put(path, place, shelves);
    return place;
  }

  /** As `add`, for a file that a command is only given, and so may be anything of the user's. */
  addArgument(path: string, shelves: Shelves): string | null {
    const shelf = shelves.find(([folder]) => isInside(path, folder))?.[1];
    if (shelf === undefined) return null;
    const kind = extname(path);
    const isOwn =
      shelf === '.' || CODE.includes(kind) || (shelf === 'project' && DATA.includes(kind));
    if (isOwn && !PRIVATE.test(basename(path))) return this.add(path, shelves);
    this.leavePrivate(path);
    return null;
  }

  private leavePrivate(path: string): void {
    this.warnings.add(
      `${formatPath(path, this.context)} is not packed, since it may be private. If the hook needs it, copy it into the plugin yourself.`,
    );
  }

  private put(path: string, place: string, shelves: Shelves): void {
    const holder = this.files.get(place);
    if (holder === path) return;
    if (holder !== undefined) {
      const [one, other] = [holder, path].map((file) => formatPath(file, this.context));
      throw new InputError(
        `Nothing was packed: ${one} and ${other} would both be ${place}. Pack their hooks apart.`,
      );
    }
    this.files.set(place, path);
    // A script at the top of a project names the project's files, not data of its own.
    const isAtTop = shelves.some(([folder, shelf]) => shelf !== '.' && folder === dirname(path));
    for (const needed of filesNamedIn(path, !isAtTop)) {
      const beside = posix.join(posix.dirname(place), routeFrom(dirname(path), needed));
      if (
        STAYS.test(beside) ||
        GLOBAL_SETTINGS.test(needed) ||
        this.placeOf(needed, shelves) === null
      )
        continue;
      if (PRIVATE.test(basename(needed))) this.leavePrivate(needed);
      else if (!beside.startsWith('../')) this.put(needed, beside, shelves);
      else
        this.warnings.add(
          `${basename(path)} names ${formatPath(needed, this.context)}, which would lie outside the plugin, and is not packed.`,
        );
    }
    this.followFromShelves(path, shelves);
  }

  /** A script may name a file from where it runs, or by a variable for the project or plugin. */
  private followFromShelves(script: string, shelves: Shelves): void {
    const routes = [...wordsIn(script)].flatMap(routesOf).filter((route) => !route.includes('../'));
    for (const [folder, shelf] of shelves.filter(([, name]) => name !== 'home')) {
      for (const needed of routes.map((route) => join(folder, route))) {
        const isOwn =
          CODE.includes(extname(needed)) ||
          (DATA.includes(extname(needed)) &&
            dirname(script) !== folder &&
            isInside(needed, dirname(script)));
        if (!isOwn || needed === script || !isFile(needed)) continue;
        if (shelf === '.') this.addArgument(needed, shelves);
        else if (dirname(script) !== folder)
          this.warnings.add(
            `${basename(script)} names ${formatPath(needed, this.context)} by its place in the project, so it will miss that file in another project. Let it find the file from its own folder, and pack again.`,
          );
      }
    }
  }
}

function wordsIn(script: string): Set<string> {
  return new Set(
    DATA.includes(extname(script)) ? [] : readTextOrEmpty(script).match(/[\p{L}\p{N}_./-]+/gu),
  );
}

/** A path as it is, and without a first part that may be a variable. */
function routesOf(word: string): string[] {
  return [word, word.replace(/^\w*\/(?=.)/, '')];
}

/** The modules that a script names, and the data in its own folder. Its text is only searched. */
function filesNamedIn(script: string, withData: boolean): string[] {
  const [folder, kind] = [dirname(script), extname(script)];
  const words = [
    ...wordsIn(script),
    ...(kind === '.py' ? submodulesIn(readTextOrEmpty(script)) : []),
  ];
  const candidates = words.flatMap((word) => {
    const module = kind === '.py' ? word.replace(/^\./, '').replaceAll('.', '/') : word;
    const modules = (MODULE_ENDINGS[kind] ?? []).map((ending) => join(folder, module + ending));
    return [...routesOf(word).map((route) => join(folder, route)), ...modules];
  });
  const isWanted = (path: string): boolean =>
    CODE.includes(extname(path)) || (withData && isInside(path, folder));
  return [...new Set(candidates)].filter((path) => isWanted(path) && isFile(path));
}

/** What `from lib import rules` may stand for: `lib.rules`. */
function submodulesIn(python: string): string[] {
  return [...python.matchAll(/^[ \t]*from ([\w.]+) import (\([^()]*\)|.+)/gm)].flatMap(
    ([, module, names = '']) => (names.match(/\w+/g) ?? []).map((name) => `${module}.${name}`),
  );
}
