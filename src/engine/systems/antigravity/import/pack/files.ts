// Collects the files that a packed hook needs, by searching its scripts' text for paths
// and modules.

import { basename, dirname, extname, join, posix } from 'node:path';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { formatPath, isFile, isInside } from '../../../../text/paths';
import { readTextOrEmpty } from '../../bridges/source-command';
import { getPortablePath } from '../portable-path';

const CODE_EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.py', '.sh', '.bash', '.rb', '.ps1'];
const DATA_EXTENSIONS = ['.json', '.txt', '.yaml', '.yml', '.toml', '.md'];
const MODULE_ENDINGS: Record<string, string[]> = {
  '.py': ['.py', '/__init__.py'],
  '.rb': ['.rb'],
  ...Object.fromEntries(
    ['.js', '.mjs', '.cjs', '.ts'].map((extension) => [extension, ['.js', '.ts', '/index.js']]),
  ),
};
/** Dependencies, dot files and agents' configuration files are never copied. */
const NEVER_PACKED =
  /(^|\/)(node_modules|\.?venv)\/|(^|\/)(\.[^/]*|(hooks|plugins?|mcp_config|settings[.\w]*)\.json)$/;
/** Keys, credentials and logs, which a plugin would hand to everyone who installs it. */
const PRIVATE =
  /^(id_\w+|.*(credentials|secrets?|tokens?)(\.(json|ya?ml|toml|txt|ini))?|.*\.(pem|key|p12|pfx|jks|keystore|env|log|jsonl|db|sqlite3?))$/i;
const GLOBAL_SETTINGS = /[\\/]\.gemini[\\/]config[\\/]config\.json$/;

/** The folders that files may be copied from, innermost first, each with its path in the plugin. */
export type SourceRoots = readonly [folder: string, destination: string][];

/** The files that go into a plugin. */
export class PackedFiles {
  /** From a path in the plugin to the file that is copied there. */
  readonly files = new Map<string, string>();
  readonly warnings = new Set<string>();

  constructor(private readonly context: Context) {}

  /** The path that a file would have in the plugin. Null if it is outside every root. */
  getDestination(path: string, roots: SourceRoots): string | null {
    const root = roots.find(([folder]) => isInside(path, folder));
    return root ? posix.join(root[1], getPortablePath(root[0], path)) : null;
  }

  /**
   * Adds a file and the files that it refers to. Returns its path in the plugin, or null if
   * skipped.
   */
  add(path: string, roots: SourceRoots): string | null {
    const destination = this.getDestination(path, roots);
    if (destination === null) return null;
    if (NEVER_PACKED.test(destination) || GLOBAL_SETTINGS.test(path)) {
      this.warnings.add(
        `${formatPath(path, this.context)} is not packed: it is a dependency, a dot file or a configuration file.`,
      );
      return null;
    }
    this.addWithDependencies(path, destination, roots);
    return destination;
  }

  /** Like `add`, but stricter: a file that is only an argument of a command may be private data. */
  addArgument(path: string, roots: SourceRoots): string | null {
    const root = roots.find(([folder]) => isInside(path, folder))?.[1];
    if (root === undefined) return null;
    const extension = extname(path);
    const belongsToHook =
      root === '.' ||
      CODE_EXTENSIONS.includes(extension) ||
      (root === 'project' && DATA_EXTENSIONS.includes(extension));
    if (belongsToHook && !PRIVATE.test(basename(path))) return this.add(path, roots);
    this.warnPrivate(path);
    return null;
  }

  private warnPrivate(path: string): void {
    this.warnings.add(
      `${formatPath(path, this.context)} is not packed, since it may be private. If the hook needs it, copy it into the plugin yourself.`,
    );
  }

