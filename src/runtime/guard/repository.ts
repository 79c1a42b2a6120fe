// Reads what a workspace's git repository knows. It is asked only before a refusal.
import { listFolder } from '../../engine/text/paths';
import { readFileStart } from './file-targets';
import type { GuardContext } from './model';
import { resolvePath, toNativePath } from './paths';

const MAX_BYTES = 4_000_000;

function readPath(file: string): string {
  return readFileStart(file, MAX_BYTES).replace('gitdir:', '').trim();
}

/** In a linked worktree, `.git` is a file that leads to the folder which all of them share. */
function findGitFolders(context: GuardContext): string[] {
  return context.workspaces.map((root) => {
    const own = resolvePath(readPath(`${root}/.git`) || '.git', root, context);
    return resolvePath(readPath(`${own}/commondir`), own, context);
  });
}

/** Whether it names a branch, here or on the usual remote, or a tag. */
export function isRef(name: string, context: GuardContext): boolean {
  const refs = ['heads', 'tags', 'remotes', 'remotes/origin'].map((it) => `refs/${it}/${name}`);
  return findGitFolders(context).some((folder) => {
    const packed = readFileStart(`${folder}/packed-refs`, MAX_BYTES);
    return refs.some((ref) => packed.includes(` ${ref}\n`) || readPath(`${folder}/${ref}`) !== '');
  });
}

/** The folders of the linked worktrees. */
export function findWorktrees(context: GuardContext): string[] {
  return findGitFolders(context).flatMap((folder) =>
    listFolder(toNativePath(`${folder}/worktrees`)).flatMap((name) => {
      const entry = `${folder}/worktrees/${name}`;
      const link = readPath(`${entry}/gitdir`);
      return link === '' ? [] : resolvePath(`${link}/..`, entry, context);
    }),
  );
}
