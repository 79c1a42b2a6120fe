import { setImmediate } from 'node:timers/promises';
import type { Context } from '../../model/context';
import type { ConfigLocation } from '../../model/hook';
import { InputError } from '../../text/errors';
import { isInside } from '../../text/paths';
import { clueIn } from './clues';
import type { Analysis } from './loading/analysis';
import { SYSTEM_ID, type SdkPlace } from './model';
import { pythonFilesIn } from './scan';

const FILES_PER_TURN = 100;

export async function discover(context: Context): Promise<SdkPlace[]> {
  const scans = await Promise.all(context.workspaces.map(pythonFilesIn));
  const candidates = new Set<string>();
  let isMentioned = false;
  for (const [index, path] of scans.flatMap(({ paths }) => paths).entries()) {
    if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await setImmediate();
    const clue = clueIn(path, context);
    if (clue !== null) candidates.add(path);
    isMentioned ||= clue === 'mention';
  }
  const [first, ...rest] = isMentioned ? await placesAmong(candidates, context) : [];
  return first ? [{ ...first, reportsCutScan: scans.some(({ isCut }) => isCut) }, ...rest] : [];
}

async function placesAmong(candidates: Set<string>, context: Context): Promise<ConfigLocation[]> {
  const { createAnalyser } = await import('./loading/analysis');
  const analyse = await createAnalyser(context);
  const places: ConfigLocation[] = [];
  for (const path of candidates) {
    const { definitions = [], lists = [] } = unlessUnreadable(() => analyse(path)) ?? {};
    const sources = lists.flatMap(({ values }) => values.filter((value) => 'module' in value));
    // A listed hook may get the package's names by way of another of the project's files.
    for (const { module } of sources) candidates.add(module.path);
    const passesHooks = sources.length > 0 || lists.some(({ sdkClass }) => sdkClass !== null);
    if (definitions.length > 0 || passesHooks) places.push(placeOf(path, context));
    await setImmediate();
  }
  return places;
}

/** A file that the scan skips, or that lies outside the workspace. */
export function recognize(path: string, context: Context): ConfigLocation | null {
  return clueIn(path, context) === 'mention'
    ? { ...placeOf(path, context), discovery: 'loose' }
    : null;
}

function unlessUnreadable(analyse: () => Analysis): Analysis | null {
  try {
    return analyse();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function placeOf(path: string, { workspaces }: Context): ConfigLocation {
  const root = workspaces.find((folder) => isInside(path, folder)) ?? null;
  return {
    system: SYSTEM_ID,
    path,
    scope: 'workspace',
    discovery: 'read',
    root,
    workingDirectory: root,
    plugin: null,
  };
}
