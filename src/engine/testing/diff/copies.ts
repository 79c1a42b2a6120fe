// Both sides of a comparison run in temporary copies of the repository. So they differ only as their
// files do, and a hook that logs, formats or commits leaves the working tree alone.
import { isUtf8 } from 'node:buffer';
import { lstat, mkdir, readdir, readFile, readlink, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Context } from '../../model/context';
import { offExit, onExit } from '../../process/on-exit';
import { InputError } from '../../text/errors';
import { isInside, isLink, resolveRealPath, tryStat } from '../../text/paths';
import { checkOut, initRepository, SUBMODULE_MODE } from './checkout';
import { FileCopier, forEachFile, hasEntry, MAX_COPIED_BYTES, PACKAGE_FOLDERS } from './copy-files';
import { createCopyFolder, scheduleRemoval } from './copy-folder';
import { findCommit, omitRepositoryVariables, type Git } from './git';
import { mapSides, SIDES, type Side, type Sides } from './model';
import { Relocation } from './relocation';

const MAX_UNTRACKED_FILES = 20_000;

/** Each is a path from the root. A folder stands for all that is in it. */
interface WorkingFiles {
  tracked: string[];
  untracked: string[];
  ignored: string[];
  packages: string[];
  /** Tracked, but left out by a sparse checkout. */
  absent: string[];
}

/** It must be closed. */
export class Copies {
  readonly root: string;
  readonly folders: Sides<string>;
  readonly relocations: Sides<Relocation>;
  files: WorkingFiles = { tracked: [], untracked: [], ignored: [], packages: [], absent: [] };
  /** The paths from the root that differ between the revision and the working tree. */
  readonly changed = new Set<string>();
  private readonly base: string;
  private readonly remove: () => void;
  private readonly copiers: Sides<FileCopier>;

  constructor(
    private readonly git: Git,
    home: string,
  ) {
    this.root = git.folder;
    this.base = createCopyFolder(this.root, home);
    this.remove = scheduleRemoval(this.base);
    // The two paths are equally long, in case a hook shortens one in its reply.
    const names = { before: 'old', after: 'new' };
    this.folders = mapSides((side) => join(this.base, names[side], basename(this.root) || 'root'));
    this.relocations = mapSides((side) => new Relocation(this.root, this.folders[side], home));
    this.copiers = mapSides((side) => new FileCopier(this.root, this.folders[side]));
    onExit(this.close);
  }

  async fill(commit: string): Promise<void> {
    const { git, folders, copiers } = this;
    this.files = await listWorkingFiles(git);
    const { tracked, untracked, ignored, packages, absent } = this.files;
    if (untracked.length > MAX_UNTRACKED_FILES) {
      throw new InputError(
        `The repository has more than ${MAX_UNTRACKED_FILES} untracked files, which is Hookbench's own limit for a comparison. Add their folders to .gitignore.`,
      );
    }
    await checkOut(git, commit, folders.before);
    await forEachFile(absent, git.signal, (name) =>
      rm(join(folders.before, name), { force: true, recursive: true }),
    );
    const committed = await listFiles(folders.before);
    await forEachFile(committed, git.signal, (name) => copiers.before.redirect(name));
    await mkdir(folders.after, { recursive: true });
    await this.add('after', [...tracked, ...untracked]);
    await forEachFile([...new Set([...committed, ...tracked, ...untracked])], git.signal, (name) =>
      this.compareFile(name),
    );
    await this.add('after', ignored);
    const head = (await findCommit(git, 'HEAD')) ?? commit;
    for (const side of SIDES) {
      await initRepository(git, side === 'before' ? commit : head, folders[side]);
      await this.relocateFiles(side);
      await this.add(side, packages);
    }
  }

  /** Gives the revision's copy files that only the working tree has. */
  async lend(names: readonly string[]): Promise<void> {
    await this.add('before', names);
    await this.relocateFiles('before');
  }

  /** The context in which a side's hooks are loaded and run. */
  toContext(context: Context, side: Side): Context {
    return {
      ...context,
      workspaces: context.workspaces.map((path) => {
        const name = this.toName(path);
        return name === null ? path : join(this.folders[side], name);
      }),
      // Python would write its caches into the folders that are linked rather than copied.
      env: { ...omitRepositoryVariables(context.env), PYTHONDONTWRITEBYTECODE: '1' },
      unsaved: new Map(),
      memo: null,
    };
  }

  /** The path from the root, of a path in the repository or in either copy. Null for any other. */
  toName(path: string): string | null {
    const roots = [this.folders.before, this.folders.after, this.root, resolveRealPath(this.root)];
    for (const spelling of [path, resolveRealPath(path)]) {
      const root = roots.find((folder) => isInside(spelling, folder));
      if (root !== undefined) return relative(root, spelling);
    }
    return null;
  }

  toRealPath(path: string): string {
    return SIDES.reduce((done, side) => this.relocations[side].toReal(done), path);
  }

  isInCopy(path: string): boolean {
    return isInside(path, this.base);
  }

