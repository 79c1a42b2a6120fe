import type { HookSystem } from '../model/system';
import { antigravity } from './antigravity/system';
import { goldengoose } from './goldengoose/system';
import { sdk } from './sdk/system';

export const SYSTEMS: readonly HookSystem[] = [antigravity, goldengoose, sdk];

export function getSystem(id: string): HookSystem {
  const system = SYSTEMS.find((known) => known.id === id);
  if (!system) throw new Error(`No hook system has the id ${id}`);
  return system;
}
