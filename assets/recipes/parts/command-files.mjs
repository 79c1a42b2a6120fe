import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { resolvePath } from './paths.mjs';

/** These never show or change what is in the files that they name. */
const NAMES_ONLY = /^(echo|printf|ls|dir|stat|test|\[\[?|du|cd|basename|dirname|realpath|which)$/;
const GIT_NAMES_ONLY = /^(check-ignore|ls-files|status|commit|config|--cached)$/;
const INSTALLS = /^((npm|pnpm|yarn) (i|install|add)|python[\d.]* -m venv|virtualenv) /;
/** The first operand of these is a pattern or a program, unless an option gives one. */
const PATTERN_FIRST = /^([ef]?grep|rg|ag|sed|awk|jq|yq)$/;
const GIVES_PATTERN = /^(-[ef]|--(regexp|expression|file)\b)/;
const TAKES_VALUE = /^(-[ABCgmt]|--(include|glob|type))$/;
/** The values of these options are not opened; that of --env-file is loaded but not shown. */
const NOT_A_FILE = /^--(exclude|exclude-dir|ignore|message|title|body|grep|regexp|env-file)$/;

/** The absolute paths of the files that a command may open, as far as its words show. */
export function getCommandFiles(command) {
  const words = [...getFileArguments(command), ...command.reads, ...command.writes];
  return words.flatMap((word) => expandGlob(resolvePath(word, command.folder)));
}

function getFileArguments({ name, args, input }) {
  if (opensNothing(name, args)) return [];
  const patterns = findPatternArguments(name, args);
  const words = args.filter(
    (arg, at) =>
      !patterns.includes(at) &&
      !NOT_A_FILE.test(arg.split('=')[0]) &&
      !NOT_A_FILE.test(args[at - 1]),
  );
  // A path can follow a prefix, as in --file=x, -Tx, @x and HEAD:x, or be a string in inline code.
  const code = /^(python[\d.]*|node|ruby|perl|php)$/.test(name) ? [...words, input].join('\n') : '';
  const strings = [...code.matchAll(/(['"])([^'"\s]+)\1/g)].map((match) => match[2]);
  const expression = name === 'node' && /^-([ep]|-eval|-print)$/.test(args[0]) && args[1];
  const paths = words.filter((word) => !/^https?:/.test(word) && word !== expression);
  return [...paths, ...paths.map((word) => word.split(/[=@:]|^-\w/).at(-1)), ...strings];
}

function opensNothing(name, args) {
  if (name === 'find') return !args.some((arg) => /^-(exec|ok|delete)/.test(arg));
  if (name === 'git')
    return (
      args.some((arg) => GIT_NAMES_ONLY.test(arg)) &&
      !args.some((arg) => /^(diff|log|show|add)$/.test(arg))
    );
  return NAMES_ONLY.test(name) || INSTALLS.test([name, ...args].join(' '));
}

/** The positions of the arguments that are text to search for. */
function findPatternArguments(name, args) {
  const after = (option) => [...args.keys()].filter((at) => option.test(args[at - 1]));
  if (name === 'git' && args[0] !== 'grep') return after(/^-[SG]$/);
  if (name !== 'git' && !PATTERN_FIRST.test(name)) return [];
  const isJson = /^[jy]q$/.test(name);
  if (!isJson && args.some((arg) => GIVES_PATTERN.test(arg))) return after(/^-e$/);
  const isValue = (at) =>
    TAKES_VALUE.test(args[at - 1]) || [args[at - 1], args[at - 2]].includes('--arg');
  const first = name === 'git' ? 1 : 0;
  return [args.findIndex((arg, at) => at >= first && !arg.startsWith('-') && !isValue(at))];
}

/** The path itself, and the files that wildcards in its last part stand for. */
function expandGlob(path) {
  const [folder, name] = [dirname(path), basename(path)];
  if (!/[*?[]/.test(name)) return [path];
  try {
    const pattern = globToRegExp(name);
    // As in a shell, a wildcard doesn't match a leading dot.
    const names = readdirSync(folder).filter((it) => name.startsWith('.') || !it.startsWith('.'));
    return [path, ...names.filter((it) => pattern.test(it)).map((it) => join(folder, it))];
  } catch {
    return [path];
  }
}

/** Matches the end of a path. `*` stays within one name, and `**` crosses folders. */
export function globToRegExp(glob) {
  const wildcards = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
  const source = glob.replace(/\*\*\/?|[*?.+^$(){}|\\]/g, (it) => wildcards[it] ?? `\\${it}`);
  return new RegExp(`(^|/)${source}$`, 'i');
}
