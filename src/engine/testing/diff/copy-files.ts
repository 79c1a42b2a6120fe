// Copies files of the working tree into a copy, so that what a hook writes stays in the copy.
import { constants } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, readlink, rm, stat, symlink } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isFolder, isInside, isLink, resolveRealPath } from '../../text/paths';

/** Installed packages, which are too large to copy, and which no revision holds. */
export const PACKAGE_FOLDERS = ['node_modules', '.venv', 'venv'];

/** Anything larger is linked. */
export const MAX_COPIED_BYTES = 16 * 1024 * 1024;
const MAX_COPIED_ENTRIES = 200;
const FILES_AT_ONCE = 32;

export async function forEachFile<T>(
  items: readonly T[],
  signal: AbortSignal | undefined,
  visit: (item: T) => Promise<void>,
): Promise<void> {
  for (let start = 0; start < items.length; start += FILES_AT_ONCE) {
    signal?.throwIfAborted();
    const results = await Promise.allSettled(items.slice(start, start + FILES_AT_ONCE).map(visit));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }
}

export async function hasEntry(path: string): Promise<boolean> {
  return (await lstat(path).catch(() => null)) !== null;
}

/** Puts entries of the repository at `root` in the same place under `copy`. */
export class FileCopier {
  private readonly realRoot: string;

  constructor(
    private readonly root: string,
    private readonly copy: string,
  ) {
    this.realRoot = resolveRealPath(root);
  }

  /** `name` is from the root. What the copy already has stays. */
  async add(name: string): Promise<void> {
    const [from, to] = [join(this.root, name), join(this.copy, name)];
    const stats = await lstat(from).catch(() => null);
    if (!stats || basename(name) === '__pycache__' || !(await this.createParent(name))) return;
    if (await hasEntry(to)) {
      if (stats.isDirectory() && !isLink(to) && !PACKAGE_FOLDERS.includes(basename(name)))
        await this.addChildren(name);
    } else if (stats.isSymbolicLink()) {
      await this.link(this.findTarget(name, await readlink(from)), name);
    } else if (stats.isFile() && stats.size <= MAX_COPIED_BYTES) {
      await copyFile(from, to, constants.COPYFILE_FICLONE).catch(() => this.link(from, name));
    } else if (stats.isDirectory() && basename(name) === 'node_modules') {
      await this.addPackages(name);
    } else if (stats.isDirectory() && (await isSmall(from))) {
      await mkdir(to, { recursive: true });
      await this.addChildren(name);
    } else {
      await this.link(from, name);
    }
  }

  /** Points a link that git checked out at the copy of its target, or outside at the target itself. */
  async redirect(name: string): Promise<void> {
    const path = join(this.copy, name);
    const written = await readlink(path).catch(() => null);
    if (written === null) return;
    const target = this.findTarget(name, written);
    if (target === written) return;
    await rm(path);
    await this.link(target, name);
  }

  /** False if the way there leads through a file, or through a link and so maybe out of the copy. */
  private async createParent(name: string): Promise<boolean> {
    for (let parent = dirname(name); parent !== '.'; parent = dirname(parent)) {
      const stats = await lstat(join(this.copy, parent)).catch(() => null);
      if (stats && !stats.isDirectory()) return false;
    }
    await mkdir(dirname(join(this.copy, name)), { recursive: true });
    return true;
  }

  private async addChildren(name: string): Promise<void> {
    for (const child of await readdir(join(this.root, name)).catch(() => [])) {
      if (child !== '.git') await this.add(join(name, child));
    }
  }

  /** A monorepo's own packages are links into the repository, and must lead to the copy's version. */
  private async addPackages(name: string): Promise<void> {
    await mkdir(join(this.copy, name), { recursive: true });
    const children = await readdir(join(this.root, name), { withFileTypes: true }).catch(() => []);
    await forEachFile(children, undefined, (child) => {
      const path = join(name, child.name);
      if (!child.isDirectory()) return this.add(path);
      const holdsPackages = child.name.startsWith('@') || child.name === '.bin';
      return holdsPackages ? this.addPackages(path) : this.link(join(this.root, path), path);
    });
  }

  private findTarget(name: string, written: string): string {
    const target = resolve(this.realRoot, dirname(name), written);
    const root = [this.realRoot, this.root].find((folder) => isInside(target, folder));
    if (root === undefined) return target;
    const inCopy = join(this.copy, relative(root, target));
    return resolve(this.copy, dirname(name), written) === inCopy ? written : inCopy;
  }

  /** Windows lets anyone link to a folder, but only some users to a file. */
  private async link(target: string, name: string): Promise<void> {
    const [from, to] = [join(this.root, name), join(this.copy, name)];
    await symlink(target, to, isFolder(from) ? 'junction' : 'file').catch(() => copyFile(from, to));
  }
}

async function isSmall(folder: string): Promise<boolean> {
  if (PACKAGE_FOLDERS.includes(basename(folder))) return false;
  const folders = [folder];
  let [entries, bytes] = [0, 0];
  for (const current of folders) {
    for (const entry of await readdir(current, { withFileTypes: true }).catch(() => [])) {
      const path = join(current, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else bytes += (await stat(path).catch(() => null))?.size ?? 0;
      if (++entries > MAX_COPIED_ENTRIES || bytes > MAX_COPIED_BYTES) return false;
    }
  }
  return true;
}
