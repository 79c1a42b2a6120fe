// Programs that start another command, and where in their arguments that command is.
import type { GuardContext } from '../model';
import { resolvePath, UNKNOWN } from '../paths';
import type { Command, Location } from './command';
import { parseDocker, getMounts, type DockerCall } from './docker';
import { parseSearch } from './find';
import { parseGit } from './git';
import { Options } from './options';
import { isOneOf } from '../words';
import { limitWork } from '../work';

export type Launch = ({ words: readonly string[] } | { script: string }) & {
  folder?: string;
  location?: Location;
};

interface Runner {
  /** Its options that take a value. */
  values?: string;
  /** How many operands of its own come before the command, such as a host. */
  skips?: number;
  /** The command follows `--`, where there is one. */
  usesSeparator?: true;
  /** It joins the words into a line for a shell. */
  joins?: true;
  /** Its options whose value is a line for a shell. */
  script?: string;
  /** Its options that set the command's folder. */
  folder?: string;
  isRemote?: true;
}

const SEPARATED: Runner = { usesSeparator: true };
const PACKAGE_RUNNER: Runner = {
  values: '-p --package -w --workspace --filter',
  script: '-c --call',
};
const PYTHON_TOOL: Runner = { values: '--from --with -p --python' };
const KUBECTL: Runner = { usesSeparator: true, skips: 1, isRemote: true };

/** Each key is the words that start a runner, with alternatives joined by `|`. */
const RUNNERS: Readonly<Record<string, Runner>> = {
  'builtin|nohup|setsid|busybox|pkexec|unbuffer|winpty|corepack|chronic|wsl|xcrun|shx|microk8s': {},
  'command|exec': { values: '-a' },
  sudo: { values: '-u -g -C -h -p -R -T -U --user --group --host --prompt', folder: '-D --chdir' },
  doas: { values: '-u -C' },
  runuser: { values: '-u -g', script: '-c --command' },
  env: { values: '-u --unset', folder: '-C --chdir' },
  'cross-env|dotenv|env-cmd': { values: '-e -f -v --file' },
  'time|nice|ionice|stdbuf|strace|ltrace|caffeinate|xvfb-run': {
    values: '-c -e -f -n -o -p -t -w',
  },
  timeout: { values: '-s -k --signal --kill-after', skips: 1 },
  'chroot|taskset|chrt|gosu': { skips: 1 },
  watch: { values: '-n --interval', joins: true },
  'npx|bunx|pnpx': PACKAGE_RUNNER,
  'npm|pnpm|yarn|bun exec|dlx|x': PACKAGE_RUNNER,
  'uv run': {
    values:
      '-p --python --with --project --package --extra --group --env-file --index --index-url --with-requirements',
    folder: '--directory',
  },
  uvx: PYTHON_TOOL,
  'uv tool run': PYTHON_TOOL,
  'poetry|pipenv|pdm|pipx|hatch|rye|pixi|devbox|dotenv|railway run': { values: '-e --spec' },
  'conda|mamba|micromamba run': { values: '-n -p --name --prefix' },
  'bundle|asdf|rbenv|pyenv|composer exec': {},
  'op|doppler|infisical|dotenvx|bws|teller|volta run': { ...SEPARATED, script: '--command' },
  'mise|rtx|fnm|vault exec|x': { ...SEPARATED, script: '-c --command' },
  'aws-vault|chamber|direnv|nvm exec': { usesSeparator: true, skips: 1 },
  'sops exec-env': { skips: 1, joins: true },
  screen: { values: '-S -c' },
  nsenter: { values: '-t --target' },
  ansible: { values: '-m -i', script: '-a --args', skips: Infinity, isRemote: true },
  'nix-shell': { values: '-p', script: '--run --command', skips: Infinity },
  ssh: {
    values: '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W',
    skips: 1,
    joins: true,
    isRemote: true,
  },
  sshpass: { values: '-p -f' },
  'kubectl|oc exec|run|debug': KUBECTL,
  'heroku run': { values: '-a --app', joins: true, isRemote: true },
  'gcloud compute ssh': { script: '--command', skips: Infinity, isRemote: true },
  'fly|flyctl|vagrant ssh': { script: '-C -c --command', skips: Infinity, isRemote: true },
};