  /** Whether a file in a copy, or the file that it links to, differs between the sides. */
  hasChanged(path: string): boolean {
    return [path, resolveRealPath(path)].some((it) => this.changed.has(this.toName(it) ?? ''));
  }

  isIgnored(path: string): boolean {
    const name = this.toName(path);
    return name !== null && this.files.ignored.some((entry) => isAtOrUnder(name, entry));
  }

  readonly close = (): void => {
    offExit(this.close);
    this.remove();
  };

  private add(side: Side, names: readonly string[]): Promise<void> {
    // The folder for temporary files may itself be in the repository.
    const own = relative(resolveRealPath(this.root), this.base);
    const others = names.filter((name) => !isAtOrUnder(own, name));
    return forEachFile(others, this.git.signal, (name) => this.copiers[side].add(name));
  }

  private async compareFile(name: string): Promise<void> {
    const [before, after] = await Promise.all(SIDES.map((side) => this.readEntry(side, name)));
    const isSame = before && after ? before.equals(after) : before === after;
    if (!isSame) this.changed.add(name);
  }

  /** All that git knows of a file: its bytes or its target, and whether it is executable. */
  private async readEntry(side: Side, name: string): Promise<Buffer | null> {
    // A large file is a link in the copy.
    const original = join(side === 'after' ? this.root : this.folders.before, name);
    const stats = await lstat(original).catch(() => null);
    if (!stats || stats.isDirectory()) return null;
    if (stats.isSymbolicLink()) {
      const target = await readlink(join(this.folders[side], name)).catch(() => '');
      return Buffer.from(`link ${this.relocations[side].toReal(target)}`);
    }
    // What can't be read, or is too large to, counts as changed.
    const isReadable = stats.isFile() && stats.size <= MAX_COPIED_BYTES;
    const bytes = isReadable ? await readFile(original).catch(() => null) : null;
    return Buffer.concat([Buffer.from(`${stats.mode & 0o100} `), bytes ?? Buffer.from(side)]);
  }

  /** A file that names the repository by its full path would reach the working tree from either copy. */
  private async relocateFiles(side: Side): Promise<void> {
    const relocation = this.relocations[side];
    const patterns = relocation.spellings.flatMap((text) => ['-e', text]);
    const search = ['grep', '--no-index', '--no-exclude-standard', '--no-color', '-lIFz'];
    const found = await this.git.at(this.folders[side]).tryRun([...search, ...patterns]);
    for (const name of found?.split('\0').filter(Boolean) ?? []) {
      const path = join(this.folders[side], name);
      if (isLink(path) || !this.isInCopy(resolveRealPath(path))) continue;
      const bytes = await readFile(path);
      if (!isUtf8(bytes)) continue;
      // The file may be read-only.
      const { mode } = await lstat(path);
      await rm(path);
      await writeFile(path, relocation.toCopy(bytes.toString()), { mode });
    }
  }
}

export function isAtOrUnder(name: string, entry: string): boolean {
  return name === entry || name.startsWith(entry + sep);
}

async function listFiles(folder: string): Promise<string[]> {
  const [folders, files] = [[''], [] as string[]];
  for (const current of folders) {
    for (const entry of await readdir(join(folder, current), { withFileTypes: true }))
      (entry.isDirectory() ? folders : files).push(join(current, entry.name));
  }
  return files;
}

async function listWorkingFiles(git: Git): Promise<WorkingFiles> {
  const list = async (...options: string[]): Promise<string[]> =>
    (await git.list(['ls-files', '-z', ...options])).map((name) => join(name.replace(/\/$/, '')));
  const others = ['--others', '--exclude-standard', ...PACKAGE_FOLDERS.flatMap((it) => ['-x', it])];
  const listed = await list(...others, '--ignored', '--directory');
  // Git also lists a folder that is not ignored itself, but holds only what is.
  const parents = new Set(listed.map((name) => dirname(name)));
  const ignored = listed.filter((name) => !parents.has(name));
  const isPackages = (name: string): boolean => PACKAGE_FOLDERS.includes(basename(name));
  const files: WorkingFiles = {
    tracked: [],
    untracked: await list(...others),
    ignored: ignored.filter((name) => !isPackages(name) && basename(name) !== '__pycache__'),
    packages: ignored.filter(isPackages),
    absent: [],
  };
  for (const entry of new Set(await git.list(['ls-files', '-z', '-t', '--stage']))) {
    const [, tag, mode, path = ''] = /^(\S) (\d+) \w+ \d\t(.*)$/s.exec(entry) ?? [];
    const [name, full] = [join(path), join(git.folder, path)];
    if (tag === 'S' && !(await hasEntry(full))) files.absent.push(name);
    else if (mode !== SUBMODULE_MODE) files.tracked.push(name);
    else if (tryStat(join(full, '.git'))) {
      const inner = await listWorkingFiles(git.at(full));
      for (const kind of Object.keys(files) as (keyof WorkingFiles)[])
        files[kind] = files[kind].concat(inner[kind].map((it) => join(name, it)));
    }
  }
  return { ...files, tracked: [...new Set(files.tracked)] };
}
