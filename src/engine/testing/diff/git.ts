// Asks git about a repository. Nothing here writes to it.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import type { Context } from '../../model/context';
import { getErrorCode, InputError } from '../../text/errors';
import { didYouMean, quote } from '../../text/format';
import { resolveRealPath } from '../../text/paths';

/** Git sets these for its own hooks. They would point every command at the user's repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;

/** Git must start none of the repository's own programs, and keep no state about our index. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'submodule.recurse=false',
].flatMap((setting) => ['-c', setting]);

export function omitRepositoryVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)),
  );
}

class GitError extends InputError {}

/** Runs git in one folder. */
export class Git {
  constructor(
    readonly folder: string,
    private readonly env: NodeJS.ProcessEnv,
    readonly signal: AbortSignal | undefined,
  ) {}

  at(folder: string): Git {
    return new Git(folder, this.env, this.signal);
  }

  run(args: string[], variables: NodeJS.ProcessEnv = {}): Promise<string> {
    const env = {
      ...omitRepositoryVariables(this.env),
      GIT_OPTIONAL_LOCKS: '0',
      GIT_LFS_SKIP_SMUDGE: '1',
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
      ...variables,
    };
    const options = { cwd: this.folder, env, signal: this.signal, maxBuffer: Infinity };
    return new Promise((done, fail) =>
      execFile('git', [...SETTINGS, ...args], options, (error, stdout, stderr) => {
        if (!error) done(stdout.replace(/\n$/, ''));
        else if (this.signal?.aborted) fail(this.signal.reason);
        else if (getErrorCode(error) === 'ENOENT')
          fail(new InputError('Comparing needs git, which is not on PATH. Install it.'));
        else fail(new GitError(`git failed: ${stderr.trim().replace(/\s+/g, ' ')}`));
      }),
    );
  }

  /** Null if git exits with an error. */
  tryRun(args: string[]): Promise<string | null> {
    return this.run(args).catch((error: unknown) => {
      if (error instanceof GitError) return null;
      throw error;
    });
  }

  /** For a command that was given `-z`. */
  async list(args: string[]): Promise<string[]> {
    return (await this.run(args)).split('\0').filter(Boolean);
  }
}

/** Git, in the root of the workspace's repository. The root is spelled as the workspace is. */
export async function openRepository(context: Context, signal?: AbortSignal): Promise<Git> {
  const [workspace] = context.workspaces;
  if (workspace === undefined) throw new InputError('Open a folder to compare its hooks.');
  const git = new Git(workspace, context.env, signal);
  const found = await git.run(['rev-parse', '--show-toplevel']).catch((error: unknown) => {
    if (!(error instanceof GitError && /not a git repository/.test(error.message))) throw error;
    throw new InputError(
      `${workspace} is not in a git repository, so its hooks have no earlier version to compare with.`,
    );
  });
  const root = resolveRealPath(resolve(found));
  const spelled = resolve(workspace, await git.run(['rev-parse', '--show-cdup']));
  return git.at(resolveRealPath(spelled) === root ? spelled : root);
}

export function findCommit(git: Git, revision: string): Promise<string | null> {
  return git.tryRun(['rev-parse', '--verify', '-q', '--end-of-options', `${revision}^{commit}`]);
}

/** False also in a shallow clone, which can't tell. */
export async function isAheadOfHead(git: Git, commit: string): Promise<boolean> {
  const own = await git.tryRun(['rev-list', '--max-count=1', commit, '--not', 'HEAD', '--']);
  return Boolean(own) && !(await isShallow(git));
}

async function isShallow(git: Git): Promise<boolean> {
  return (await git.run(['rev-parse', '--is-shallow-repository'])) === 'true';
}

export async function hasCommits(context: Context): Promise<boolean> {
  return (await findCommit(await openRepository(context), 'HEAD')) !== null;
}

export async function requireCommit(git: Git, revision: string): Promise<string> {
  const commit = await findCommit(git, revision);
  if (commit !== null && /^[\da-f]+$/.test(commit)) return commit;
  const refs = (await git.run(['for-each-ref', '--format=%(refname:short)'])).split('\n');
  if ((await findCommit(git, 'HEAD')) === null && (revision === 'HEAD' || !refs[0])) {
    throw new InputError(
      'This branch has no commits yet, so there is nothing to compare with. Commit the hooks first.',
    );
  }
  if (revision.includes('..')) {
    throw new InputError(
      `${quote(revision)} is a range. Give one revision, which is compared with the working tree.`,
    );
  }
  const remote = refs.find((name) => name.endsWith(`/${revision}`));
  const shallowHelp = (await isShallow(git))
    ? ' This is a shallow clone, so fetch it first. With actions/checkout, set "fetch-depth: 0".'
    : '';
  const guess = remote ? ` Did you mean ${quote(remote)}?` : didYouMean(revision, refs);
  throw new InputError(`This repository has no commit ${quote(revision)}.${guess}${shallowHelp}`);
}
