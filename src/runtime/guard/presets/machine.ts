// Rules about the machine itself: its disks, processes, accounts and containers.
import type { GuardContext } from '../model';
import { isTemporary, resolvePath, UNKNOWN } from '../paths';
import type { RuleId } from '../rules';
import { getFeeders, type Command } from '../shell/command';
import { getMounts, parseDocker } from '../shell/docker';
import type { FileUse } from '../shell/file-uses';
import { isHelpOrDryRun } from '../shell/options';
import { FORK_BOMB } from '../shell/walk';

const DISK = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|mapper\/|md\d|dm-\d|mem$)/;

/** Each is tested on a command's name and arguments, joined by spaces. */
const LINES: readonly [RuleId, RegExp][] = [
  [
    'open-access',
    /^chmod (?=(.* )?-\w*R)(.* )?(0?777|a\+rwx|[ao]\+w) |^chmod (0?[0-7][0-7][4-7]|[ao]\+r) .*id_(rsa|ed25519|ecdsa)$/,
  ],
  [
    'overwrite-disk',
    /^(mkfs[.\w]*|mke2fs|mkswap|blkdiscard|shred|wipefs(?=.* (-\w*a|--all)\b)) .*\/dev\/(?!null|zero|u?random|shm)/,
  ],
  ['overwrite-disk', /^([sc]?fdisk|s?gdisk|parted)(?!.* (-l|--list|-p|print)\b) .*\/dev\//],
  [
    'overwrite-disk',
    /^(diskutil (apfs )?(erase|zero|secureErase|partition|reformat|delete)|cryptsetup .*(luksFormat|[eE]rase)\b)/,
  ],
  [
    'overwrite-disk',
    /^(format [a-z]:|format-volume|clear-disk|(lv|vg|pv)remove|(zpool|zfs) destroy)(?!\w)/i,
  ],
  ['remote-shell', /^(nc|ncat|netcat)( .*)? (-\w*[ec]|--(sh-)?exec) |^socat .*\b(exec|system):/i],
  [
    'stop-machine',
    /^(shutdown(?! (-c|\/a)\b)|reboot|poweroff|halt|(tel)?init [06]|(stop|restart)-computer)( |$)/,
  ],
  [
    'stop-machine',
    /^systemctl(?!.* --user\b)( -\S+)* (poweroff|reboot|halt|stop|disable|mask|isolate|kill)\b|^service \S+ stop$/,
  ],
  [
    'stop-machine',
    /^kill( -\S+| [A-Z]+)+ -1$|^kill( -(9|KILL|TERM))? 1$|^killall5\b|^(pkill|killall)( -\w+)* (-[uU] \S+|-f \.\*?|sshd|systemd|init)$/,
  ],
  [
    'system-settings',
    /^(ip link set \S+ down|mount .*remount,ro \/$|launchctl (unload|bootout) .*\/Library\/LaunchDaemons)/,
  ],
  [
    'system-settings',
    /^crontab( -u \S+)? (-\w*r\w*|-|[^-\s]\S*)$|^(userdel|deluser|groupdel|chpasswd|passwd|visudo)( |$)/,
  ],
  [
    'system-settings',
    /^(usermod|useradd|adduser|gpasswd) .*\b(sudo|wheel|admin|root)\b|^net (user|localgroup) .*\/(add|delete)/,
  ],
  [
    'system-settings',
    /^(ip6?tables( .*)? (-F|--flush|-X|-P)( |$)|nft flush|ufw( --force)? (disable|reset)|pfctl -d|netsh advfirewall .* off)/,
  ],
  [
    'system-settings',
    /^(setenforce 0|csrutil disable|spctl --(master|global)-disable|set-mppreference .*-disable|reg delete hklm|bcdedit \/)/i,
  ],
  [
    'system-settings',
    /^(tmutil (delete|disable)|vssadmin delete|wsl --unregister|security delete-keychain|gpg .*--delete-secret)/,
  ],
  [
    'system-settings',
    /^(apt|apt-get|dnf|yum|apk|dpkg) .*\b(remove|purge|del|erase)\b.* (python3?|libc6|glibc|systemd|sudo|coreutils|bash|openssh-server|linux-image\S*)( |$)/,
  ],
];

export function* checkMachine(command: Command, context: GuardContext): Iterable<RuleId> {
  const { name, args, redirects, folder } = command;
  if (name === FORK_BOMB) yield 'fork-bomb';
  if (isHelpOrDryRun(args)) return;
  const line = [name, ...args].join(' ').slice(0, 1000);
  for (const [id, pattern] of LINES) if (pattern.test(line)) yield id;
  if (/^(shred|srm)$/.test(name)) {
    const paths = args.filter((arg) => !/^(-|\d+$)/.test(arg));
    if (!paths.every((it) => isTemporary(resolvePath(it, folder, context), context))) yield 'shred';
  }
  const isShell = /^(ba|da|z|k)?sh$/.test(name);
  const isConnected =
    redirects.some(({ path }) => /^\/dev\/(tcp|udp)\//.test(path)) ||
    [command.source, command.destination].some(
      (it) => typeof it === 'object' && /^(nc|ncat|netcat|telnet)$/.test(it?.name ?? ''),
    );
  if (isShell && isConnected && !args.includes('-c')) yield 'remote-shell';
  yield* checkDocker(command, context);
}

export function* checkDiskWrite({ path, effect }: FileUse): Iterable<RuleId> {
  if ((effect === 'write' || effect === 'replace') && DISK.test(path)) yield 'overwrite-disk';
}

function* checkDocker(command: Command, context: GuardContext): Iterable<RuleId> {
  const docker = parseDocker(command);
  if (!docker) return;
  const { action, options } = docker;
  const listsAll = (it: Command): boolean =>
    /^(ps|ls|images|image ls)$/.test(parseDocker(it)?.action ?? '') &&
    !it.args.some((arg) => /^(-f|--filter)/.test(arg));
  const takesAll =
    options.operands.includes(UNKNOWN) &&
    getFeeders(command).some(listsAll) &&
    !getFeeders(command).some(({ name }) => name === 'grep');
  if (
    /^(volume (rm|remove|prune)|system reset)$/.test(action) ||
    (action === 'system prune' && options.has('-a --all --volumes')) ||
    (action === 'compose down' && options.has('-v --volumes')) ||
    (/^(rm|rmi|image rm)$/.test(action) && takesAll)
  )
    yield 'docker-data';
  if (/^((stack|service) (rm|remove)|swarm leave)$/.test(action)) yield 'cluster-delete';
  if (action !== 'run') return;
  const hasRoot = getMounts(options, command.folder, context).some(
    ({ outside }) => outside === '/',
  );
  if (hasRoot || (options.has('--privileged') && options.get('--pid') === 'host'))
    yield 'open-access';
}
