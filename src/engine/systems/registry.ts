import type { HookSystem } from '../core/system';
import { antigravity } from './antigravity';
import { goldengoose } from './goldengoose';
import { sdk } from './sdk';

export {
  isVersion as isAgyVersion,
  NEWEST_VERSION as NEWEST_AGY_VERSION,
} from './antigravity/facts/fact';

/** The one that a file or payload belongs to when nothing says otherwise. */
export const DEFAULT_SYSTEM: HookSystem = antigravity;

export const SYSTEMS: readonly HookSystem[] = [antigravity, goldengoose, sdk];

export function getSystem(id: string): HookSystem {
  const system = SYSTEMS.find((known) => known.id === id);
  if (!system) throw new Error(`No hook system has the id ${id}`);
  return system;
}
