import { basename, extname } from 'node:path';
import { memoize, type Context } from '../model/context';
import {
  getHooks,
  type ConfigLocation,
  type Hook,
  type HookFile,
  type HookSet,
} from '../model/hook';
import type { HookSystem } from '../model/system';
import type { Unchecked } from '../model/unchecked';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { didYouMean, quote } from '../text/format';
import { formatPath } from '../text/paths';

/** The names of the memo's caches that hold one result for each system, under the system's id. */
export const SYSTEM_CACHES = {
  discovery: 'discovery',
  files: 'loaded files',
  skipped: 'skipped files',
} as const;

/** The systems whose files are in known places, and need no scan of the workspace. */
export const CONFIGURED_SYSTEMS = SYSTEMS.filter((system) => !system.invalidateScan);

/** Reads every hook file that applies to the workspace. It runs nothing. */
export async function loadHookSet(context: Context, systems = SYSTEMS): Promise<HookSet> {
  const loaded = await Promise.all(systems.map((system) => loadWithSkipped(system, context)));
  return {
    context,
    files: loaded.flatMap(({ files }) => files),
    skipped: loaded.flatMap(({ skipped }) => skipped),
  };
}

async function loadWithSkipped(
  system: HookSystem,
  given: Context,
): Promise<{ files: HookFile[]; skipped: Unchecked[] }> {
  // Both steps need the scan of the workspace, which a memo keeps from running twice.
  const context = system.invalidateScan ? { ...given, memo: given.memo ?? new Map() } : given;
  const files = await loadSystem(system, context);
  const skipped = await memoize(context, SYSTEM_CACHES.skipped, system.id, () =>
    system.findSkipped?.(files, context),
  );
  return { files, skipped: skipped ?? [] };
}

function loadSystem(system: HookSystem, context: Context): Promise<HookFile[]> {
  return memoize(context, SYSTEM_CACHES.files, system.id, async () => {
    const locations = memoize(context, SYSTEM_CACHES.discovery, system.id, () =>
      system.discover(context),
    );
    return system.load(await locations, context);
  });
}

export interface OpenedFile {
  file: HookFile;
  /** The file, and those of its system that apply beside it. */
  set: HookSet;
}

/** Whether a file is worth opening as this system's. It is cheap, and reads no other file. */
export function mayBeHookFile(system: HookSystem, path: string, context: Context): boolean {
  if (system.mayOwnPath?.(path)) return true;
  return system.fileName.test(basename(path)) && (system.mayHaveHooks?.(path, context) ?? true);
}

/** Loads one file along with the files that apply beside it. Null if no system owns it. */
export async function openHookFile(path: string, context: Context): Promise<OpenedFile | null> {
  for (const system of SYSTEMS.filter((known) => mayBeHookFile(known, path, context))) {
    const discovered = await openDiscoveredFile(system, path, context);
    if (discovered) return discovered;
    const location = system.recognize(path, context);
    if (location) return openAlone(system, location, context);
  }
  return null;
}

/** As `openHookFile`, but also a file of another kind, such as settings, that has hooks by mistake. */
export async function openForEditor(path: string, context: Context): Promise<OpenedFile | null> {
  let opened = await openHookFile(path, context);
  if (extname(path) !== '.json') return opened;
  for (const system of SYSTEMS.filter(({ getKeySchema }) => getKeySchema)) {
    opened ??= await openDiscoveredFile(system, path, context);
  }
  return opened;
}

/** Whether the language server has anything to say about a file. `set` is the workspace's. */
export async function needsLanguageServer(path: string, set: HookSet): Promise<boolean> {
  if (set.files.some((file) => file.path === path)) return true;
  // Source code counts only where hooks were found. A configuration file may be another project's.
  const isConfig = SYSTEMS.some(
    (system) => system.getKeySchema && mayBeHookFile(system, path, set.context),
  );
  return isConfig && (await openHookFile(path, set.context)) !== null;
}

/** Whether a file may have hooks that only a scan of the workspace would find. */
export function needsScan(path: string, context: Context): boolean {
  return SYSTEMS.some((system) => system.invalidateScan && mayBeHookFile(system, path, context));
}

/** As `openHookFile`, but a file outside the known locations is checked on its own. */
export async function openNamedFile(path: string, context: Context): Promise<OpenedFile> {
  const known = await openForEditor(path, context);
  if (known && known.file.discovery !== 'misplaced') return known;
  const system =
    SYSTEMS.find(({ fileName }) => fileName.test(basename(path))) ??
    SYSTEMS.find(({ acceptsAnyFileName }) => acceptsAnyFileName);
  if (!system) throw new InputError(`${formatPath(path, context)} is not a hook file.`);
  const location: ConfigLocation = {
    system: system.id,
    path,
    scope: 'workspace',
    discovery: 'standalone',
    root: null,
    workingDirectory: null,
    plugin: null,
  };
  return openAlone(system, location, context);
}

async function openDiscoveredFile(
  system: HookSystem,
  path: string,
  context: Context,
): Promise<OpenedFile | null> {
  const files = await loadSystem(system, context);
  const file = files.find((loaded) => loaded.path === path);
  return file ? { file, set: { context, files } } : null;
}

async function openAlone(
  system: HookSystem,
  location: ConfigLocation,
  context: Context,
): Promise<OpenedFile> {
  const files = await system.load([location], context);
  const file = files.find(({ path }) => path === location.path);
  if (!file) throw new Error(`${system.title} did not load ${location.path}`);
  return { file, set: { context, files } };
}

/** Throws if there are hook files, but none of them could be read. */
export function requireReadable(files: readonly HookFile[], context: Context): void {
  const [first] = files;
  if (!first?.failure || files.some(({ loads }) => loads !== null)) return;
  throw new InputError(`${formatPath(first.path, context)}: ${first.failure.message}`);
}

/** The hook of that name that is in effect, or else the one with the highest precedence. */
export function findHook({ files, context }: HookSet, name: string): Hook {
  const hooks = getHooks(files);
  const named = hooks.filter((hook) => hook.name === name);
  const isInDisabledPlugin = (hook: Hook): boolean =>
    files.some(({ path, plugin }) => path === hook.file && plugin?.enabled === false);
  const effective = named.filter(({ state }) => state === 'active' || state === 'disabled');
  const found = effective.find((hook) => !isInDisabledPlugin(hook)) ?? effective[0] ?? named[0];
  if (found) return found;
  const names = hooks.map((hook) => hook.name);
  const broken = files.find((file) => file.failure && file.hooks.length === 0);
  const hint = broken
    ? ` None could be read from ${formatPath(broken.path, context)}: ${broken.failure?.message}`
    : '';
  throw new InputError(`No hook is named ${quote(name)}.${didYouMean(name, names) || hint}`);
}
