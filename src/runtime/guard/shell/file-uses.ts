// What a command does to the files that it names.
import { posix } from 'node:path';
import { isFolder, listFolder, tryStat } from '../../../engine/text/paths';
import { readFileStart } from '../file-targets';
import type { GuardContext } from '../model';
import { readPatch } from '../patch';
import { getPathBelow, resolvePath, toNativePath, UNKNOWN } from '../paths';
import { REMOTE_HOME, type Command } from './command';
import { getMounts, parseDocker } from './docker';
import { parseSearch } from './find';
import { parseGit } from './git';
import { findProgram } from './interpreters';
import { Options, type Grammar } from './options';
import { keepsOnlyNames } from './output';
import { findForProgram, isOneOf } from '../words';
import { combine, limitWork } from '../work';

export interface FileUse {
  /** It may be a glob. */
  path: string;
  /**
   * `read` shows or copies the file, and `mention` may, by a program that isn't known. `load` puts
   * it into the environment. `replace` loses what it held, and `create` fills it with nothing secret.
   */
  effect: 'read' | 'mention' | 'load' | 'write' | 'replace' | 'create' | 'delete' | 'move' | 'mode';
  /** It reaches into folders. */
  isRecursive?: boolean;
  /** It is on another machine. */
  isRemote?: boolean;
}

export function isReading({ effect }: FileUse): boolean {
  return isOneOf(effect, 'read mention load');
}

type Reader = (command: Command, context: GuardContext) => FileUse[];

/** Variables that are in most .env files, and are never secret. */
export const EVERYDAY_VARIABLE = /^(PATH|USER|PORT|HOST|\w*_ENV|DEBUG|LOG_LEVEL|\W|\d)$/;

export const TEMPLATE = /(^|[./_-])(example|sample|template|tmpl|tpl|dist|defaults|schema)($|\.)/i;

const use = (effect: FileUse['effect'], paths: readonly string[], isRecursive = false): FileUse[] =>
  paths.map((path) => ({ path, effect, isRecursive }));

const POWERSHELL: Grammar = {
  values: '-value -encoding -erroraction -ea -filter -include -exclude -itemtype -pattern -tail',
  hasWordOptions: true,
};
/** With these, a search prints only names or counts. */
const NAMES_ONLY = '-q -c -l -L --quiet --count --files-with-matches --files';
const GREP_VALUES =
  '-A -B -C -m -d -g -t -T -e -f --regexp --file --include --exclude --exclude-dir --glob --iglob --type --max-count --context';
const RG_VALUES = `${GREP_VALUES} -j -M -r --color --max-columns --max-depth --replace --sort --type-not`;
/** The value of such an option is a pattern, a message, or a file that is used and not shown. */
const UNSHOWN_OPTION =
  /^--?(i|m|E|CA|([\w-]*-)?(exclude[\w-]*|ignore[\w-]*|message|title|body|grep|filter|name|(in)?key(-?(file|path|store|out))?|(ca)?cert(ificate)?(-?file)?|(kube|user)?config|identity(-file)?|credentials?(-file)?|netrc-file|state))$/i;

