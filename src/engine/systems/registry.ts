import type { HookSystem } from '../model/system';
import { InputError } from '../text/errors';
import { didYouMean, formatList, quote } from '../text/format';
import { getGlobalFolder } from './antigravity/facts/locations';
import { antigravity } from './antigravity/system';
import { goldengoose } from './goldengoose/system';
import { sdk } from './sdk/system';

export const SYSTEMS: readonly HookSystem[] = [antigravity, goldengoose, sdk];

/** The user's own hook tests, for every system, are stored beside Antigravity's global hooks. */
export const getUserTestsParent = getGlobalFolder;

export function getSystem(id: string): HookSystem {
  const system = SYSTEMS.find((known) => known.id === id);
  if (!system) throw new Error(`No hook system has the id ${id}`);
  return system;
}

/** As `getSystem`, for an id that the user typed: any letter case, and an InputError if unknown. */
export function findSystem(name: string): HookSystem {
  const system = SYSTEMS.find(({ id }) => id === name.toLowerCase());
  if (system) return system;
  const ids = SYSTEMS.map(({ id }) => id);
  const help = didYouMean(name, ids) || ` The systems are ${formatList(ids, 'and')}.`;
  throw new InputError(`There is no hook system ${quote(name)}.${help}`);
}
