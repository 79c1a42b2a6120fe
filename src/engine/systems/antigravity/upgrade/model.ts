import type { HookSet } from '../../../model/hook';
import type { FileOperation } from '../../../model/workspace-edit';

/** One thing that Hookbench installed, and what upgrading does to it. */
export interface UpgradeItem {
  /** What it is, such as "guard" or "bridge". */
  kind: string;
  path: string;
  /** `kept`: it may be out of date, but is not Hookbench's to replace. */
  status: 'upgraded' | 'current' | 'kept';
  /** Completes a sentence that starts with its path. */
  detail: string;
  /** Whether it is in the home folder, rather than in a project. */
  isGlobal: boolean;
  /** Empty unless it is upgraded. */
  operations: FileOperation[];
}

/** Finds every installed thing of one kind. It writes nothing. */
export type UpgradeFinder = (set: HookSet) => UpgradeItem[];