/** Each key lists programs. */
const READERS: Readonly<Record<string, Reader>> = {
  // These never show or change what is in a file.
  'echo printf ls dir gci get-childitem tree stat test [ test-path du df cd pushd basename dirname realpath readlink which type file wc mkdir export unset ssh ssh-add ssh-copy-id ssh-keygen virtualenv md5sum sha1sum sha256sum shasum write-host write-output hookbench direnv':
    () => [],
  'rm unlink rmdir rd del erase ri remove-item rimraf del-cli trash trash-put shred srm':
    readDelete,
  gio: ({ args }) => use('delete', isOneOf(args[0], 'trash remove') ? args.slice(1) : [], true),
  robocopy: ({ args }) =>
    use('delete', args.some((arg) => /^\/(mir|purge)$/i.test(arg)) ? args.slice(1, 2) : [], true),
  'cp install ln mv scp copy move copy-item move-item rename-item ren': readCopy,
  rsync: readRsync,
  'chmod chown chgrp chattr setfacl': ({ args }) => {
    const paths = args.filter((arg) => !/^(--|-[Rvfch]+$)/.test(arg)).slice(1);
    return use(
      'mode',
      paths,
      args.some((arg) => /^(-[a-z]*R|--recursive)/.test(arg)),
    );
  },
  touch: ({ args }) => use('create', new Options(args, { values: '-d -r -t' }).operands),
  truncate: ({ args }) => use('replace', new Options(args, { values: '-s -r --size' }).operands),
  'tee sponge': ({ args }) => {
    const options = new Options(args);
    return use(options.has('-a --append') ? 'write' : 'replace', options.operands);
  },
  'set-content out-file clear-content add-content new-item': ({ name, args }) =>
    use(
      name === 'add-content' ? 'write' : 'replace',
      new Options(args, POWERSHELL).operands.slice(0, 1),
    ),
  'vi vim nvim nano emacs ed ex code patch sudoedit': ({ args }) =>
    use('write', new Options(args, { values: '-c' }).operands),
  apply_patch: ({ args, input }) =>
    readPatch(args[0] ?? input ?? '').map(({ path }) => ({ path, effect: 'write' })),
  dd: ({ args }) => {
    const named = (key: string): string[] =>
      args.filter((it) => it.startsWith(key)).map((it) => it.slice(3));
    return [...use('read', named('if=')), ...use('replace', named('of='))];
  },
  'cat tac bat nl head tail less more cut sort uniq diff cmp strings xxd od hexdump base64 gc get-content select-string findstr paste rev fold column':
    ({ args }) =>
      use(
        'read',
        args.filter((arg) => !arg.startsWith('-')),
      ),
  'grep egrep fgrep rg ag ack': (command, context) => [
    ...readGrep(command.args, command.name),
    ...use('read', findMatchingEnvFiles(command, context)),
  ],
  'sed awk gawk jq yq sd': readFilter,
  'tar zip 7z 7za unzip': readArchive,
  'curl wget iwr invoke-webrequest irm invoke-restmethod': readTransfer,
  'source .': ({ args }) => use('load', args.slice(0, 1)),
  'dotenv dotenvx env-cmd': ({ args }) => {
    const named = new Options(args, { values: '-e -f --file' }).getAll('-e -f --file');
    return use(
      args.includes('list') || args.includes('get') ? 'read' : 'load',
      named.length > 0 ? named : ['.env'],
    );
  },
  openssl: ({ args }) => {
    const options = new Options(args, { values: '-in', hasWordOptions: true });
    const showsKey = /^(rsa|ec|pkey|pkcs\d+|base64|enc)$/.test(args[0] ?? '');
    const isQuiet = options.has('-pubout') || (options.has('-noout') && !options.has('-text'));
    return use('read', showsKey && !isQuiet ? options.getAll('-in') : []);
  },
  git: readGit,
};

/** The files that its arguments name. A redirect belongs to the shell, and is not among them. */
export function getArgumentUses(command: Command, context: GuardContext): FileUse[] {
  return placeUses(readArguments(command, context), command, context);
}

export function getRedirectUses(command: Command, context: GuardContext): FileUse[] {
  const effects = { read: 'read', replace: 'replace', append: 'write' } as const;
  const isTemplate = command.name === 'cat' && command.args.some((arg) => TEMPLATE.test(arg));
  const uses = command.redirects.map(({ path, mode }): FileUse => {
    return { path, effect: isTemplate && mode !== 'read' ? 'create' : effects[mode] };
  });
  return placeUses(uses, command, context);
}

function placeUses(
  uses: FileUse[],
  { folder, location }: Command,
  context: GuardContext,
): FileUse[] {
  return uses.flatMap((it): FileUse[] => {
    // The guard's own stderr would be looked at, and not the command's.
    if (it.path === '' || it.path.startsWith('/dev/std')) return [];
    const host = it.isRemote && /^[\w.@-]{2,}:(?!\/\/)/.exec(it.path)?.[0];
    if (host)
      return [{ ...it, path: resolvePath(it.path.slice(host.length), REMOTE_HOME, context) }];
    const path = resolvePath(it.path, folder, context);
    if (location.kind !== 'container')
      return [{ ...it, path, isRemote: location.kind === 'remote' }];
    limitWork(uses.length * location.mounts.length);
    const mapped = location.mounts.flatMap(({ inside, outside }) => {
      const below = getPathBelow(path, inside, context);
      return below === null ? [] : { ...it, path: resolvePath(`./${below}`, outside, context) };
    });
    // What a new container does to its own files is lost with it.
    return mapped.length > 0 || !/^\/\*?$/.test(path) ? mapped : [{ ...it, path }];
  });
}

