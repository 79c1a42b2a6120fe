// Rules about git commands that lose work or rewrite what others share.
import { tryStat } from '../../../engine/text/paths';
import type { GuardContext } from '../model';
import { isTemporary, isWithin, resolvePath, toNativePath } from '../paths';
import { findWorktrees, isRef } from '../repository';
import type { RuleId } from '../rules';
import type { Command } from '../shell/command';
import { parseGit } from '../shell/git';
import { Options } from '../shell/options';
import { isOneOf, matchesArguments } from '../words';

/** By subcommand, the options that take a value. */
const VALUES = new Map(
  Object.entries({
    push: '-o --push-option --repo --receive-pack --exec',
    checkout: '-b -B --orphan --conflict',
    switch: '-c -C --create --force-create --orphan',
    restore: '-s --source',
    clean: '-e --exclude',
    stash: '-m --message',
    branch: '-u --set-upstream-to --sort --format --contains',
  }),
);

const OTHER_DISCARDS = { svn: /^revert\b/, hg: /^(revert|purge|up(date)? .*(-C|--clean))\b/ };
const MAIN_BRANCH = 'main master';

export function* checkGit(command: Command, context: GuardContext): Iterable<RuleId> {
  for (const id of findHarms(command, context)) {
    const losesOnlyFiles = isOneOf(id, 'git-reset-hard git-discard git-clean');
    if (!losesOnlyFiles || !isScratchClone(getFolder(command, context), context)) yield id;
  }
}

/** A worktree of the project holds someone's work, even in a temporary folder. */
function isScratchClone(folder: string, context: GuardContext): boolean {
  return (
    isTemporary(folder, context) &&
    !findWorktrees(context).some((it) => isWithin(folder, it, context))
  );
}

function getFolder({ args, folder }: Command, context: GuardContext): string {
  return parseGit(args).folders.reduce((from, it) => resolvePath(it, from, context), folder);
}

function* findHarms(command: Command, context: GuardContext): Iterable<RuleId> {
  if (matchesArguments(OTHER_DISCARDS, command.name, command.args)) yield 'git-discard';
  if (command.name !== 'git') return;
  const { action, rest } = parseGit(command.args);
  const options = new Options(rest, { values: VALUES.get(action) });
  const [first = ''] = options.operands;
  const isForced = options.has('-f --force');
  if (options.has('-h --help --dry-run')) return;
  const recreated = isOneOf(action, 'checkout switch')
    ? options.get('-B -C --force-create')
    : undefined;
  if (isOneOf(recreated, MAIN_BRANCH) && first !== '') yield 'git-branch-delete';
  switch (action) {
    case 'config':
      if (/^(set )?core\.hookspath \S/i.test(options.operands.join(' '))) yield 'git-internals';
      return;
    case 'push':
      return yield* checkPush(options);
    case 'reset':
      if (options.has('--hard')) yield 'git-reset-hard';
      return;
    case 'checkout':
      if (isForced || checksOutFiles(options, getFolder(command, context), context))
        yield 'git-discard';
      return;
    case 'switch':
      if (options.has('-f --discard-changes') || rest.includes('--force')) yield 'git-discard';
      return;
    case 'restore':
      if (options.has('-W --worktree') || !options.has('-S --staged -p --patch --ours --theirs'))
        yield 'git-discard';
      return;
    case 'rm':
      if (isForced && !options.has('--cached -n')) yield 'git-discard';
      return;
    case 'checkout-index':
    case 'read-tree':
      if (isForced || (options.has('--reset') && options.has('-u'))) yield 'git-discard';
      return;
    case 'clean':
      if (
        !options.has('-n -i --interactive') &&
        (isForced || command.args.join().includes('requireForce'))
      )
        yield 'git-clean';
      return;
    case 'stash':
      if (first === 'drop' || first === 'clear') yield 'git-stash-drop';
      return;
    case 'branch':
      if (options.has('-D') || (isForced && options.has('-d --delete'))) yield 'git-branch-delete';
      else if (isForced && isOneOf(first, MAIN_BRANCH)) yield 'git-branch-delete';
      return;
    case 'update-ref':
      if (options.has('-d')) yield 'git-branch-delete';
      return;
    case 'worktree':
    case 'submodule':
      if (isForced && isOneOf(first, 'remove deinit')) yield 'git-worktree-remove';
      return;
    case 'filter-branch':
    case 'filter-repo':
      if (!options.has('--analyze')) yield 'git-history';
      return;
    case 'reflog':
      if (isOneOf(first, 'expire delete drop') && !options.has('-n')) yield 'git-history';
      return;
    case 'gc':
      if (/^(now|all)$/.test(options.get('--prune') ?? '')) yield 'git-history';
      return;
    case 'prune':
      if (!options.has('-n')) yield 'git-history';
  }
}

function* checkPush(options: Options): Iterable<RuleId> {
  if (options.has('-n')) return;
  const { operands } = options;
  if (options.has('-f --force --mirror') || operands.some((it) => it.startsWith('+')))
    yield 'git-force-push';
  else if (options.has('--force-with-lease')) yield 'git-push-lease';
  if (options.has('-d --delete --prune') || operands.some((it) => /^:./.test(it)))
    yield 'git-push-delete';
}

/** Taking one side of a conflict loses nothing, since git still has both. */
function checksOutFiles(options: Options, folder: string, context: GuardContext): boolean {
  const { operands, separator } = options;
  if (options.has('-b -B --orphan -p --patch --ours --theirs')) return false;
  if (separator !== null) return operands.length > separator;
  if (operands.length > 1 || options.has('--pathspec-from-file')) return true;
  // A single word is a branch, unless it looks like a file or names one, and no ref has that name.
  const [word = ''] = operands;
  const isPath =
    /^[.:]|[*?]|\/$|\w\.[a-z]{1,4}$(?<!\.x)/.test(word) ||
    (word !== '' && tryStat(toNativePath(resolvePath(word, folder, context))) !== null);
  return isPath && !isRef(word, context);
}
