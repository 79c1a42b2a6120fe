import type { ShellWord } from './model';

/** How a program's arguments lead to what it runs. The search ends at a flag that is not listed here. */
interface Launcher {
  name: RegExp;
  /** Options to skip, and options whose value is the next word. */
  skips?: RegExp;
  skipsWithValue?: RegExp;
  /** Set for an interpreter: what its first operand must look like to be a file. */
  script?: RegExp;
  /** Set when the first operand may be another program. */
  wraps?: 'on-path' | 'own-path';
}

const ANY = /./;
const SHELL = /^(sh|bash|dash|zsh|ksh|ash)$/;
const JAVASCRIPT = /\.[cm]?[jt]sx?$/;

const LAUNCHERS: readonly Launcher[] = [
  {
    name: SHELL,
    skips: /^(-[euxvl]+|--(login|norc|noprofile|posix))$/,
    skipsWithValue: /^-[eux]*o$/,
    script: ANY,
  },
  {
    name: /^(python[\d.]*|pypy3?|py)$/,
    skips: /^-(-|[BbdEIOPqSsu]+|[WX].+|[23][\d.]*)$/,
    skipsWithValue: /^-[WX]$/,
    script: ANY,
  },
  {
    name: /^(node|nodejs|tsx|ts-node)$/,
    skips:
      /^--(no-[\w-]+|experimental-(strip-types|transform-types|vm-modules|sqlite)|enable-source-maps|(?!eval|print|run|test)[\w-]+=.*)$/,
    skipsWithValue: /^(-r|--require|--import|--loader|--env-file)$/,
    script: /^(?!(inspect|watch)$)/,
  },
  { name: /^bun$/, skips: /^(run|--bun|--silent)$/, script: JAVASCRIPT },
  {
    name: /^deno$/,
    skips: /^(run|-[Aq]|--quiet|--(allow|no|unstable)-.*)$/,
    script: /^[^:]+\.[cm]?[jt]sx?$/,
  },
  { name: /^(ruby|perl|php|lua|fish|Rscript)$/, skips: /^-w$/, script: ANY },
  { name: /^go$/, skips: /^run$/, script: /\.go$/ },
  {
    name: /^(pwsh|powershell)$/i,
    skips: /^-(NoProfile|NoLogo|NonInteractive|File)$/i,
    skipsWithValue: /^-ExecutionPolicy$/i,
    script: /^\S+\.ps1$/i,
  },
  {
    name: /^uv$/,
    skips:
      /^(run|-q|-s|--(quiet|script|frozen|locked|offline|isolated|no-sync|no-project)|--(with|python|project)=.*)$/,
    skipsWithValue: /^(-p|--with|--python|--project)$/,
    script: /\.py$/,
    wraps: 'own-path',
  },
  { name: /^(npx|bunx)$/, skips: /^(-y|--yes|--no-install)$/, wraps: 'own-path' },
  { name: /^(poetry|pipenv)$/, skips: /^run$/, wraps: 'own-path' },
  { name: /^env$/, skips: /^(?!PATH=)\w+=/, skipsWithValue: /^-u$/, wraps: 'on-path' },
  { name: /^timeout$/, skips: /^[\d.]+[smh]?$/, wraps: 'on-path' },
  { name: /^(exec|command|nohup|nice)$/, wraps: 'on-path' },
];

export interface Launch {
  /** The programs started, outermost first, except those that a package runner provides. */
  programs: ShellWord[];
  script: { word: ShellWord; interpreter: string } | null;
  /** The program text of `sh -c`. */
  inline: ShellWord | null;
}

/** Follows wrappers and interpreters to the script that a simple command runs. */
export function resolveLaunch(words: readonly ShellWord[]): Launch {
  const launch: Launch = { programs: [], script: null, inline: null };
  let isOwnPath = false;
  for (let at = 0, word = words[0]; word; word = words[at]) {
    if (!isOwnPath) launch.programs.push(word);
    const name = getProgramName(word);
    const launcher = LAUNCHERS.find((known) => known.name.test(name));
    if (!launcher) break;
    at = findFirstOperand(words, at + 1, launcher);
    const operand = words[at];
    if (!operand) break;
    const text = operand.value ?? operand.source.replaceAll('"', '');
    if (isShell(name) && /^-[euxl]*c$/.test(text)) launch.inline = words[at + 1] ?? null;
    if (/^[-+]|^\w+=/.test(text)) break;
    if (launcher.script?.test(text)) launch.script = { word: operand, interpreter: name };
    if (launch.script || !launcher.wraps) break;
    isOwnPath ||= launcher.wraps === 'own-path';
  }
  return launch;
}

function findFirstOperand(words: readonly ShellWord[], from: number, launcher: Launcher): number {
  for (let at = from; at < words.length; at++) {
    const text = words[at]?.value ?? words[at]?.source ?? '';
    if (launcher.skipsWithValue?.test(text)) at++;
    else if (!launcher.skips?.test(text)) return at;
  }
  return words.length;
}

function getProgramName({ value }: ShellWord): string {
  return (value?.split(/[\\/]/).at(-1) ?? '').replace(/\.exe$/i, '');
}

export function isShell(name: string): boolean {
  return SHELL.test(name);
}

const toSet = (names: string): ReadonlySet<string> => new Set(names.split(' '));

export const BUILTINS = toSet(
  '. : [ alias break builtin cd command continue declare echo eval exec exit export false getopts hash kill local popd printf pushd pwd read readonly return set shift source test times trap true type typeset ulimit umask unalias unset wait',
);

/** They are run for their exit status, so what follows their `&&` is conditional. */
export const CONDITIONS = toSet('[ test command which type hash grep jq ls stat false');

/** They change no file, so a path that is missing before them is still missing after. */
export const READ_ONLY_PROGRAMS = toSet(
  ': cat cd cut date echo exit export head printf pwd set sleep tail tr true umask',
);
