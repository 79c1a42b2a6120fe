import type { HookSet } from '../../../model/hook';
import type { WorkspaceEdit } from '../../../model/workspace-edit';
import { formatPath } from '../../../text/paths';
import { findScriptUpgrades } from './first-scripts';
import type { UpgradeFinder, UpgradeItem } from './model';
import { findRuntimeUpgrades } from './runtimes';
import { findSkillUpgrades } from './skill';

/** Everything that Hookbench installs and later renews. A new kind is added here. */
const FINDERS: readonly UpgradeFinder[] = [
  findRuntimeUpgrades,
  findScriptUpgrades,
  findSkillUpgrades,
];

export interface UpgradePlan extends WorkspaceEdit {
  items: UpgradeItem[];
}

/** Covers the projects' files, the home folder's, or both. It writes nothing. */
export function planUpgrade(set: HookSet, scope: 'workspace' | 'global' | 'all'): UpgradePlan {
  const items = FINDERS.flatMap((find) => find(set)).filter(
    ({ isGlobal }) => scope === 'all' || isGlobal === (scope === 'global'),
  );
  return { items, operations: items.flatMap(({ operations }) => operations) };
}

export function describeUpgrade({ path, detail }: UpgradeItem, { context }: HookSet): string {
  return `${formatPath(path, context)} ${detail}`;
}
