import { basename } from 'node:path';
import type { Context } from '../model/context';
import {
  getHooks,
  type ConfigLocation,
  type Hook,
  type HookFile,
  type HookSet,
} from '../model/hook';
import type { HookSystem } from '../model/system';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { didYouMean, quote } from '../text/format';
import { formatPath } from '../text/paths';

/** Reads every hook file that applies to the workspace. It runs nothing. */
export async function loadHookSet(context: Context): Promise<HookSet> {
  const files = await Promise.all(
    SYSTEMS.map(async (system) => system.load(await system.discover(context), context)),
  );
  return { context, files: files.flat() };
}

export interface OpenedFile {
  file: HookFile;
  /** The file, and those of its system that apply beside it. */
  set: HookSet;
}

/** Whether a file is worth opening as this system's. It is cheap, and reads no other file. */
export function claimsFile(system: HookSystem, path: string, context: Context): boolean {
  return system.fileName.test(basename(path)) && (system.mayOwn?.(path, context) ?? true);
}

/** Loads one file in its setting. Null if it is no hook system's business. */
export async function openHookFile(path: string, context: Context): Promise<OpenedFile | null> {
  for (const system of SYSTEMS.filter((known) => claimsFile(known, path, context))) {
    const opened = await openInSystem(system, path, context);
    if (opened) return opened;
  }
  return null;
}

/** As `openHookFile`, but a file outside the known places is judged by its content alone. */
export async function openNamedFile(path: string, context: Context): Promise<OpenedFile> {
  const known = await openHookFile(path, context);
  if (known && known.file.discovery !== 'misplaced') return known;
  const system =
    SYSTEMS.find(({ fileName }) => fileName.test(basename(path))) ??
    SYSTEMS.find(({ acceptsAnyFileName }) => acceptsAnyFileName);
  if (!system) throw new InputError(`${formatPath(path, context)} is not a hook file.`);
  const place: ConfigLocation = {
    system: system.id,
    path,
    scope: 'workspace',
    discovery: 'loose',
    root: null,
    workingDirectory: null,
    plugin: null,
  };
  return loadAmong(system, [place], path, context);
}

async function openInSystem(
  system: HookSystem,
  path: string,
  context: Context,
): Promise<OpenedFile | null> {
  const places = await system.discover(context);
  if (places.some((place) => place.path === path)) return loadAmong(system, places, path, context);
  const place = system.recognize(path, context);
  return place && loadAmong(system, [place], path, context);
}

async function loadAmong(
  system: HookSystem,
  places: readonly ConfigLocation[],
  path: string,
  context: Context,
): Promise<OpenedFile> {
  const files = await system.load(places, context);
  const file = files.find((loaded) => loaded.path === path);
  if (!file) throw new Error(`${system.title} did not load ${path}`);
  return { file, set: { context, files } };
}

/** Files and folders, existing or not, a change to which may change the hook set. */
export function getWatchedPaths(context: Context): string[] {
  return [...new Set(SYSTEMS.flatMap((system) => system.getWatchedPaths(context)))];
}

/** Refuses when there are hook files, yet not one of them could be read. */
export function requireReadable(files: readonly HookFile[], context: Context): void {
  const [first] = files;
  if (!first?.failure || files.some(({ loads }) => loads !== null)) return;
  throw new InputError(`${formatPath(first.path, context)}: ${first.failure.message}`);
}

/** The definition of that name that wins, or else the strongest one. */
export function findHook({ files, context }: HookSet, name: string): Hook {
  const hooks = getHooks(files);
  const named = hooks.filter((hook) => hook.name === name);
  const isInOffPlugin = (hook: Hook): boolean =>
    files.some(({ path, plugin }) => path === hook.file && plugin?.enabled === false);
  const inForce = named.filter(({ state }) => state === 'active' || state === 'disabled');
  const found = inForce.find((hook) => !isInOffPlugin(hook)) ?? inForce[0] ?? named[0];
  if (found) return found;
  const names = hooks.map((hook) => hook.name);
  const broken = files.find((file) => file.failure && file.hooks.length === 0);
  const doubt = broken
    ? ` None could be read from ${formatPath(broken.path, context)}: ${broken.failure?.message}`
    : '';
  throw new InputError(`No hook is named ${quote(name)}.${didYouMean(name, names) || doubt}`);
}