function readArguments(command: Command, context: GuardContext): FileUse[] {
  const { name, args, folder, innerCount } = command;
  const search = parseSearch(command);
  if (search) return use('delete', search.deletes ? search.found : [], true);
  if (args.includes('--help')) return [];
  const reader = findForProgram(READERS, name);
  // In cmd.exe, "type" shows a file.
  if (name === 'type') return use('mention', args);
  if (reader) {
    const uses = reader(command, context);
    return keepsOnlyNames(command) ? uses.filter((it) => !isReading(it)) : uses;
  }
  const options = new Options(args, { values: '--env-file' });
  const loads = use('load', options.getAll('--env-file --env-file-if-exists'));
  const docker = parseDocker(command);
  if (docker && docker.action !== 'cp') {
    const mounts = getMounts(docker.options, folder, context).map(({ outside }) => outside);
    return [
      ...loads,
      ...use(
        'mention',
        mounts.filter((path) => !posix.basename(path).includes('.env')),
      ),
    ];
  }
  const program = findProgram(command);
  if (program?.from === 'text') {
    if (args.includes('dotenv/config')) loads.push(...use('load', ['.env']));
    const isInPlace = isOneOf(name, 'perl ruby') && args.some((arg) => /^-[a-z0]*i/.test(arg));
    const files =
      program.language === 'code' ? program.args.filter((it) => it !== program.text) : [];
    return [...loads, ...use(isInPlace ? 'write' : 'mention', files)];
  }
  const isInstall =
    name === 'venv' ||
    isOneOf(args[0], 'i install venv') ||
    (args[0] === 'add' && isOneOf(name, 'npm pnpm yarn bun'));
  if (innerCount > 0 || isInstall) return loads;
  const rewrites = args.some((arg) => isOneOf(arg, '--write --fix --in-place'));
  // A plain word is a subcommand, unless a file has that name.
  const mayBeFile = (word: string): boolean =>
    /[./_*]/.test(word) || tryStat(toNativePath(`${folder}/${word}`)) !== null;
  return [...loads, ...use(rewrites ? 'write' : 'mention', getMentions(args).filter(mayBeFile))];
}

/** A path can follow a prefix, as in --file=x, @x and HEAD:x. */
function getMentions(args: readonly string[]): string[] {
  return args.flatMap((arg, at) => {
    const isUnshown = (it = ''): boolean =>
      it.startsWith('-') &&
      it.length < 100 &&
      (it.endsWith('-env-file') || UNSHOWN_OPTION.test(it));
    if (isUnshown(arg.split('=')[0]) || isUnshown(args[at - 1])) return [];
    if (/^file:/i.test(arg)) return arg;
    if (/^\w+:\/\/|\n/.test(arg) || /^[A-Z_]+=/.test(arg)) return [];
    const path = /^[a-z]:[\\/]/i.test(arg) ? arg : (arg.split(/[=@:]/).at(-1) as string);
    // Words with spaces between them are a sentence, unless they start as a path does.
    return path.startsWith('-') || /^[^./~]\S*\s/.test(path) ? [] : path;
  });
}

function readDelete({ name, args, input }: Command): FileUse[] {
  const isSwitch = (arg: string): boolean =>
    isOneOf(name, 'rd rmdir del erase') && /^\/[a-z]$/i.test(arg);
  const isRecursive =
    /^(rimraf|del-cli|trash(-put)?)$/.test(name) ||
    args.some(
      (arg) =>
        /^(-[dfiv]*r[dfivr]*|--?rec\w*(:true)?)$/i.test(arg) || (isSwitch(arg) && /s/i.test(arg)),
    );
  // Without /s, rmdir removes only a folder that is empty.
  if (name === 'rmdir' && !isRecursive) return [];
  const options = new Options(args, name === 'shred' ? { values: '-n -s' } : POWERSHELL);
  const paths = options.operands.filter((arg) => !isSwitch(arg));
  const piped =
    isOneOf(name, 'ri remove-item') && paths.length === 0 ? (input?.split('\n') ?? [UNKNOWN]) : [];
  const filter = options.get('-filter -include');
  return use(
    'delete',
    [...paths, ...piped].map((it) => (filter ? `${it}/**/${filter}` : it)),
    isRecursive,
  );
}

function readCopy({ name, args, folder }: Command, context: GuardContext): FileUse[] {
  const values = name === 'scp' ? '-i -P -F -o -J' : '-t --target-directory -m -o -g -S';
  const options = new Options(args, name.endsWith('-item') ? POWERSHELL : { values });
  const sources = [...options.operands];
  const target = options.get('-t --target-directory') ?? sources.pop();
  if (target === undefined) return [];
  const isMove = /^(mv|move|ren)/.test(name);
  if (isMove && target === '/dev/null') return use('delete', sources, true);
  const isIntoFolder =
    target.endsWith('/') || isFolder(toNativePath(resolvePath(target, folder, context)));
  const isRecursive = isMove || options.has('-r -R -a --recursive --archive -recurse');
  const exists = (path: string): boolean =>
    tryStat(toNativePath(resolvePath(path, folder, context))) !== null;
  const uses = sources.flatMap((source) => {
    const path = isIntoFolder ? `${target}/${posix.basename(source)}` : target;
    // A new .env file for a package or a worktree is as protected as the one that it copies.
    if (!isMove && name !== 'scp' && [source, path].every(isEnvName) && !exists(path))
      return use('create', [path]);
    const keepsTarget = name === 'scp' || options.has('-n --no-clobber -b --backup');
    const effect = TEMPLATE.test(source) ? 'create' : keepsTarget ? 'write' : 'replace';
    return [...use(isMove ? 'move' : 'read', [source], isRecursive), ...use(effect, [path])];
  });
  return name === 'scp' ? uses.map((it) => ({ ...it, isRemote: true })) : uses;
}

