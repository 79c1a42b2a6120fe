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
/** Installed, private, or the host's own: never copied. */
const NEVER_PACKED =
  /(^|\/)(node_modules|\.?venv)\/|(^|\/)(\.[^/]*|(hooks|plugins?|mcp_config|settings[.\w]*)\.json)$/;
/** Keys, credentials and logs, which a plugin would hand to everyone who installs it. */
const PRIVATE =
  /^(id_\w+|.*(credentials|secrets?|tokens?)(\.(json|ya?ml|toml|txt|ini))?|.*\.(pem|key|p12|pfx|jks|keystore|env|log|jsonl|db|sqlite3?))$/i;
const GLOBAL_SETTINGS = /[\\/]\.gemini[\\/]config[\\/]config\.json$/;

/** Folders whose files can travel, nearest first, each with its place in the plugin. */
export type SourceRoots = readonly [folder: string, destination: string][];

/** The files that go into a plugin. */
export class PackedFiles {
  /** From a path in the plugin to the file that is copied there. */
  readonly files = new Map<string, string>();
  readonly warnings = new Set<string>();

  constructor(private readonly context: Context) {}

  /** Where a path would lie in the plugin; null for one that is no part of the user's own files. */
  getDestination(path: string, roots: SourceRoots): string | null {
    const root = roots.find(([folder]) => isInside(path, folder));
    return root ? posix.join(root[1], getPortablePath(root[0], path)) : null;
  }

  /** Takes a file, with those that it names, and gives its place. Null if it stays behind. */
  add(path: string, roots: SourceRoots): string | null {
    const destination = this.getDestination(path, roots);
    if (destination === null) return null;
    if (NEVER_PACKED.test(destination) || GLOBAL_SETTINGS.test(path)) {
      this.warnings.add(
        `${formatPath(path, this.context)} is not packed: it is installed, private, or the host's own.`,
      );
      return null;
    }
    this.addWithDependencies(path, destination, roots);
    return destination;
  }

  /** As `add`, for a file that a command is only given, and so may be anything of the user's. */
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
        `Nothing was packed: ${one} and ${other} would both be ${destination}. Pack their hooks apart.`,
      );
    }
    this.files.set(destination, path);
    // A script at the top of a project names the project's files, not data of its own.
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
          `${basename(path)} names ${formatPath(dependency, this.context)}, which would lie outside the plugin, and is not packed.`,
        );
    }
    this.checkRootReferences(path, roots);
  }

  /** A script may name a file from where it runs, or by a variable for the project or plugin. */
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
            `${basename(script)} names ${formatPath(dependency, this.context)} by its place in the project, so it will miss that file in another project. Let it find the file from its own folder, and pack again.`,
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

/** A path as it is, and without a first part that may be a variable. */
function getPathVariants(word: string): string[] {
  return [word, word.replace(/^\w*\/(?=.)/, '')];
}

/** The modules that a script names, and the data in its own folder. Its text is only searched. */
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
