// `check --fix`: applies the safe fixes to files on disk.
import { applyEdit } from '../edit/apply-edit';
import type { Context } from '../model/context';
import type { HookFile } from '../model/hook';
import type { FileAction, FileContent, FileOperation } from '../model/workspace-edit';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { fixAll, reloadWithText, type AppliedFix } from './fix-all';
import { openNamedFile, type OpenedFile } from './hook-set';
import { checkFile } from './report';
import { openTargets } from './targets';

export interface FixedFile {
  path: string;
  changes: AppliedFix[];
  /** The names of the hooks that run as a result of the fixes. */
  nowRunning: string[];
}

/**
 * Whether `--fix` may change a file that wasn't named. Parent, installed plugin and global files
 * are excluded.
 */
export function belongsToWorkspace(file: HookFile, { workspaces }: Context): boolean {
  const isOwnPlugin = file.discovery === 'uninstalled';
  const isRead = file.discovery === 'read' && file.scope === 'workspace';
  const isHere = workspaces.some((root) => root === file.root);
  return !!getSystem(file.system).isFixedByDefault && isHere && (isRead || isOwnPlugin);
}

/**
 * Fixes the named files and folders, or else the workspace's own file, and returns those that
 * changed. With `onError`, a file that can't be written doesn't keep the others from being fixed.
 */
export async function fixTargets(
  paths: readonly string[],
  context: Context,
  onError?: (error: InputError) => void,
): Promise<FixedFile[]> {
  const fixed: FixedFile[] = [];
  for (const { file, set } of await openTargets(paths, context)) {
    if (paths.length === 0 && !belongsToWorkspace(file, context)) continue;
    const fixes = checkFile(file, set).findings.flatMap((finding) => finding.fixes);
    if (!fixes.some(({ isSafe }) => isSafe)) continue;
    try {
      // Reopened, since fixing one file can change which names are taken and which hooks are
      // shadowed.
      const changes = await fixOnDisk(await openNamedFile(file.path, context));
      if (changes.length === 0) continue;
      const nowRunning = findNewlyRunningHooks(
        file,
        await openNamedFile(file.path, context),
        changes,
      );
      fixed.push({ path: file.path, changes, nowRunning });
    } catch (error) {
      if (!onError || !(error instanceof InputError)) throw error;
      onError(error);
    }
  }
  return fixed;
}

/** Applies the safe fixes on disk. A file with none is not even locked. */
async function fixOnDisk(opened: OpenedFile): Promise<AppliedFix[]> {
  const { path } = opened.file;
  const removesBom = (action: FileAction): boolean =>
    action.kind === 'save-as-utf8' && action.path === path;
  let fixed = await fixAll(opened);
  const operations: FileOperation[] = fixed.actions.filter((action) => !removesBom(action));
  if (fixed.edits.length > 0 || fixed.actions.some(removesBom)) {
    const update = async (current: FileContent): Promise<FileContent> => {
      if (!current) return null;
      if (current.text !== opened.file.text) {
        fixed = await fixAll(await reloadWithText(opened, current.text));
      }
      return { text: fixed.text, hasBom: current.hasBom && !fixed.actions.some(removesBom) };
    };
    operations.push({ kind: 'update', path, update, isHookFile: true });
  }
  await applyEdit({ operations });
  return fixed.applied;
}

/** The hooks that run now, and that either didn't run before or were fixed. */
function findNewlyRunningHooks(
  before: HookFile,
  after: OpenedFile,
  changes: readonly AppliedFix[],
): string[] {
  const getRunning = ({ hooks }: HookFile): string[] =>
    hooks
      .filter(({ state, handlers }) => state === 'active' && handlers.length > 0)
      .map(({ name }) => name);
  const ranBefore = new Set(getRunning(before));
  const fixedHooks = new Set(changes.map(({ hook }) => hook));
  const { findings } = checkFile(after.file, after.set);
  const neverRun = new Set(
    findings
      .filter(({ severity, effect }) => severity === 'error' && effect === 'never-runs')
      .map(({ hook }) => hook),
  );
  return getRunning(after.file).filter(
    (name) => (!ranBefore.has(name) || fixedHooks.has(name)) && !neverRun.has(name),
  );
}
