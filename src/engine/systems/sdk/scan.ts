// SDK hooks can be in any Python file, so finding them means walking the workspace. An editor keeps
// the walk in its memo, and after a change reads again only the folders that the change touched.
import { lstatSync, readdirSync, readFileSync, type Dirent, type Stats } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Ignore } from 'ignore';
import { memoize, type Context } from '../../model/context';
import { isFolder } from '../../text/paths';
import { SYSTEM_ID } from './model';
import { prefilterSavedFile, type PrefilterMatch } from './prefilter';

/** The scan goes breadth first, and stops at whichever limit it reaches first. */
export const SCAN_LIMITS = { folders: 10_000, files: 20_000 } as const;
/** How many folders to read before yielding, so that the editor stays responsive. */
const FOLDERS_PER_TURN = 100;
const IGNORE_FILES = ['.gitignore', '.ignore'];
const VIRTUAL_ENVIRONMENT_MARKERS = ['pyvenv.cfg', 'conda-meta'];
const SKIPPED_FOLDERS = /^(?:\.(?!agents?$).*|node_modules|__pycache__|site-packages)$/;

type EntryKind = 'folder' | 'python' | 'python-link';

/** What the scan needs to know of one folder. */
interface Listing {
  /** By name. Other entries are left out. */
  entries: Map<string, EntryKind>;
  /** The text of each of its ignore files. */
  ignoreTexts: string[];
  isVirtualEnvironment: boolean;
  isUnreadable: boolean;
}

interface Folder {
  path: string;
  /** From the root, with a slash after each name. */
  relativePath: string;
  /** The ignore files above it, innermost first. */
  filters: { relativePath: string; rules: Ignore }[];
}

interface ScanResult {
  paths: string[];
  /** Whether the scan stopped at one of its limits. */
  isIncomplete: boolean;
  unreadableFolders: string[];
}

export function getScan(context: Context): PythonScan {
  return memoize(context, SYSTEM_ID, 'scan', () => new PythonScan());
}

export function invalidateScan(path: string, context: Context): boolean {
  return getScan(context).invalidate(path);
}

class PythonScan {
  /** By folder. Null where the folder must be read again. */
  private readonly listings = new Map<string, Listing | null>();
  private readonly matches = new Map<string, PrefilterMatch>();
  private readonly resultsByRoot = new Map<string, Promise<ScanResult>>();
  /** Counts the changes that made a walk's result stale. */
  private version = 0;

  /** The Python files under a root that are the user's own. Links to folders are not followed. */
  findPythonFiles(root: string): Promise<ScanResult> {
    const result = this.resultsByRoot.get(root) ?? this.walk(root);
    this.resultsByRoot.set(root, result);
    return result;
  }

  readonly prefilterSavedFile = (path: string): PrefilterMatch => {
    const known = this.matches.get(path);
    if (known !== undefined) return known;
    const match = prefilterSavedFile(path);
    // A link's match isn't kept, since a change to its target is reported under another path.
    const kind = this.listings.get(dirname(path))?.entries.get(basename(path));
    if (kind === 'python') this.matches.set(path, match);
    return match;
  };

  /** Takes a path that was created, changed or deleted. Returns whether hooks may have changed. */
  invalidate(path: string): boolean {
    this.matches.delete(path);
    const wasScannedFolder = this.listings.delete(path);
    if (wasScannedFolder) {
      // A watcher reports a folder that was deleted or moved, but not what was in it.
      for (const folder of this.listings.keys()) {
        if (folder.startsWith(path + sep)) this.listings.delete(folder);
      }
    }
    const hasNewEntries = this.invalidateListingAbove(path) || wasScannedFolder;
    if (hasNewEntries) {
      this.resultsByRoot.clear();
      this.version++;
    }
    // A hook file can import any Python file, even one that the scan skips.
    return hasNewEntries || (path.endsWith('.py') && this.resultsByRoot.size > 0);
  }

