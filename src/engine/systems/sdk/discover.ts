import { setImmediate } from 'node:timers/promises';
import type { Context } from '../../model/context';
import type { ConfigLocation } from '../../model/hook';
import type { Unchecked } from '../../model/unchecked';
import { InputError } from '../../text/errors';
import { isInside } from '../../text/paths';
import type { Analysis } from './loading/analysis';
import { SYSTEM_ID, type SdkLocation } from './model';
import { prefilterFile } from './prefilter';
import { getScan, SCAN_LIMITS } from './scan';

/** How many files to search before yielding, so that the editor stays responsive. */
const FILES_PER_TURN = 100;

export async function discover(context: Context): Promise<SdkLocation[]> {
  const scan = getScan(context);
  const results = await Promise.all(context.workspaces.map((root) => scan.findPythonFiles(root)));
  const candidates = new Set<string>();
  let isMentioned = false;
  for (const [index, path] of results.flatMap(({ paths }) => paths).entries()) {
    if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await setImmediate();
    const match = prefilterFile(path, context, scan.prefilterSavedFile);
    if (match !== null) candidates.add(path);
    isMentioned ||= match === 'mention';
  }
  const [first, ...rest] = isMentioned ? await findHookFiles(candidates, context) : [];
  return first
    ? [
        { ...first, reportsIncompleteScan: results.some(({ isIncomplete }) => isIncomplete) },
        ...rest,
      ]
    : [];
}

/** The workspace roots that were too large to search to the end. */
export async function findCutScans(context: Context): Promise<Unchecked[]> {
  const { folders, files } = SCAN_LIMITS;
  const reason = `The search for SDK hooks stopped at Hookbench's own limit of ${folders} folders or ${files} Python files. Add large folders that have no hooks to .gitignore or .ignore.`;
  const cut: Unchecked[] = [];
  for (const path of context.workspaces) {
    const { isIncomplete } = await getScan(context).findPythonFiles(path);
    if (isIncomplete)
      cut.push({ path, system: SYSTEM_ID, level: 'warning', rule: 'sdk-scan-ended', reason });
  }
  return cut;
}

async function findHookFiles(candidates: Set<string>, context: Context): Promise<ConfigLocation[]> {
  const { createAnalyzer } = await import('./loading/analysis');
  const analyze = await createAnalyzer(context);
  const locations: ConfigLocation[] = [];
  for (const path of candidates) {
    const {
      definitions = [],
      lists = [],
      unknownNames = [],
    } = tryAnalyze(() => analyze(path)) ?? {};
    const sources = lists.flatMap(({ values }) => values.filter((value) => 'module' in value));
    // A listed hook may import the package's names through another of the project's files.
    for (const { module } of sources) candidates.add(module.path);
    const passesHooks = sources.length > 0 || lists.some(({ sdkClass }) => sdkClass !== null);
    if (definitions.length > 0 || unknownNames.length > 0 || passesHooks)
      locations.push(createLocation(path, context));
    await setImmediate();
  }
  return locations;
}

/** A file that the scan skips, or that lies outside the workspace. */
export function recognize(path: string, context: Context): ConfigLocation | null {
  return prefilterFile(path, context) === 'mention'
    ? { ...createLocation(path, context), discovery: 'standalone' }
    : null;
}

function tryAnalyze(analyze: () => Analysis): Analysis | null {
  try {
    return analyze();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function createLocation(path: string, { workspaces }: Context): ConfigLocation {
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
