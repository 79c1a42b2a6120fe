// Fills a temporary folder with a commit's files, and makes such a folder a repository of its own.
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isFile, tryStat } from '../../text/paths';
import { findCommit, type Git } from './git';

export const SUBMODULE_MODE = '160000';
const COPIED_SETTINGS = String.raw`^(remote\..*\.(url|fetch)|branch\..*|user\.(name|email)|core\.(autocrlf|eol))$`;

/** It goes through an index of its own, so the repository's filters apply and its index stays. */
export async function checkOut(git: Git, commit: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const variables = { GIT_INDEX_FILE: `${folder}.hookbench-index` };
  await git.run([`--work-tree=${folder}`, 'read-tree', commit], variables);
  await git.run([`--work-tree=${folder}`, 'checkout-index', '--all', '--force'], variables);
  await rm(variables.GIT_INDEX_FILE, { force: true });
  for (const entry of await git.list(['ls-tree', '-r', '-d', '-z', commit])) {
    const [, mode, pinned = '', path = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
    const submodule = git.at(join(git.folder, path));
    if (mode !== SUBMODULE_MODE || !tryStat(join(submodule.folder, '.git'))) continue;
    if (await findCommit(submodule, pinned)) await checkOut(submodule, pinned, join(folder, path));
  }
}

/**
 * Hooks ask git for the root, the branch and the remotes, so the folder gets the same answers. It
 * borrows the repository's objects, and can't push.
 */
export async function initRepository(git: Git, commit: string, folder: string): Promise<void> {
  const copy = git.at(folder);
  const own = join(folder, '.git');
  const shared = resolve(git.folder, await git.run(['rev-parse', '--git-common-dir']));
  const format = commit.length > 40 ? ['--object-format=sha256'] : [];
  await copy.run(['-c', 'init.defaultRefFormat=files', 'init', '-q', '--template=', ...format]);
  await mkdir(join(own, 'objects', 'info'), { recursive: true });
  await writeFile(join(own, 'objects', 'info', 'alternates'), `${join(shared, 'objects')}\n`);
  await mkdir(join(own, 'info'), { recursive: true });
  for (const name of ['shallow', join('info', 'exclude')]) {
    if (isFile(join(shared, name))) await copyFile(join(shared, name), join(own, name));
  }
  const refs = await git.run(['for-each-ref', '--format=%(objectname) %(refname)']);
  if (refs) await writeFile(join(own, 'packed-refs'), `${refs}\n`);
  const branch = await git.tryRun(['symbolic-ref', '-q', 'HEAD']);
  await writeFile(join(own, 'HEAD'), `${branch ? `ref: ${branch}` : commit}\n`);
  await copy.run(['update-ref', 'HEAD', commit]);
  await copy.run(['read-tree', commit]);
  const settings = await git.tryRun(['config', '--local', '-z', '--get-regexp', COPIED_SETTINGS]);
  for (const setting of settings?.split('\0').filter(Boolean) ?? []) {
    const [key = '', value = ''] = setting.split('\n');
    // A repository may have hundreds of branches, and each setting costs a process.
    if (key.startsWith('branch.') && !key.startsWith(`branch.${branch?.slice(11)}.`)) continue;
    await copy.run(['config', '--add', '--', key, value]);
    if (key.endsWith('.url'))
      await copy.run(['config', '--', key.replace(/url$/, 'pushurl'), join(own, 'no-such-remote')]);
  }
}