  /** Drops the nearest listing above a path, if the path has made it stale. */
  private invalidateListingAbove(path: string): boolean {
    const [folder, name] = [dirname(path), basename(path)];
    const listing = this.listings.get(folder);
    if (listing === undefined) return folder !== path && this.invalidateListingAbove(folder);
    if (listing === null) return false;
    const isStale =
      IGNORE_FILES.includes(name) ||
      VIRTUAL_ENVIRONMENT_MARKERS.includes(name) ||
      listing.entries.get(name) !== getEntryKind(name, tryLstat(path));
    if (isStale) this.listings.set(folder, null);
    return isStale;
  }

  private async walk(root: string): Promise<ScanResult> {
    const { version } = this;
    const paths: string[] = [];
    const unreadableFolders: string[] = [];
    let isIncomplete = false;
    const queue: Folder[] = [{ path: root, relativePath: '', filters: [] }];
    for (const [index, folder] of queue.entries()) {
      if (index % FOLDERS_PER_TURN === FOLDERS_PER_TURN - 1) await setImmediate();
      const listing = this.getListing(folder.path, version);
      if (listing.isUnreadable) unreadableFolders.push(folder.path);
      if (listing.entries.size === 0 || (index > 0 && listing.isVirtualEnvironment)) continue;
      const filters = [...(await createFilters(folder, listing)), ...folder.filters];
      for (const [name, kind] of listing.entries) {
        const path = join(folder.path, name);
        const relativePath = folder.relativePath + name + (kind === 'folder' ? '/' : '');
        if (isIgnored(relativePath, filters)) continue;
        if (kind !== 'folder') paths.push(path);
        else if (queue.length < SCAN_LIMITS.folders) queue.push({ path, relativePath, filters });
        else isIncomplete = true;
        if (paths.length > SCAN_LIMITS.files)
          return { paths: paths.slice(0, -1), isIncomplete: true, unreadableFolders };
      }
    }
    return { paths, isIncomplete, unreadableFolders };
  }

  private getListing(folder: string, version: number): Listing {
    const known = this.listings.get(folder);
    if (known) return known;
    const listing = readListing(folder);
    // A stale walk may reach a folder that is gone, which no later change would invalidate.
    if (version !== this.version) return listing;
    this.listings.set(folder, listing);
    if (this.matches.size === 0) return listing;
    for (const name of listing.entries.keys()) this.matches.delete(join(folder, name));
    return listing;
  }
}

function readListing(folder: string): Listing {
  const found = tryRead(() => readdirSync(folder, { withFileTypes: true }));
  const listing: Listing = {
    entries: new Map(),
    ignoreTexts: [],
    isVirtualEnvironment: false,
    isUnreadable: !found && isFolder(folder),
  };
  for (const entry of found ?? []) {
    const { name } = entry;
    const kind = getEntryKind(name, entry);
    if (kind) listing.entries.set(name, kind);
    listing.isVirtualEnvironment ||= VIRTUAL_ENVIRONMENT_MARKERS.includes(name);
    if (entry.isFile() && IGNORE_FILES.includes(name)) {
      listing.ignoreTexts.push(tryRead(() => readFileSync(join(folder, name), 'utf8')) ?? '');
    }
  }
  return listing;
}

function getEntryKind(name: string, entry: Dirent | Stats | undefined): EntryKind | undefined {
  if (entry?.isDirectory()) return SKIPPED_FOLDERS.test(name) ? undefined : 'folder';
  if (!entry || !name.endsWith('.py')) return undefined;
  return entry.isSymbolicLink() ? 'python-link' : 'python';
}

function tryLstat(path: string): Stats | undefined {
  return tryRead(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** Like Git, the scan goes on without a folder or an ignore file that it can't read. */
function tryRead<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

async function createFilters(
  { relativePath }: Folder,
  { ignoreTexts }: Listing,
): Promise<Folder['filters']> {
  if (ignoreTexts.length === 0) return [];
  const { default: ignore } = await import('ignore');
  const rules = ignore({ allowRelativePaths: true });
  for (const text of ignoreTexts) rules.add(text);
  return [{ relativePath, rules }];
}

function isIgnored(relativePath: string, filters: Folder['filters']): boolean {
  for (const filter of filters) {
    const { ignored, unignored } = filter.rules.test(
      relativePath.slice(filter.relativePath.length),
    );
    if (ignored || unignored) return ignored;
  }
  return false;
}
