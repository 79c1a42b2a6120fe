import { relative, sep } from 'node:path';
import { findGitRoot, isInside, resolveRealPath, type Context } from '../../engine/index';

/**
 * The path as git names it: from the root of the workspace's repository, with forward slashes.
 * Outside any repository it starts from the workspace. Null for a file elsewhere, such as a global one.
 */
export function toRepositoryPath(path: string, { workspaces }: Context): string | null {
  const repositories = workspaces.flatMap((workspace) => findGitRoot(workspace) ?? []);
  const roots = repositories.length > 0 ? repositories : [findGitRoot(path) ?? [], workspaces];
  for (const root of roots.flat()) {
    const [from, to] = isInside(path, root)
      ? [root, path]
      : [resolveRealPath(root), resolveRealPath(path)];
    if (isInside(to, from)) return relative(from, to).split(sep).join('/') || '.';
  }
  return null;
}
