// Rules about deleting files, and about their permissions.
import { tryStat } from '../../../engine/text/paths';
import { followLinks } from '../file-targets';
import type { GuardContext } from '../model';
import {
  getPathBelow,
  isInWorkspace,
  isTemporary,
  isWithin,
  resolvePath,
  toNativePath,
  UNKNOWN,
} from '../paths';
import { findWorktrees } from '../repository';
import type { RuleId } from '../rules';
import type { FileUse } from '../shell/file-uses';
import { isOneOf } from '../words';

const TOP_FOLDER = /^(\/[A-Z]:)?(\/[^/]*|\/(home|Users)\/[^/]+)?$/;
const SYSTEM_FOLDER =
  /^\/((private\/)?etc|usr(?!\/(local|src)\/.)|s?bin|lib(32|64)?|boot|sys|System|Library|[A-Z]:\/(Windows|Program Files[^/]*))(\/|$)/i;
const SOURCE_FOLDER = /^(([^/]+\/[^/]+\/)?src|source|app|apps|packages|tests?)$/;
const SOURCE_FILES = /\/\*\*\/\*\.(py|[jt]sx?|go|rs|java|kt|rb|php|cs|swift|cpp|c)$/;

export function isSystemPath(path: string, context: GuardContext): boolean {
  return (
    SYSTEM_FOLDER.test(path) &&
    !isInWorkspace(path, context) &&
    !isWithin(path, context.home, context)
  );
}

/** Emptying a folder with `*` is as good as deleting it. */
export function stripWildcards(path: string): string {
  return path.replace(/(\/(\.|\.\[[!^]\.\]|\.\?\?)?\*+(\.\*)?)+$/, '') || '/';
}

/** The project is also in its other worktrees, and at the end of any link to it. */
function findProject(use: FileUse, context: GuardContext): [FileUse, GuardContext] {
  if (use.isRemote || isInWorkspace(use.path, context) || isTemporary(use.path, context))
    return [use, context];
  const path = resolvePath(followLinks(toNativePath(use.path), false), '/', context);
  const worktrees = findWorktrees(context).filter((it) => getPathBelow(path, it, context));
  const wider = { ...context, workspaces: [...context.workspaces, ...worktrees] };
  return isInWorkspace(path, wider) ? [{ ...use, path }, wider] : [use, context];
}

export function checkDeletion(use: FileUse, context: GuardContext): Iterable<RuleId> {
  if (!isOneOf(use.effect, 'mode replace move delete')) return [];
  return findHarms(...findProject(use, context));
}

function* findHarms(use: FileUse, context: GuardContext): Iterable<RuleId> {
  const { effect, isRecursive, isRemote } = use;
  const path = stripWildcards(use.path);
  const isOutside = !(isInWorkspace(path, context) && !isRemote) && !isTemporary(path, context);
  const isKnown = !path.startsWith(UNKNOWN);
  if (effect === 'mode') {
    const isHome = isWithin(context.home, path, context) || TOP_FOLDER.test(path);
    if (isOutside && isKnown && (isSystemPath(path, context) || (isHome && isRecursive)))
      yield 'system-permissions';
  } else if (effect === 'replace') {
    if (isOutside && tryStat(toNativePath(path))?.isFile()) yield 'delete-outside';
  } else if (effect === 'move') {
    // Bringing a download into the project is everyday work, so only a whole folder counts.
    if (path === use.path && isVital(path, context)) yield 'delete-everything';
    if (isOutside && tryStat(toNativePath(path))?.isDirectory()) yield 'delete-outside';
  } else if (effect === 'delete' && isKnown) {
    if ((isRecursive || use.path.endsWith('/**')) && isVital(path, context))
      yield 'delete-everything';
    if (isOutside) yield 'delete-outside';
    else if (isSource(use, path, context)) yield 'delete-source';
  } else if (effect === 'delete') {
    // A name after the unknown part limits the harm, unless an empty value would make it a system folder.
    const rest = path.replaceAll(UNKNOWN, '');
    const isOpen = /^\/*$|^\/(home|var|opt)$/.test(rest) || SYSTEM_FOLDER.test(rest);
    if (isOpen && (isRecursive || path !== use.path)) yield 'delete-unknown';
  }
}

function isVital(path: string, context: GuardContext): boolean {
  const isScratch = path === '/tmp';
  const kept = [context.home, ...context.workspaces.map((root) => `${root}/.git/objects`)];
  if (/\/\*\*\/\.git$/.test(path)) return true;
  return (
    (TOP_FOLDER.test(path) && !isScratch && !path.includes('.')) ||
    kept.some((it) => isWithin(it, path, context))
  );
}

function isSource(use: FileUse, path: string, context: GuardContext): boolean {
  return context.workspaces.some((root) => {
    const below = getPathBelow(path, root, context);
    if (below === null) return false;
    if (below === '') return true;
    const isGenerated = /(^|\/)(dist|build|out|gen|generated|target|tmp|node_modules)\//.test(
      below,
    );
    return (
      !isGenerated && ((use.isRecursive && SOURCE_FOLDER.test(below)) || SOURCE_FILES.test(path))
    );
  });
}
