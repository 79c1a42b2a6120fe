import { dirname, join } from 'node:path';
import { readCurrentSource, type Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { isFile, isFolder, isInside } from '../../../text/paths';
import { PyModule } from './module';
import type { PythonParser } from './parse';

/** Kept between loads, because the editor reloads every Python file when one of them changes. */
const parsedModules = new Map<string, PyModule>();

/** The user's Python files, each parsed when first asked for. */
export class Project {
  private readonly modules = new Map<string, PyModule>();

  constructor(
    private readonly parse: PythonParser,
    private readonly context: Context,
  ) {}

  /** Throws an InputError whose message completes "The file …". */
  read(path: string): PyModule {
    const known = this.modules.get(path);
    if (known) return known;
    const { text } = readCurrentSource(path, this.context);
    const earlier = parsedModules.get(path);
    const module = earlier?.text === text ? earlier : new PyModule(path, text, this.parse(text));
    parsedModules.set(path, module);
    this.modules.set(path, module);
    return module;
  }

  /** The module at a path without its extension, if there is one that can be read. */
  findModule(base: string): PyModule | null {
    const path = [`${base}.py`, join(base, '__init__.py')].find(isFile);
    try {
      return path ? this.read(path) : null;
    } catch (error) {
      if (error instanceof InputError) return null;
      throw error;
    }
  }

  /** The path of an imported module, without its extension; null if it is not in the project. */
  locate(source: string, importer: PyModule): string | null {
    const name = source.replace(/^\.+/, '');
    const levels = source.length - name.length;
    const folders = levels
      ? [join(importer.path, ...Array<string>(levels).fill('..'))]
      : this.getImportRoots(dirname(importer.path));
    const bases = folders.map((folder) => join(folder, ...name.split('.')));
    return bases.find((base) => isFile(`${base}.py`) || isFolder(base)) ?? null;
  }

  private getImportRoots(start: string): string[] {
    const root = this.context.workspaces.find((folder) => isInside(start, folder)) ?? start;
    const folders = [start];
    for (let folder = start; folder !== root && folder !== dirname(folder);) {
      folder = dirname(folder);
      folders.push(folder);
    }
    return [...folders, join(root, 'src')];
  }
}
