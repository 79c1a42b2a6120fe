// The patterns of a policy's own rules.
import picomatch, { type Matcher } from 'picomatch';
import { escapeRegExp } from '../../engine/text/format';
import type { CommandRule, FileRule, GuardContext } from './model';
import { getPathBelow, normalizeContext, resolvePath, toNativePath, UNKNOWN } from './paths';
import { getProgramName } from './shell/command';
import { isOption } from './words';

type Places = Pick<GuardContext, 'workspaces' | 'home' | 'platform'>;

/** One alternative of a pattern's word. Text in quotes is never a wildcard. */
interface Choice {
  text: string;
  regex: RegExp;
  isLiteral: boolean;
}

const WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;
const CHOICE = /(?:"[^"]*"|'[^']*'|[^|])+/g;
const PIECE = /"([^"]*)"|'([^']*)'|(\*+|\?)|([^"'*?]+|.)/gs;
const SHORT_OPTIONS = /^-[a-zA-Z][a-zA-Z\d]{0,4}$/;

/** The words of a command's pattern, each as its alternatives, with their quotes. */
export function splitPattern(pattern: string): string[][] {
  return (pattern.match(WORD) ?? []).map((word) => word.match(CHOICE) ?? [word]);
}

function parseChoice(choice: string, home: string): Choice {
  let [text, source, isLiteral] = ['', '', true];
  const pieces = choice.replace(/^~(?=$|\/)/, () => `"${home}"`).matchAll(PIECE);
  for (const [, double, single, wildcard, plain] of pieces) {
    const piece = double ?? single ?? wildcard ?? plain ?? '';
    text += piece;
    source += wildcard ? (wildcard === '?' ? '.' : '.*') : escapeRegExp(piece);
    isLiteral &&= !wildcard;
  }
  return { text, regex: new RegExp(`^${source}$`, 's'), isLiteral };
}

/** Each rule is tried on every command and file of a call, so its pattern is compiled once. */
const compiled = { commands: new Map<string, Choice[][]>(), globs: new Map<string, Matcher>() };

function parsePattern(pattern: string, home = '~'): Choice[][] {
  const key = `${home}\n${pattern}`;
  const words =
    compiled.commands.get(key) ??
    splitPattern(pattern).map((word) => word.map((choice) => parseChoice(choice, home)));
  compiled.commands.set(key, words);
  return words;
}

/** `words` is a simple command: its program, then its arguments. */
export function matchesCommand(
  { match, decision }: Pick<CommandRule, 'match' | 'decision'>,
  [program = '', ...args]: readonly string[],
  home?: string,
): boolean {
  const [programs = [], ...wanted] = parsePattern(match, home);
  const name = getProgramName(program);
  const isProgram = ({ text, regex, isLiteral }: Choice): boolean =>
    isLiteral ? getProgramName(text) === name : regex.test(name) || regex.test(program);
  if (!programs.some(isProgram)) return false;
  if (!wanted.every((word) => word.some((choice) => isAmong(choice, args)))) return false;
  if (decision !== 'allow') return true;
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.every(
    (arg, at) =>
      (at <= end && isOption(arg)) ||
      wanted.flat().some((choice) => accountsFor(choice, arg, name)),
  );
}

/** Also finds `-f` in `-uf`, `-rf` in `-f -r`, and either half of `--context=prod`. */
function isAmong({ text, regex }: Choice, args: readonly string[]): boolean {
  const spellings = args.flatMap((arg) => /^(--[\w-]+)=(.*)/s.exec(arg) ?? trimSlash(arg));
  if (spellings.some((arg) => regex.test(arg))) return true;
  if (!/^-[a-zA-Z]{1,3}$/.test(text)) return false;
  const letters = args.filter((arg) => SHORT_OPTIONS.test(arg)).join('');
  return [...text].every((letter) => letters.includes(letter));
}

function trimSlash(arg: string): string[] {
  return [arg, arg.replace(/(?<=.)\/$/, '').replace(/^\.\/(?=.)/, '')];
}

/** A wildcard must not excuse `safe/../../etc`, a refspec `safe/x:main`, or text that is unknown. */
function accountsFor({ text, regex, isLiteral }: Choice, arg: string, program: string): boolean {
  if (!trimSlash(arg).some((it) => regex.test(it))) return false;
  if (isLiteral || text === '*') return true;
  const leadsElsewhere = (it: string): boolean =>
    /(^|\/)\.\.(\/|$)/.test(it) || (program === 'git' && it.includes(':'));
  return !arg.includes(UNKNOWN) && (!leadsElsewhere(arg) || leadsElsewhere(text));
}

/** Whether `earlier` matches every command that `later` does. False where that isn't certain. */
export function hidesCommandRule(earlier: CommandRule, later: CommandRule): boolean {
  const [programs = [], ...wanted] = parsePattern(earlier.match);
  const [laterPrograms = [], ...given] = parsePattern(later.match);
  const covers = (word: readonly Choice[], other: readonly Choice[]): boolean =>
    other.every((it) => word.some((choice) => coversChoice(choice, it)));
  if (!covers(programs, laterPrograms)) return false;
  if (!wanted.every((word) => given.some((other) => covers(word, other)))) return false;
  if (earlier.decision !== 'allow') return true;
  // An exception leaves alone a command with further operands, which the later rule may then catch.
  if (wanted.flat().some(({ text }) => text === '*')) return given.some(hasOnlyOperands);
  const operands = given.flat().filter(({ text }) => !text.startsWith('-'));
  return later.decision === 'allow' && covers(wanted.flat(), operands);
}

