// Collects the files that a packed hook needs, by searching its scripts' text for paths
// and modules.

import { basename, dirname, extname, join, posix } from 'node:path';
import type { Context } from '../../../../model/context';
import type { GuardFiles } from '../../../../model/guard';
import { InputError } from '../../../../text/errors';
import { formatPath, isFile, isInside } from '../../../../text/paths';
import { readTextOrEmpty } from '../../../../text/source-file';
import { getPortablePath } from '../portable-path';
import { stripComments } from './comments';
import { CODE_EXTENSIONS, hasPrivateName } from './screen';

const DATA_EXTENSIONS = ['.json', '.txt', '.yaml', '.yml', '.toml', '.md'];
const MODULE_ENDINGS: Record<string, string[]> = {
  '.py': ['.py', '/__init__.py'],
  '.rb': ['.rb'],
  ...Object.fromEntries(
    ['.js', '.mjs', '.cjs', '.ts'].map((extension) => [extension, ['.js', '.ts', '/index.js']]),
  ),
};
/** Dependencies and agents' configuration files are never copied. */
const NEVER_PACKED =
  /(^|\/)(node_modules|\.?venv)\/|(^|\/)(hooks|plugins?|mcp_config|settings[.\w]*)\.json$/;
const MAY_BE_PRIVATE = 'it may be private';
export const ONLY_IN_COMMENT = 'only a comment names it';
const GLOBAL_SETTINGS = /[\\/]\.gemini[\\/]config[\\/]config\.json$/;

/** The folders that files may be copied from, innermost first, each with its path in the plugin. */
export type SourceRoots = readonly [folder: string, destination: string][];

/** The files that go into a plugin. */
export class PackedFiles {
  /** From a path in the plugin to the file that is copied there. */
  readonly files = new Map<string, string>();
  readonly warnings = new Set<string>();
  /** The files that were passed over for their name or place, each with the reason. */
  readonly skipped = new Map<string, string>();
  /** The scripts that a command itself runs. */
  readonly scripts = new Set<string>();
  /** The files of guards, whose names and text speak of secrets only to protect them. */
  private readonly guardFiles = new Set<string>();

  constructor(
    private readonly context: Context,
    private readonly include: readonly string[] = [],
  ) {}

  /** Call it before adding the guard's files. The hook can't run without either. */
  addGuard({ runtime, policy }: GuardFiles): void {
    this.guardFiles.add(runtime).add(policy);
    this.scripts.add(policy);
  }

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
        `${formatPath(path, this.context)} is not packed: it is a dependency or a configuration file.`,
      );
      return null;
    }
    // A program may well be named "check-secrets", so its text decides.
    const isProgram = !basename(path).includes('.') && readScript(path).startsWith('#!');
    if (!isProgram && hasPrivateName(path) && this.skip(path, MAY_BE_PRIVATE)) return null;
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
    const isPrivate = !belongsToHook || hasPrivateName(path);
    return isPrivate && this.skip(path, MAY_BE_PRIVATE) ? null : this.add(path, roots);
  }

  /** Passes over a file, unless the user asked for it. Returns whether it did. */
  private skip(path: string, reason: string): boolean {
    if (this.include.includes(path) || this.guardFiles.has(path)) return false;
    if (this.skipped.get(path) !== MAY_BE_PRIVATE) this.skipped.set(path, reason);
    return true;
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
    if (this.guardFiles.has(path)) return;
    // Data files beside a script in the project or home folder itself are not the script's own.
    const isAtTop = roots.some(([folder, root]) => root !== '.' && folder === dirname(path));
    const text = readScript(path);
    const code = stripComments(text, path);
    const used = new Set(findReferencedFiles(path, code, !isAtTop));
    for (const dependency of findReferencedFiles(path, text, !isAtTop)) {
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
      const isUsed = used.has(dependency) || CODE_EXTENSIONS.includes(extname(dependency));
      if (!isUsed && this.skip(dependency, ONLY_IN_COMMENT)) continue;
      if (hasPrivateName(dependency) && this.skip(dependency, MAY_BE_PRIVATE)) continue;
      if (!dependencyDestination.startsWith('../'))
        this.addWithDependencies(dependency, dependencyDestination, roots);
      else
        this.warnings.add(
          `${formatPath(dependency, this.context)} is not packed: the path by which ${basename(path)} refers to it would lead outside the plugin.`,
        );
    }
    this.checkRootReferences(path, code, roots);
  }

  /** Handles paths that are relative to the project or plugin, not to the script's own folder. */
  private checkRootReferences(script: string, code: string, roots: SourceRoots): void {
    const relativePaths = findPathWords(code)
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

/** Empty for a data file, which refers to nothing. */
function readScript(path: string): string {
  return DATA_EXTENSIONS.includes(extname(path)) ? '' : readTextOrEmpty(path);
}

function findPathWords(text: string): string[] {
  return [...new Set(text.match(/[\p{L}\p{N}_./-]+/gu))];
}

/** The path with and without its first segment, which may be the name of a variable. */
function getPathVariants(word: string): string[] {
  return [word, word.replace(/^\w*\/(?=.)/, '')];
}

/**
 * The code that a script mentions and, with `withData`, the other files in its folder that it
 * mentions.
 */
function findReferencedFiles(script: string, text: string, withData: boolean): string[] {
  const [folder, extension] = [dirname(script), extname(script)];
  const words = [
    ...findPathWords(text),
    ...(extension === '.py' ? findPythonSubmodules(text) : []),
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
