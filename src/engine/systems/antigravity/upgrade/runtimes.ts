// Upgrades the guard's runtime and the bridge.
import { dirname } from 'node:path';
import { readBytes } from '../../../edit/file-update';
import { overwrite } from '../../../manage/install-guard';
import { getHandlers, type HookSet } from '../../../model/hook';
import { readRuntimeText, RUNTIMES, type InstalledRuntime } from '../../../model/installed-runtime';
import type { FileOperation } from '../../../model/workspace-edit';
import { findObsoleteFiles } from '../bridges/installed-bridge';
import { findInstalledRuntime } from '../installed-runtimes';
import type { UpgradeItem } from './model';

export function findRuntimeUpgrades({ files, context }: HookSet): UpgradeItem[] {
  const items = new Map<string, UpgradeItem>();
  for (const ref of getHandlers(files)) {
    const runtime = findInstalledRuntime(ref, context);
    // A command with a wrong path has a finding, and must not make a runtime appear there.
    if (!runtime || items.has(runtime.path)) continue;
    if (runtime.state === 'missing' && dirname(runtime.path) !== runtime.usualFolder) continue;
    const isGlobal = ref.file.root === null;
    items.set(runtime.path, { kind: runtime.name, path: runtime.path, isGlobal, ...plan(runtime) });
  }
  return [...items.values()];
}

function plan({
  name,
  path,
  version,
  state,
}: InstalledRuntime): Pick<UpgradeItem, 'status' | 'detail' | 'operations'> {
  const ours = RUNTIMES[name].version;
  if (state === 'current')
    return { status: 'current', detail: `is up to date, at version ${ours}.`, operations: [] };
  if (state === 'newer' || state === 'changed') {
    const detail =
      state === 'newer'
        ? `is kept: it is version ${version}, and this Hookbench has version ${ours}. Update Hookbench.`
        : 'is kept: it has been changed. To replace it, delete it and upgrade again.';
    return { status: 'kept', detail, operations: [] };
  }
  // Without the first bridge's run.mjs, nothing shows that its other files are unchanged.
  const obsolete = name === 'bridge' && state === 'older' ? findObsoleteFiles(dirname(path)) : [];
  const operations = [
    overwrite(path, readRuntimeText(name)),
    ...obsolete.map((it): FileOperation => ({ kind: 'delete', path: it, expected: readBytes(it) })),
  ];
  const from = version === ours ? 'another build' : `version ${version}`;
  const detail =
    state === 'missing'
      ? `was missing, and is restored at version ${ours}.`
      : `is upgraded from ${from} to version ${ours}.`;
  return { status: 'upgraded', detail, operations };
}