function hasOnlyOperands(word: readonly Choice[]): boolean {
  return word.every(({ text }) => !text.startsWith('-'));
}

function coversChoice(choice: Choice, other: Choice): boolean {
  if (!other.isLiteral && (choice.isLiteral || choice.text.includes('?')))
    return !choice.isLiteral && choice.text === other.text;
  return choice.regex.test(other.text);
}

/** A pattern that matches this command. A part that was unknown becomes a wildcard. */
export function formatCommandPattern([program = '', ...args]: readonly string[]): string {
  const quote = (text: string): string =>
    /[\s*?|"']|^~/.test(text) ? `"${text.replaceAll('"', `"'"'"`)}"` : text;
  return [getProgramName(program), ...args]
    .map((word) => (word.includes(UNKNOWN) ? '*' : quote(word) || '""'))
    .join(' ');
}

/**
 * A name with no slash matches in any folder, other relative patterns start from a workspace, and
 * a folder covers what is in it. `/` and `~/` start an absolute one.
 */
export function matchesFile(
  pattern: string,
  path: string,
  given: Places,
  isException = false,
): boolean {
  const places = normalizeContext(given);
  const target = resolvePath(path, places.workspaces[0] ?? '/', places);
  const { glob, roots } = anchorPattern(pattern, places);
  // The names of the folders above a workspace are no part of its files' names.
  const isElsewhere = roots.every((root) => getPathBelow(target, root, places) === null);
  // An exception for "bin" must not excuse /usr/bin.
  const isAnywhere = !isException && roots === places.workspaces && glob.startsWith('**/');
  return (isElsewhere && isAnywhere ? ['/'] : roots).some((root) => {
    const below = getPathBelow(target, root, places);
    return below !== null && matchesGlob(glob, below);
  });
}

/** Where the files of a pattern lie, as far as its start is literal. */
export function getPatternFolders(pattern: string, places: Places): string[] {
  const { glob, roots } = anchorPattern(pattern, places);
  const base = glob.replace(/[^/]*[*?[{].*/s, '');
  return base === '' ? [] : roots.map((root) => resolvePath(`./${base}`, root, places));
}

function anchorPattern(pattern: string, places: Places): { glob: string; roots: string[] } {
  const plain = pattern.trim().replace(/(?<=.)\/$/, '');
  if (/^~(\/|$)/.test(plain)) return { glob: plain.slice(2) || '**', roots: [places.home] };
  if (/^(\/|[a-z]:[\\/])/i.test(plain))
    return { glob: resolvePath(plain, '/', places).slice(1) || '**', roots: ['/'] };
  const glob = plain.includes('/') ? plain.replace(/^\.\//, '') : `**/${plain}`;
  return { glob, roots: places.workspaces };
}

function matchesGlob(glob: string, path: string): boolean {
  const options = { dot: true, nocase: true, nonegate: true, keepQuotes: true, windows: false };
  const isMatch = compiled.globs.get(glob) ?? picomatch([glob, `${glob}/**`], options);
  compiled.globs.set(glob, isMatch);
  return isMatch(path);
}

/** Whether `earlier` matches every access that `later` does. False where that isn't certain. */
export function hidesFileRule(earlier: FileRule, later: FileRule): boolean {
  if (earlier.on && earlier.on !== later.on) return false;
  const places: Places = { workspaces: ['/w'], home: '/h', platform: 'linux' };
  const [first, second] = [earlier, later].map(({ match }) => anchorPattern(match, places));
  if (!first || !second || first.roots[0] !== second.roots[0]) return false;
  if (first.glob === second.glob) return true;
  if (/[?[{(]/.test(first.glob + second.glob)) return false;
  // What the later pattern's wildcards stand for is tried as text that no pattern spells out.
  return ['', `${UNKNOWN}/`, `${UNKNOWN}/${UNKNOWN}/${UNKNOWN}/`].every((folders) =>
    matchesGlob(first.glob, second.glob.replaceAll('**/', folders).replace(/\*+/g, UNKNOWN)),
  );
}

/** A pattern that matches this file alone. */
export function formatFilePattern(path: string, given: Places): string {
  const places = normalizeContext(given);
  const target = resolvePath(path, places.workspaces[0] ?? '/', places);
  const escape = (text: string): string => text.replace(/[*?[\]{}()!+@|]/g, '\\$&');
  for (const root of places.workspaces) {
    const below = getPathBelow(target, root, places);
    if (below) return `${below.includes('/') ? '' : './'}${escape(below)}`;
  }
  const inHome = getPathBelow(target, places.home, places);
  return inHome ? `~/${escape(inHome)}` : escape(toNativePath(target));
}
