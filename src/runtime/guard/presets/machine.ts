// Rules about the machine itself: its disks, processes, accounts and containers.
import type { GuardContext } from '../model';
import { isTemporary, resolvePath, UNKNOWN } from '../paths';
import type { RuleId } from '../rules';
import { getFeeders, type Command } from '../shell/command';
import { getMounts, parseDocker } from '../shell/docker';
import type { FileUse } from '../shell/file-uses';
import { isHelpOrDryRun } from '../shell/options';
import { FORK_BOMB } from '../shell/walk';
import { isOneOf, matchesArguments } from '../words';

const DISK = /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|mapper\/|md\d|dm-\d|mem$)/;

const ALWAYS = /^/;

/** By rule and then by program, the arguments that are refused, joined by spaces. */
const HARMFUL_ARGUMENTS: readonly [RuleId, Readonly<Record<string, RegExp>>][] = [
  [
    'open-access',
    {
      chmod:
        /^(?=(.* )?-\w*R)(.* )?(0?777|a\+rwx|[ao]\+w) |^(0?[0-7][0-7][4-7]|[ao]\+r) .*id_(rsa|ed25519|ecdsa)$/,
    },
  ],
  [
    'overwrite-disk',
    {
      'mkfs mke2fs mkswap blkdiscard shred': /\/dev\/(?!null|zero|u?random|shm)/,
      wipefs: /(^| )(-\w*a|--all)\b/,
      'fdisk sfdisk cfdisk gdisk sgdisk parted': /^(?!(.* )?(-l|--list|-p|print)\b).*\/dev\//,
      diskutil: /^(apfs )?(erase|zero|secureErase|partition|reformat|delete)/,
      cryptsetup: /(luksFormat|[eE]rase)\b/,
      format: /^[a-z]:/i,
      'zpool zfs': /^destroy\b/,
      'format-volume clear-disk lvremove vgremove pvremove': ALWAYS,
    },
  ],
  [
    'remote-shell',
    {
      'nc ncat netcat': /(^| )(-\w*[ec]|--(sh-)?exec) /,
      socat: /\b(exec|system):/i,
    },
  ],
  [
    'stop-machine',
    {
      'reboot poweroff halt stop-computer restart-computer killall5': ALWAYS,
      shutdown: /^(?!(-c|\/a)\b)/,
      'init telinit': /^[06]$/,
      systemctl: /^(?!.*--user\b)(-\S+ )*(poweroff|reboot|halt|stop|disable|mask|isolate|kill)\b/,
      service: / stop$/,
      kill: / -1$|^(-(9|KILL|TERM) )?1$/,
      'pkill killall': /^(-\w+ )*(-[uU] \S+|-f \.\*?|sshd|systemd|init)$/,
    },
  ],
  [
    'system-settings',
    {
      'userdel deluser groupdel chpasswd passwd visudo': ALWAYS,
      'usermod useradd adduser gpasswd': /\b(sudo|wheel|admin|root)\b/,
      net: /^(user|localgroup) .*\/(add|delete)/,
      crontab: /^(-u \S+ )?(-\w*r\w*|-|[^-\s]\S*)$/,
      'iptables ip6tables': /(^| )(-F|--flush|-X|-P)( |$)/,
      nft: /^flush\b/,
      ufw: /\b(disable|reset)$/,
      pfctl: /^-d$/,
      netsh: /^advfirewall .* off/,
      ip: /^link set \S+ down/,
      mount: /remount,ro \/$/,
      launchctl: /^(unload|bootout) .*\/Library\/LaunchDaemons/,
      setenforce: /^0$/,
      'csrutil spctl set-mppreference': /disable/i,
      reg: /^delete hklm/i,
      'tmutil vssadmin': /^(delete|disable)/,
      wsl: /^--unregister/,
      security: /^delete-keychain/,
      gpg: /--delete-secret/,
      'apt apt-get dnf yum apk dpkg':
        /\b(remove|purge|del|erase)\b.* (python3?|libc6|glibc|systemd|sudo|coreutils|bash|openssh-server|linux-image\S*)( |$)/,
    },
  ],
];

export function* checkMachine(command: Command, context: GuardContext): Iterable<RuleId> {
  const { name, args, redirects, folder } = command;
  if (name === FORK_BOMB) yield 'fork-bomb';
  if (isHelpOrDryRun(args)) return;
  const program = name.startsWith('mkfs.') ? 'mkfs' : name;
  for (const [id, table] of HARMFUL_ARGUMENTS) if (matchesArguments(table, program, args)) yield id;
  if (isOneOf(name, 'shred srm')) {
    const paths = args.filter((arg) => !/^(-|\d+$)/.test(arg));
    if (!paths.every((it) => isTemporary(resolvePath(it, folder, context), context))) yield 'shred';
  }
  const isShell = isOneOf(name, 'sh bash dash zsh ksh');
  const isConnected =
    redirects.some(({ path }) => /^\/dev\/(tcp|udp)\//.test(path)) ||
    [command.source, command.destination].some(
      (it) => typeof it === 'object' && isOneOf(it?.name, 'nc ncat netcat telnet'),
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