  private addWithDependencies(path: string, destination: string, roots: SourceRoots): void {
    const existing = this.files.get(destination);
    if (existing === path) return;
    if (existing !== undefined) {
      const [one, other] = [existing, path].map((file) => formatPath(file, this.context));
      throw new InputError(
        `${one} and ${other} would both be copied to ${destination}. Nothing was packed. Pack their hooks separately.`,
      );
    }
    this.files.set(destination, path);
    // Data files beside a script in the project or home folder itself are not the script's own.
    const isAtTop = roots.some(([folder, root]) => root !== '.' && folder === dirname(path));
    for (const dependency of findReferencedFiles(path, !isAtTop)) {
      const dependencyDestination = posix.join(
        posix.dirname(destination),
        getPortablePath(dirname(path), dependency),
      );
      if (
        NEVER_PACKED.test(dependencyDestination) ||
        GLOBAL_SETTINGS.test(dependency) ||
        this.getDestination(dependency, roots) === null
      )
        continue;
      if (PRIVATE.test(basename(dependency))) this.warnPrivate(dependency);
      else if (!dependencyDestination.startsWith('../'))
        this.addWithDependencies(dependency, dependencyDestination, roots);
      else
        this.warnings.add(
          `${formatPath(dependency, this.context)} is not packed: the path by which ${basename(path)} refers to it would lead outside the plugin.`,
        );
    }
    this.checkRootReferences(path, roots);
  }

  /** Handles paths that are relative to the project or plugin, not to the script's own folder. */
  private checkRootReferences(script: string, roots: SourceRoots): void {
    const relativePaths = [...readPathWords(script)]
      .flatMap(getPathVariants)
      .filter((relativePath) => !relativePath.includes('../'));
    for (const [folder, root] of roots.filter(([, name]) => name !== 'home')) {
      for (const dependency of relativePaths.map((relativePath) => join(folder, relativePath))) {
        const belongsToHook =
          CODE_EXTENSIONS.includes(extname(dependency)) ||
          (DATA_EXTENSIONS.includes(extname(dependency)) &&
            dirname(script) !== folder &&
            isInside(dependency, dirname(script)));
        if (!belongsToHook || dependency === script || !isFile(dependency)) continue;
        if (root === '.') this.addArgument(dependency, roots);
        else if (dirname(script) !== folder)
          this.warnings.add(
            `${basename(script)} refers to ${formatPath(dependency, this.context)} by its path in the project, so it won't find that file in another project. Use a path relative to the script, and pack again.`,
          );
      }
    }
  }
}

function readPathWords(script: string): Set<string> {
  return new Set(
    DATA_EXTENSIONS.includes(extname(script))
      ? []
      : readTextOrEmpty(script).match(/[\p{L}\p{N}_./-]+/gu),
  );
}

/** The path with and without its first segment, which may be the name of a variable. */
function getPathVariants(word: string): string[] {
  return [word, word.replace(/^\w*\/(?=.)/, '')];
}

/**
 * The code that a script mentions and, with `withData`, the other files in its folder that it
 * mentions.
 */
function findReferencedFiles(script: string, withData: boolean): string[] {
  const [folder, extension] = [dirname(script), extname(script)];
  const words = [
    ...readPathWords(script),
    ...(extension === '.py' ? findPythonSubmodules(readTextOrEmpty(script)) : []),
  ];
  const candidates = words.flatMap((word) => {
    const module = extension === '.py' ? word.replace(/^\./, '').replaceAll('.', '/') : word;
    const modules = (MODULE_ENDINGS[extension] ?? []).map((ending) =>
      join(folder, module + ending),
    );
    return [...getPathVariants(word).map((relativePath) => join(folder, relativePath)), ...modules];
  });
  const isWanted = (path: string): boolean =>
    CODE_EXTENSIONS.includes(extname(path)) || (withData && isInside(path, folder));
  return [...new Set(candidates)].filter((path) => isWanted(path) && isFile(path));
}

/** What `from lib import rules` may stand for: `lib.rules`. */
function findPythonSubmodules(python: string): string[] {
  return [...python.matchAll(/^[ \t]*from ([\w.]+) import (\([^()]*\)|.+)/gm)].flatMap(
    ([, module, names = '']) => (names.match(/\w+/g) ?? []).map((name) => `${module}.${name}`),
  );
}