function isEnvName(path: string): boolean {
  return isOneOf(posix.basename(path), '.env .env.local .env.test .env.bak .env.backup');
}

function readRsync({ args }: Command): FileUse[] {
  const options = new Options(args, {
    values:
      '-e -f --rsh --exclude --include --filter --exclude-from --files-from --chmod --chown --port --timeout --bwlimit --log-file --rsync-path',
  });
  const sources = [...options.operands];
  const target = sources.pop();
  if (target === undefined || options.has('-n --dry-run')) return [];
  const deletes = options.given.some(({ name }) => /^--del(ete|$)/.test(name));
  // Without a final slash, a folder is copied into the target, and only that copy is changed.
  const copies = sources.map((it) =>
    /(\/|^\.)$/.test(it) ? target : `${target}/${posix.basename(it)}`,
  );
  return [
    ...use(options.has('--remove-source-files') ? 'move' : 'read', sources, true),
    ...(deletes
      ? use('delete', copies, true)
      : use('write', sources.length === 1 && !target.endsWith('/') ? [target] : copies)),
  ].map((it) => ({ ...it, isRemote: true }));
}

function parseGrep(args: readonly string[], name: string): Options {
  return new Options(args, { values: name === 'rg' ? RG_VALUES : GREP_VALUES });
}

function readGrep(args: readonly string[], name: string): FileUse[] {
  const options = parseGrep(args, name);
  if (options.has(NAMES_ONLY)) return [];
  const paths = options.operands.slice(options.has('-e -f --regexp --file') ? 0 : 1);
  const isRecursive = !name.endsWith('grep') || options.has('-r -R --recursive');
  const includes = options
    .getAll('--include -g --glob --iglob')
    .filter((it) => !it.startsWith('!'));
  const folders = paths.length > 0 ? paths : ['.'];
  const included = combine(includes, folders, (glob, it) => `${it}/**/${glob}`);
  return [...use('read', paths, isRecursive && includes.length === 0), ...use('read', included)];
}

/** `grep -r` also shows the lines of a folder's .env files. `rg` does when it's told to skip nothing. */
function findMatchingEnvFiles({ name, args, folder }: Command, context: GuardContext): string[] {
  const options = parseGrep(args, name);
  const isThorough =
    options.given.filter((it) => isOneOf(it.name, '-u -. --hidden --no-ignore')).length > 1;
  if (!(name.endsWith('grep') ? options.has('-r -R --recursive') : isThorough)) return [];
  if (
    options.has(`${NAMES_ONLY} --include -g --glob -t --type`) ||
    options.getAll('--exclude').join().includes('env')
  )
    return [];
  const folders = [...options.operands];
  const patterns = options.has('-e') ? options.getAll('-e') : folders.splice(0, 1);
  const fold = (text: string): string => (options.has('-i') ? text.toLowerCase() : text);
  const words = patterns.flatMap((it) => fold(it).split(/\\?\|/)).filter(Boolean);
  return (folders.length > 0 ? folders : ['.'])
    .map((it) => resolvePath(it, folder, context))
    .flatMap((it) =>
      listFolder(toNativePath(it))
        .filter((entry) => entry.startsWith('.env'))
        .map((entry) => `${it}/${entry}`),
    )
    .filter((path) => {
      const lines = readFileStart(path, 100_000).split('\n');
      const isSetting = (line: string): boolean =>
        line.includes('=') && !EVERYDAY_VARIABLE.test(line.slice(0, line.indexOf('=')));
      const text = fold(lines.filter(isSetting).join('\n'));
      return words.some((word) => text.includes(word));
    });
}

