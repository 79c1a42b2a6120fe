// `check --fix`: applies the safe fixes to files on disk.
import type { Context } from '../model/context';
import type { HookFile } from '../model/hook';
import type { FileAction, FileContent, FileOperation } from '../model/workspace-edit';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { fixAll, hasSafeFix, isEncodingChange, type AppliedFix, type FixedText } from './fix-all';
import type { OpenedFile } from './hook-set';
import { getRelatedFiles } from './related-files';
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
  onError: (error: InputError) => void = rethrow,
  onFixed?: (file: FixedFile) => void,
): Promise<FixedFile[]> {
  // A check without --fix starts sooner for not loading this.
  const { applyEdit } = await import('../edit/apply-edit');
  const attempt = (operation: FileOperation): Promise<boolean> =>
    applyEdit({ operations: [operation] }).then(
      () => true,
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        onError(error);
        return false;
      },
    );
  const fixed: FixedFile[] = [];
  // With a memo, files that apply together are loaded once. `fixAll` reads what it needs again.
  for (const opened of await openTargets(paths, { ...context, memo: new Map() })) {
    const { file, set } = opened;
    if (paths.length === 0 && !belongsToWorkspace(file, context)) continue;
    if (!checkFile(file, set).findings.some(hasSafeFix)) continue;
    const result = await fixOnDisk(opened, attempt);
    if (result.changes.length === 0) continue;
    fixed.push(result);
    onFixed?.(result);
  }
  return fixed;
}

function rethrow(error: Error): never {
  throw error;
}

/**
 * Scripts are changed first, each on its own, so that one that can't be changed holds back only
 * the fixes that would do harm without it. A file with no fix is not even locked.
 */
async function fixOnDisk(
  opened: OpenedFile,
  attempt: (operation: FileOperation) => Promise<boolean>,
): Promise<FixedFile> {
  const { file, set } = opened;
  const { path } = file;
  const planned = await fixAll(opened);
  const [done, impossible]: [FileAction[], FileAction[]] = [[], []];
  for (const action of planned.actions.filter((it) => !isEncodingChange(it, file)))
    ((await attempt(action)) ? done : impossible).push(action);
  const ofScripts = done.flatMap((action) => planned.appliedByAction.get(action) ?? []);

  const isPlanCurrent = done.length + impossible.length === 0;
  let fixed: FixedText = isPlanCurrent ? planned : await fixAll(opened, impossible);
  const update = async (current: FileContent): Promise<FileContent> => {
    if (!current) return null;
    if (current.text !== file.text)
      fixed = await fixAll({ file: { ...file, text: current.text }, set }, impossible);
    const removesBom = fixed.actions.some((action) => isEncodingChange(action, file));
    return { text: fixed.text, hasBom: current.hasBom && !removesBom };
  };
  const isWritten =
    fixed.applied.length === 0 ||
    (await attempt({ kind: 'update', path, update, isHookFile: true }));
  if (!isWritten) return { path, changes: ofScripts, nowRunning: [] };
  getRelatedFiles(set.files).add(fixed.after.file);
  const changes = [...fixed.applied, ...ofScripts];
  return { path, changes, nowRunning: findNewlyRunningHooks(file, fixed.after, changes) };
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