/** Programs from npm that the presets know. `pnpm X` runs such a one, but `pnpm rm` is its own. */
const PACKAGED_PROGRAMS =
  'rimraf del-cli trash shx dotenv cross-env concurrently hookbench prisma knex sequelize sequelize-cli typeorm cdk cdktf serverless sls sst vercel netlify wrangler firebase supabase';

/** The words that follow a package manager, which may be a program that the project installed. */
export function getPackageCommand({ name, args }: Command): string[] {
  if (!isOneOf(name, 'pnpm yarn bun uv')) return [];
  const { operands } = new Options(args, {
    values: '-C -F --dir --cwd --filter',
    stopsAtOperand: true,
  });
  return operands.slice(operands[0] === 'workspace' ? 2 : Number(operands[0] === 'run'));
}

/** `extra` holds the policy's own runners, each as the words that come before the command. */
export function getLaunches(
  command: Command,
  extra: readonly string[],
  context: GuardContext,
): Launch[] {
  const { name, args } = command;
  const search = parseSearch(command);
  if (search) {
    limitWork(search.actions.length * search.found.length);
    return search.actions.flatMap((action) => fillIn(action, '{}', search.found));
  }
  if (name === 'xargs' || name === 'parallel') return getXargsLaunches(command);
  if (name === 'git') return getGitLaunches(command);
  if (name === 'trap') return [{ script: args[0] ?? '' }];
  if (name === 'command' && /^-v$/i.test(args[0] ?? '')) return [];
  if (name === 'nix') {
    const at = args.findIndex((arg) => arg === '-c' || arg === '--command');
    return at < 0 ? [] : [{ words: args.slice(at + 1) }];
  }
  const packaged = getPackageCommand(command);
  if (isOneOf(packaged[0], PACKAGED_PROGRAMS) && name !== 'uv') return [{ words: packaged }];
  if (name === 'concurrently') return new Options(args).operands.map((script) => ({ script }));
  if (name === 'flock') return getFlockLaunches(args);
  if (name === 'tmux' && /^(send|new)/.test(args[0] ?? '')) {
    const { operands } = new Options(args.slice(1), { values: '-t -s -n -c' });
    return [{ script: operands.join(' ').replace(/ (Enter|C-m)\b/g, '\n') }];
  }
  if (args[0] === '-m' && /^(python[\d.]*|py)$/.test(name)) return [{ words: args.slice(1) }];
  const split =
    name === 'env' && new Options(args, { values: '-S --split-string', stopsAtOperand: true });
  if (split && split.has('-S --split-string'))
    return [{ script: [split.get('-S --split-string'), ...split.operands].join(' ') }];
  const docker = parseDocker(command);
  if (docker) return getDockerLaunches(command, docker, context);
  const own = extra.map((line): [string, Runner] => [
    line
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/^\S*[\\/]|\s+--$/g, ''),
    SEPARATED,
  ]);
  for (const [key, runner] of [...own, ...Object.entries(RUNNERS)]) {
    const rest = takeStart(key, command);
    if (rest) return readRunner(runner, rest, command, context);
  }
  return [];
}

/** The arguments after the runner's own words. Options, with their values, may come between those. */
function takeStart(key: string, { name, args }: Command): readonly string[] | null {
  const [programs = '', ...words] = key.split(' ');
  if (!programs.toLowerCase().split('|').includes(name)) return null;
  let at = 0;
  for (const word of words) {
    const isWord = (): boolean => word.split('|').includes(args[at] ?? '');
    while (!isWord() && (args[at]?.startsWith('-') || (at > 0 && args[at - 1]?.startsWith('-'))))
      at++;
    if (!isWord()) return null;
    at++;
  }
  return args.slice(at);
}

