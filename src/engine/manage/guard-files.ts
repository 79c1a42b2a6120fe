// Finds what belongs to a hook that runs the guard: its policy, the runtime, and its entries in
// other agents' settings.
import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GUARD_FILE } from '../../runtime/guard/formats';
import type { Context } from '../model/context';
import type { GuardHandler } from '../model/guard';
import { getHandlers, type HandlerRef, type HookSet } from '../model/hook';
import { getSystem } from '../systems/registry';
import { quote } from '../text/format';
import { formatPath, getAssetPath, isFile, listFolder, resolveRealPath } from '../text/paths';
import { readTextOrEmpty } from '../text/source-file';
import type { HookInFile } from './locate';

/** What one of the recipes that run the guard writes. */
export interface ShippedGuard {
  name: string;
  policy: string;
  tests: string;
}

export function getGuard(ref: HandlerRef, context: Context): GuardHandler | null {
  return getSystem(ref.file.system).findGuard?.(ref, context) ?? null;
}

export function listShippedGuards(): ShippedGuard[] {
  return listFolder(getAssetPath('recipes'))
    .filter((name) => isFile(getAssetPath('recipes', name, 'policy.json')))
    .map((name) => {
      const read = (file: string): string =>
        readFileSync(getAssetPath('recipes', name, file), 'utf8');
      return { name, policy: read('policy.json'), tests: read('tests.json') };
    });
}

/** The recipe that writes this policy, in any layout. Undefined once the user has changed it. */
export function findShippedGuard(policy: string): ShippedGuard | undefined {
  try {
    const value: unknown = JSON.parse(policy);
    return listShippedGuards().find((it) => isDeepStrictEqual(JSON.parse(it.policy), value));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Another hook, or a script beside it, that needs a guard's runtime or policy. */
export function findOtherGuardUser(
  path: string,
  { hook }: HookInFile,
  { files, context }: HookSet,
): string | null {
  const realPath = resolveRealPath(path);
  const other = getHandlers(files).find((ref) => {
    const guard = ref.hook === hook ? null : getGuard(ref, context);
    return guard && [guard.runtime, guard.policy].map(resolveRealPath).includes(realPath);
  });
  if (other) return quote(other.hook.name);
  // The runtime and policies name files only to protect them.
  const script = listFolder(dirname(path))
    .filter((name) => name !== GUARD_FILE && extname(name) !== '.json')
    .map((name) => join(dirname(path), name))
    .find((it) => [GUARD_FILE, basename(path)].every((name) => readTextOrEmpty(it).includes(name)));
  return script === undefined ? null : formatPath(script, context);
}
