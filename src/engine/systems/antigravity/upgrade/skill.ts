import { join } from 'node:path';
import type { HookSet } from '../../../model/hook';
import { resolveRealPath } from '../../../text/paths';
import { getGlobalFolder, WORKSPACE_FOLDERS } from '../facts/locations';
import { getSkillPath, planSkill, SKILL_DETAILS } from '../recipes/skill';
import type { UpgradeItem } from './model';

export function findSkillUpgrades({ files, context }: HookSet): UpgradeItem[] {
  const roots = [...context.workspaces, ...files.flatMap(({ root }) => root ?? [])];
  const folders = roots.flatMap((root) => WORKSPACE_FOLDERS.map((name) => join(root, name)));
  const global = getGlobalFolder(context.home);
  // One folder is often a link to another.
  const items = new Map<string, UpgradeItem>();
  for (const folder of [...folders, global]) {
    const { path, state, operations } = planSkill(getSkillPath(folder));
    if (state === 'missing' || state === 'foreign' || items.has(resolveRealPath(path))) continue;
    items.set(resolveRealPath(path), {
      kind: 'skill',
      path,
      status: state === 'older' ? 'upgraded' : state === 'current' ? 'current' : 'kept',
      detail: SKILL_DETAILS[state],
      isGlobal: folder === global,
      operations: [...operations],
    });
  }
  return [...items.values()];
}
