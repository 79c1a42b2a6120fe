// The extension and the language server load the same hooks again and again. Each keeps one
// HookCache, which owns the context's memo and decides what a change removes from it.
import { basename, delimiter, dirname, sep } from 'node:path';
import { getMemo, memoize, type Context, type Memo } from '../model/context';
import type { CheckedDataFile } from '../model/data-file';
import type { FileReport } from '../model/finding';
import { getHandlers, type ConfigLocation, type HookFile, type HookSet } from '../model/hook';
import type { HookSystem } from '../model/system';
import { SYSTEMS } from '../systems/registry';
import { PathWatcher } from '../text/path-watcher';
import { checkDataFiles } from './data-files';
import { CONFIGURED_SYSTEMS, loadHookSet, SYSTEM_CACHES } from './hook-set';
import {
  getProjectFilePath,
  getProjectRoots,
  isProjectFilePath,
  PROJECT_NAME_CACHE,
} from '../project/files';
import { checkFile } from './report';
import { getHookAndScriptPaths, getOrigins } from './scripts';

const WATCHED_PATHS_CACHE = 'watched paths';
const SCANNING_SYSTEMS = SYSTEMS.filter((system) => system.invalidateScan);

/** What is cached for each system. Dropping its `discovery` also drops its loaded `files`. */
type Stage = 'files' | 'discovery';

export interface CheckedSet {
  set: HookSet;
  /** One for each file of the set. */
  reports: FileReport[];
  dataFiles: CheckedDataFile[];
}

/** The reports of the hook files and of the data files. */
export function getReports({ reports, dataFiles }: CheckedSet): FileReport[] {
  return [...reports, ...dataFiles.map(({ report }) => report)];
}

/** Its contexts are for reading only. An edit or a run needs a context with no memo. */
export class HookCache {
  private memo: Memo = new Map();
  private settings: Context | undefined;
  private unsaved: Context['unsaved'] = new Map();
  /** The hook files, their scripts and policies, and the folders on PATH. */
  private checkedPaths: string[] = [];
  /** The project files that would apply, whether or not they exist. */
  private projectPaths: string[] = [];
  // A file that is loaded again is a new object, so these two need no invalidation.
  private readonly reports = new WeakMap<HookFile, FileReport>();
  private readonly scriptPaths = new WeakMap<HookFile, string[]>();
  private readonly watcher = new PathWatcher((path) => this.invalidate(path));

  constructor(
    private readonly readSettings: () => Context,
    /** Called after a change on disk that may alter the hooks or their findings. */
    private readonly onChange: () => void,
  ) {}

  /** A context with this memo, after dropping what a change in the unsaved text has made stale. */
  getContext(unsaved = this.unsaved): Context {
    const before = this.unsaved;
    this.unsaved = unsaved;
    if (unsaved !== before) {
      for (const [path, text] of unsaved) if (before.get(path) !== text) this.invalidateText(path);
      for (const path of before.keys()) if (!unsaved.has(path)) this.invalidateClosedBuffer(path);
    }
    this.settings ??= this.readSettings();
    return { ...this.settings, unsaved, memo: this.memo };
  }

  /** Loads and checks the workspace's hooks. Without `scan`, it leaves out those that need one. */
  async load(unsaved: Context['unsaved'], { scan }: { scan: boolean }): Promise<CheckedSet> {
    const set = await this.loadSet(unsaved, { scan });
    const reports = set.files.map((file) => this.check(file, set));
    return { set, reports, dataFiles: await checkDataFiles(set, { check: this.check }) };
  }

  loadSet(unsaved: Context['unsaved'], { scan }: { scan: boolean }): Promise<HookSet> {
    return loadHookSet(this.getContext(unsaved), scan ? SYSTEMS : CONFIGURED_SYSTEMS);
  }

  /** Checks a file of `loadSet`, unless it is unchanged since it was last checked. */
  readonly check = (file: HookFile, set: HookSet): FileReport => {
    const report = this.reports.get(file) ?? checkFile(file, set);
    this.reports.set(file, report);
    return report;
  };

  /** Replaces the watched paths with those that these sets depend on. A scan's are not among them. */
  watch(sets: readonly HookSet[]): void {
    const context = this.getContext();
    const paths = sets.flatMap((set) => set.files.flatMap((file) => this.getPaths(file, set)));
    const programFolders = paths.length > 0 ? (context.env.PATH?.split(delimiter) ?? []) : [];
    this.checkedPaths = [...paths, ...programFolders.filter(Boolean)];
    const systems = sets.length > 0 ? SYSTEMS : [];
    const located = new Map(sets.flatMap(({ files }) => files).map((file) => [file.root, file]));
    const roots = [undefined, ...located.values()].flatMap((it) => getProjectRoots(context, it));
    this.projectPaths = sets.length > 0 ? [...new Set(roots)].map(getProjectFilePath) : [];
    this.watcher.watch(
      this.checkedPaths.concat(
        this.projectPaths,
        ...systems.map((it) => getWatchedPaths(it, context)),
      ),
    );
  }

