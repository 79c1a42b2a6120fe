import type { HookSystem } from '../model/system';
import { getGlobalFolder } from './antigravity/facts/places';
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
