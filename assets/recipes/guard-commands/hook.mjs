import { homedir, tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { runHook } from '../parts/hook.mjs';
import { isInside } from '../parts/inside.mjs';
import { resolvePath } from '../parts/paths.mjs';
import { parseCommands, getOperands, SHELLS } from '../parts/shell-commands.mjs';
import { UNKNOWN } from '../parts/shell-syntax.mjs';

// Options

/**
 * Each key completes "This command would …", and its value tests a command. For example:
 *   'publish the package': runs('npm', 'publish'),
 * An argument can list alternatives, as in '-f --force'. A final * stands for any ending.
 */
const DENIED = {
  'delete the workspace, your home folder or a system folder': deletesVitalFolder,
  'force a push, which overwrites history': git('push', '-f --force --mirror +*'),
  'discard all uncommitted work (git reset --hard)': git('reset', '--hard'),
  'delete whatever find matches': deletesWhatIsFound,
  'run a downloaded script without review': runsDownload,
  'overwrite a disk': overwritesDisk,
  'start a fork bomb': isForkBomb,
  'change the permissions of your home folder or a system folder': changesVitalModes,
};

/** These prompt you, even if you have allowed the program before. */
const ASKED = {
  'delete what is, or may be, outside the workspace': deletesElsewhere,
  'force a push, with a lease': git('push', '--force-with-lease*'),
  'delete a remote branch': git('push', '-d --delete --prune :*'),
  'delete untracked files': unless('-n --dry-run', git('clean', '-f --force')),
  'discard uncommitted changes': git('checkout switch', '. ./ :/ -f --force --discard-changes'),
  'discard unstaged changes': unless('-S --staged', git('restore', '. ./ :/')),
  'discard staged and unstaged changes': git('restore', '. ./ :/', '-W --worktree'),
  'delete a branch that may not be merged': git('branch', '-D -d --delete', '-D -f --force'),
  'delete every stash': unless('push save', git('stash', 'clear')),
  'rewrite all history': git('filter-branch filter-repo'),
  'expire the reflog, which is needed to recover lost commits': git('reflog', 'expire'),
  'destroy a file permanently': unless('--help', runs('shred')),
  'shut this machine down': unless('--help', runs('shutdown reboot poweroff halt')),
  'delete your scheduled jobs': runs('crontab', '-r'),
  'drop data': dropsData,
  'delete Docker volumes': runs('docker', 'prune', 'volume --volumes'),
  'delete a Kubernetes namespace': runs('kubectl', 'delete', 'ns namespace namespaces'),
  'destroy infrastructure': unless('plan', runs('terraform tofu pulumi', 'destroy -destroy')),
};

// The hook

function guard(payload) {
  const commands = parseCommands(payload);
  const roots = payload.workspacePaths ?? [];
  const findHarm = (rules) =>
    Object.keys(rules).find((harm) => commands.some((command) => rules[harm](command, roots)));
  const [denied, asked] = [findHarm(DENIED), findHarm(ASKED)];
  if (denied) {
    const advice = 'If that is really wanted, ask the user to run it.';
    return { decision: 'deny', reason: `This command would ${denied}. ${advice}` };
  }
  return asked && { decision: 'force_ask', reason: `This command would ${asked}.` };
}

/** One of these programs, given all of these arguments in any order. */
function runs(programs, ...wanted) {
  return ({ name, args }) => has([name], programs) && wanted.every((words) => has(args, words));
}

function git(actions, ...wanted) {
  return ({ name, args }) => {
    const takesValue = /^(-[cC]|--git-dir|--work-tree|--namespace)$/;
    const at = args.findIndex((arg, i) => !arg.startsWith('-') && !takesValue.test(args[i - 1]));
    const action = { name: args[at] ?? '', args: args.slice(at + 1) };
    return name === 'git' && runs(actions, ...wanted)(action);
  };
}

function unless(words, rule) {
  return (command) => rule(command) && !has(command.args, words);
}

/** Also finds -f in -uf, and --hard shortened to --ha. */
function has(args, alternatives) {
  const matchesWord = (arg, word) => {
    if (word.endsWith('*')) return arg.startsWith(word.slice(0, -1));
    if (/^-\w$/.test(word)) return /^-\w+$/.test(arg) && arg.includes(word[1]);
    return /^--../.test(arg) ? word.startsWith(arg) : arg === word;
  };
  return alternatives.split(' ').some((word) => args.some((arg) => matchesWord(arg, word)));
}

/** The targets of a recursive delete. Emptying a folder with `*` counts as deleting it. */
function getDeletedFolders(command) {
  const isSwitch = (arg) => /^(rd|rmdir|del)$/.test(command.name) && /^\/[a-z]$/i.test(arg);
  const isRecursive = (arg) =>
    /^(-[dfiv]*r[dfivr]*|--?rec\w*)$/i.test(arg) || (isSwitch(arg) && /s/i.test(arg));
  const deletes = /^(rm|rd|rmdir|del|remove-item)$/.test(command.name);
  if (command.name !== 'rimraf' && !(deletes && command.args.some(isRecursive))) return [];
  return getOperands(command).filter((arg) => arg !== '' && !isSwitch(arg));
}

function resolveFolder(word, { folder }) {
  return resolvePath(word.replace(/(^|[\\/])(\.|\.\[[!^]\.\]|\.\?\?)?\*+[\\/]?$/, '$1.'), folder);
}

function isSystemOrHome(path) {
  const isNearRoot = dirname(dirname(path)) === dirname(path);
  return isNearRoot || isInside(homedir(), path) || /^\/(home|Users)\/[^/]+$/.test(path);
}

function deletesVitalFolder(command, roots) {
  const vital = roots.flatMap((root) => [root, resolvePath('.git/objects', root)]);
  return getDeletedFolders(command)
    .map((word) => resolveFolder(word, command))
    .some((path) => isSystemOrHome(path) || vital.some((folder) => isInside(folder, path)));
}

function deletesElsewhere(command, roots) {
  const ours = [...roots, tmpdir(), '/tmp'];
  const isUnknown = (word) => word === UNKNOWN || /^(\$\{?\w+\}?\/\*?|~\w+\/?)$/.test(word);
  if (command.name === 'rm' && isFedBy(command, 'find fd') && command.wrappers.includes('xargs'))
    return true;
  const folders = getDeletedFolders(command);
  const isOurs = (word) => ours.some((root) => isInside(resolveFolder(word, command), root));
  const targets = command.name === 'rm' ? getOperands(command) : folders;
  return folders.some(isUnknown) || !targets.every(isOurs);
}

function deletesWhatIsFound({ name, args, wrappers }) {
  if (name === 'find') return args.includes('-delete');
  return /^(rm|unlink|shred)$/.test(name) && wrappers.includes('find');
}

function changesVitalModes(command, roots) {
  if (!runs('chmod chown chgrp', '-R --recursive')(command)) return false;
  const [, ...paths] = getOperands(command).map((word) => resolveFolder(word, command));
  return paths.some((path) => isSystemOrHome(path) && !roots.includes(path));
}

function overwritesDisk({ name, args, writes }) {
  const isDisk = (path) => /^\/dev\/([shv]d|xvd|nvme|mmcblk|r?disk|mapper|md\d)/.test(path);
  if (has([name], 'mkfs* wipefs')) return args.some((arg) => /^(\/dev\/|\$)/.test(arg));
  const outputs = args.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3));
  const targets = new Map(Object.entries({ dd: outputs, tee: args, cp: args.slice(-1) }));
  return [...(targets.get(name) ?? []), ...writes].some(isDisk);
}