  /** Takes a file or folder that was created, changed or deleted. An unrelated one costs nothing. */
  invalidate(path: string): void {
    if (this.invalidatePath(path)) this.onChange();
  }

  /** Forgets the settings and all that was read, apart from the scan of the workspace. */
  invalidateAll(): void {
    this.settings = undefined;
    this.drop(SYSTEMS, 'discovery');
    this.dropFileResults();
    this.memo.delete(PROJECT_NAME_CACHE);
  }

  /** Forgets the scan too. */
  clear(): void {
    this.settings = undefined;
    this.memo = new Map();
  }

  dispose(): void {
    this.watcher.dispose();
  }

  private invalidatePath(path: string): boolean {
    const context = this.getContext();
    const isAtOrBelow = (other: string): boolean => other === path || other.startsWith(path + sep);
    const isProjectFile = isProjectFilePath(path) || this.projectPaths.some(isAtOrBelow);
    const affected = SYSTEMS.filter(
      (system) =>
        system.invalidateScan?.(path, context) ??
        getKnownWatchedPaths(system, context).some((it) => isAtOrBelow(it) || it === dirname(path)),
    );
    const isChecked = this.checkedPaths.some(isAtOrBelow);
    if (affected.length === 0 && !isChecked && !isProjectFile) return false;
    if (isProjectFile) this.invalidateAll();
    this.drop(affected, 'discovery');
    // Hooks of several systems can run the same script.
    if (isChecked) this.drop(CONFIGURED_SYSTEMS, 'files');
    this.dropFileResults();
    return true;
  }

  private invalidateText(path: string): void {
    if (isProjectFilePath(path)) return this.invalidateAll();
    const context = this.getContext();
    for (const system of CONFIGURED_SYSTEMS) {
      const locations = getMemo<unknown>(context, SYSTEM_CACHES.discovery).get(system.id);
      const location = Array.isArray(locations)
        ? (locations as ConfigLocation[]).find((known) => known.path === path)
        : undefined;
      // Typing can't change whether a file in a standard location is discovered. Any other file is
      // discovered only if its text looks like hooks.
      if (location?.discovery === 'read') this.drop([system], 'files');
      else if (location || getKnownWatchedPaths(system, context).includes(path)) {
        this.drop([system], 'discovery');
      }
    }
    const scanning = SCANNING_SYSTEMS.filter(({ fileName }) => fileName.test(basename(path)));
    if (scanning.length > 0) this.drop(scanning, 'discovery');
  }

  /** The buffer was saved, reverted or closed, so the file on disk counts again. */
  private invalidateClosedBuffer(path: string): void {
    this.invalidatePath(path);
    this.dropFileResults();
  }

  /** The memo is replaced, not changed, so that a load in progress can't put stale results in it. */
  private drop(systems: readonly HookSystem[], stage: Stage): void {
    this.memo = new Map(this.memo);
    const all = [...Object.values(SYSTEM_CACHES), WATCHED_PATHS_CACHE];
    for (const name of stage === 'files' ? [SYSTEM_CACHES.files] : all) {
      const cache = new Map(this.memo.get(name));
      for (const { id } of systems) cache.delete(id);
      this.memo.set(name, cache);
    }
  }

  /** Drops the many small results that loaders and rules keep, such as whether a script exists. */
  private dropFileResults(): void {
    const scans = SCANNING_SYSTEMS.map(({ id }) => id);
    const kept = [
      ...Object.values(SYSTEM_CACHES),
      WATCHED_PATHS_CACHE,
      PROJECT_NAME_CACHE,
      ...scans,
    ];
    this.memo = new Map([...this.memo].filter(([name]) => kept.includes(name)));
  }

  private getPaths(file: HookFile, { context }: HookSet): string[] {
    const paths = this.scriptPaths.get(file) ?? [
      ...getHookAndScriptPaths({ context, files: [file] }),
      ...new Set(getHandlers([file]).flatMap((ref) => getOrigins(ref, context))),
    ];
    this.scriptPaths.set(file, paths);
    return paths;
  }
}

function getWatchedPaths(system: HookSystem, context: Context): string[] {
  return memoize(context, WATCHED_PATHS_CACHE, system.id, () => system.getWatchedPaths(context));
}

/** None for a system that hasn't been discovered yet, since nothing of it can be stale. */
function getKnownWatchedPaths(system: HookSystem, context: Context): string[] {
  const isDiscovered = getMemo(context, SYSTEM_CACHES.discovery).has(system.id);
  return isDiscovered ? getWatchedPaths(system, context) : [];
}