function readRunner(
  runner: Runner,
  args: readonly string[],
  command: Command,
  context: GuardContext,
): Launch[] {
  const values = [runner.values, runner.script, runner.folder].join(' ');
  const separator = runner.usesSeparator ? args.indexOf('--') : -1;
  const stopsAtOperand = separator < 0 && runner.skips !== Infinity;
  const options = new Options(separator < 0 ? args : args.slice(0, separator), {
    values,
    stopsAtOperand,
  });
  let words = separator < 0 ? options.operands.slice(runner.skips) : args.slice(separator + 1);
  // ssh also takes options after its host.
  if (runner.joins) words = new Options(words, { values, stopsAtOperand: true }).operands;
  const folder = runner.folder && options.get(runner.folder);
  const place = {
    ...(folder && { folder: resolvePath(folder, command.folder, context) }),
    ...(runner.isRemote && { location: { kind: 'remote' as const } }),
  };
  const script = runner.script && options.get(runner.script);
  if (script) return [{ script, ...place }];
  if (words.length === 0)
    return runner.isRemote && command.input ? [{ words: ['sh'], ...place }] : [];
  return [runner.joins ? { script: words.join(' '), ...place } : { words, ...place }];
}

function getFlockLaunches(args: readonly string[]): Launch[] {
  const [, ...words] = new Options(args, { values: '-w -E', stopsAtOperand: true }).operands;
  return [words[0] === '-c' ? { script: words[1] ?? '' } : { words }];
}

function fillIn(words: readonly string[], placeholder: string, items: readonly string[]): Launch[] {
  limitWork(words.length * items.length);
  return items.map((item) => ({
    words: words.map((word) => word.replaceAll(placeholder, () => item)),
  }));
}

function getXargsLaunches({ name, args, input }: Command): Launch[] {
  const options = new Options(args, {
    values: '-a -d -E -I -J -j -L -n -P -s --max-args --max-procs --delimiter',
    stopsAtOperand: true,
  });
  const end = options.operands.indexOf(':::');
  const words = end < 0 ? options.operands : options.operands.slice(0, end);
  const items = end < 0 ? (input?.match(/\S+/g) ?? [UNKNOWN]) : options.operands.slice(end + 1);
  const hasBraces = (name === 'parallel' || options.has('-i')) && words.join().includes('{}');
  const placeholder = options.get('-I -J') ?? (hasBraces ? '{}' : undefined);
  if (words.length === 0) return [];
  return placeholder ? fillIn(words, placeholder, items) : [{ words: [...words, ...items] }];
}

function getGitLaunches({ args }: Command): Launch[] {
  const { action, rest, shellAlias } = parseGit(args);
  if (shellAlias !== null) return [{ script: [shellAlias, ...rest].join(' ') }];
  if (action === 'rebase')
    return new Options(rest, { values: '-x --exec' })
      .getAll('-x --exec')
      .map((script) => ({ script }));
  if (!/^(submodule foreach|bisect run)$/.test(`${action} ${rest[0]}`)) return [];
  return [{ script: new Options(rest.slice(1), { stopsAtOperand: true }).operands.join(' ') }];
}

function getDockerLaunches(
  command: Command,
  { action, options }: DockerCall,
  context: GuardContext,
): Launch[] {
  if (!/^(compose )?(run|exec)$/.test(action)) return [];
  const entrypoint = options.getAll('--entrypoint').filter(Boolean);
  const words = [...entrypoint, ...options.operands.slice(1)];
  if (words.length === 0) return [];
  // A running container usually has the project as its folder, and keeps data elsewhere.
  if (action !== 'run') return [{ words }];
  const mounts = getMounts(options, command.folder, context);
  const folder = options.get('-w --workdir') ?? '/workdir';
  return [{ words, folder, location: { kind: 'container', mounts } }];
}
