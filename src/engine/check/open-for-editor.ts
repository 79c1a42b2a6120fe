import { extname } from 'node:path';
import { getMemo, type Context } from '../model/context';
import type { ConfigLocation, HookSet } from '../model/hook';
import { getSystem, SYSTEMS } from '../systems/registry';
import { claimsFile, openHookFile, type OpenedFile } from './hook-set';

/** As `openHookFile`, but also a file with other business, such as settings, that hooks strayed into. */
export async function openForEditor(path: string, context: Context): Promise<OpenedFile | null> {
  const neighbourhoods = getMemo<readonly ConfigLocation[]>(context, 'places beside');
  const known = neighbourhoods.get(path);
  if (known) return openAmong(known, path, context);
  const opened = (await openHookFile(path, context)) ?? (await openStray(path, context));
  // Typing can't change which configuration files a host reads. Other files count by their content.
  if (opened?.file.discovery === 'read' && getSystem(opened.file.system).getKeySchema) {
    neighbourhoods.set(path, opened.set.files.map(placeOf));
  }
  return opened;
}

async function openStray(path: string, context: Context): Promise<OpenedFile | null> {
  if (extname(path) !== '.json') return null;
  for (const system of SYSTEMS.filter(({ getKeySchema: keySchema }) => keySchema)) {
    const opened = await openAmong(await system.discover(context), path, context);
    if (opened) return opened;
  }
  return null;
}

async function openAmong(
  places: readonly ConfigLocation[],
  path: string,
  context: Context,
): Promise<OpenedFile | null> {
  const place = places.find((found) => found.path === path);
  const files = place ? await getSystem(place.system).load(places, context) : [];
  const file = files.find((loaded) => loaded.path === path);
  return file ? { file, set: { context, files } } : null;
}

function placeOf({
  system,
  path,
  scope,
  discovery: standing,
  root,
  workingDirectory,
  plugin,
}: ConfigLocation): ConfigLocation {
  return { system, path, scope, discovery: standing, root, workingDirectory, plugin };
}

/** Whether the language server has anything to say about a file. `set` is the workspace's. */
export async function needsLanguageServer(path: string, set: HookSet): Promise<boolean> {
  if (set.files.some((file) => file.path === path)) return true;
  const system = SYSTEMS.find((known) => claimsFile(known, path, set.context));
  // Source code counts only where hooks were found. A configuration file may be another project's.
  if (system && !system.getKeySchema) return false;
  return (await openForEditor(path, set.context)) !== null;
}