function isForkBomb({ name, piped }) {
  return name === ':' && piped?.name === ':';
}

function dropsData({ name, args, input, piped }) {
  const sql = [...args, input, ...(piped?.name === 'echo' ? piped.args : [])].join(' ');
  const drops = /\b(drop|truncate)\s+(table|database|schema)\b/i.test(sql);
  return name === 'dropdb' || (drops && has([name], 'psql mysql mariadb sqlite3'));
}

function runsDownload(command) {
  const { name, args, input, wrappers } = command;
  const isShell = SHELLS.test(name) || (name === '' && wrappers.includes('sudo'));
  const interpreters = `eval source . python* node perl ruby php iex invoke-expression ${UNKNOWN}`;
  if (!isShell && !has([name], interpreters)) return false;
  // With a script of its own, as in `curl ... | python -m json.tool`, the download is only data.
  const isOption = (arg, at) => /^-(?!m.)./.test(arg) || /^-[a-z]*o$/.test(args[at - 1]);
  const script = args.find((arg, at) => !isOption(arg, at)) ?? (input || '-');
  const runsInput = has([script.trim()], `- /dev/stdin ${UNKNOWN}`) || (isShell && has(args, '-s'));
  const downloaders = 'curl wget fetch http https iwr irm invoke-webrequest invoke-restmethod';
  return runsInput && isFedBy(command, downloaders);
}

/** Whether one of these programs' output reaches the command, by any pipe or substitution. */
function isFedBy(command, programs) {
  const sources = new Set([command]);
  for (const { piped, inner } of sources) [piped, ...inner].forEach((it) => it && sources.add(it));
  return [...sources].some(({ name }) => has([name], programs));
}

await runHook(guard, { isGuard: true });