/** The first operand of these is a program, unless an option gives one. */
function readFilter({ name, args }: Command): FileUse[] {
  const isJson = name.endsWith('q');
  const plain = args.filter(
    (_, at) => ![args[at - 1], args[at - 2]].some((it) => /^--arg(json)?$/.test(it ?? '')),
  );
  const options = new Options(
    plain.filter((it) => it !== ''),
    { values: isJson ? '-f' : '-e -f -F -v --expression --file' },
  );
  const skipped = name === 'sd' ? 2 : !isJson && options.has('-e -f --expression --file') ? 0 : 1;
  const isInPlace = name === 'sd' || options.has('-i --in-place --inplace');
  return use(isInPlace ? 'write' : 'read', options.operands.slice(skipped));
}

function readArchive({ name, args }: Command): FileUse[] {
  // tar's first word is options, even with no dash.
  const words =
    name === 'tar' ? args.map((arg, at) => (at === 0 ? arg.replace(/^(?!-)/, '-') : arg)) : args;
  const options = new Options(words, {
    values: name === 'tar' ? '-f -C --file --directory --exclude' : '-d -P',
  });
  const folder = options.get('-C --directory -d');
  if (name === 'unzip' || (name === 'tar' && options.has('-x --extract')))
    return use('write', folder ? [folder] : []);
  if (name === 'tar' && options.has('-t --list')) return [];
  // In zip, every word after -x is a pattern to leave out.
  const left = new Set(name === 'zip' && args.includes('-x') ? args.slice(args.indexOf('-x')) : []);
  const paths = options.operands.filter((it) => !left.has(it));
  const inFolder = paths.map((it) => (folder && !it.startsWith('/') ? `${folder}/${it}` : it));
  return use(options.has('--remove-files -m') ? 'move' : 'read', inFolder, true);
}

const CURL_VALUES =
  '-o -T -d -F -H -X -u -A -e -b -c -K -E -w -x -m --output --upload-file --data --data-binary --data-urlencode --data-raw --json --form --header --request --user --cert --key --cacert';

function readTransfer(command: Command): FileUse[] {
  const options = new Options(command.args, {
    values: `${CURL_VALUES} --post-file --body-file -infile`,
    hasWordOptions: /^i/.test(command.name),
  });
  const attached = options
    .getAll('-d -F -H --data --data-binary --data-urlencode --json --form')
    .flatMap((value) => /^(?:[\w[\]-]*=?@|\w+=<)([^;]+)/.exec(value)?.[1] ?? []);
  const sent = options.getAll('-T --upload-file --post-file --body-file -infile');
  const local = options.operands.filter((it) => /^file:/i.test(it));
  return [
    ...use('read', [...attached, ...sent, ...local]),
    ...use('write', getSavedFiles(command)),
  ];
}

/** Where a downloader saves what it fetches, apart from a redirect. */
export function getSavedFiles({ name, args }: Command): string[] {
  const fetched = args
    .filter((it) => /^(\w+:\/\/|\w[\w-]*\.[\w.-]+\/)/.test(it))
    .map((it) => posix.basename(it.replace(/[?#].*/s, '')));
  if (name === 'curl') {
    const options = new Options(args, { values: CURL_VALUES });
    return [...options.getAll('-o --output'), ...(options.has('-O --remote-name') ? fetched : [])];
  }
  if (name !== 'wget')
    return new Options(args, { values: '-outfile', hasWordOptions: true }).getAll('-outfile');
  const options = new Options(args, { values: '-O -P --output-document --directory-prefix' });
  const named = options.getAll('-O --output-document');
  return named.length > 0
    ? named
    : fetched.map((it) => `${options.get('-P --directory-prefix') ?? '.'}/${it}`);
}

function readGit({ args }: Command): FileUse[] {
  const { action, rest, folders } = parseGit(args);
  const options = new Options(rest, {
    values: '-m -S -G -e -b -B -s --source --grep --author --format',
  });
  const inFolder = (path: string): string =>
    path.startsWith('/') ? path : [...folders, path].join('/');
  const isLeftOut = (it: string): boolean =>
    [':!', ':^', ':(exclude'].some((start) => it.startsWith(start));
  const paths = options.operands
    .filter((it) => !isLeftOut(it))
    .map((it) => inFolder(it.replace(/^[^:/]{2,}:|^:/, '')));
  switch (action) {
    case 'grep':
      return readGrep(rest, 'grep');
    case 'log':
      return use('mention', options.has('-p --patch') ? paths : []);
    case 'show':
    case 'diff':
    case 'blame':
    case 'cat-file':
      return use('mention', options.has('--stat --name-only --name-status --quiet') ? [] : paths);
    case 'add':
      return use('mention', paths);
    case 'rm':
    case 'mv':
      return use('write', options.has('--cached -n') ? [] : paths, true);
    case 'checkout':
    case 'restore':
      return use('create', options.has('-S --staged') ? [] : paths);
    default:
      return [];
  }
}
