import type { HookSystem } from '../model/system';
import { antigravity } from './antigravity/system';
import { goldengoose } from './goldengoose/system';
import { sdk } from './sdk/system';

/** The one that a file or payload belongs to when nothing says otherwise. */
export const DEFAULT_SYSTEM: HookSystem = antigravity;

export const SYSTEMS: readonly HookSystem[] = [antigravity, goldengoose, sdk];

export function getSystem(id: string): HookSystem {
  const system = SYSTEMS.find((known) => known.id === id);
  if (!system) throw new Error(`No hook system has the id ${id}`);
  return system;
}
