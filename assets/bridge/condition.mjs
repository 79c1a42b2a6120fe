// Claude Code's "if": one permission rule, such as Bash(git push *) or Edit(*.ts).
// As there, the script is run whenever the answer is in doubt.

import { homedir } from 'node:os';
import { isAbsolute, parse, relative, sep } from 'node:path';
import { remark } from './notes.mjs';

export function holdsFor(hook, call, { fields }) {
  if (hook.if === undefined) return true;
  const [, tool = hook.if, pattern = '*'] = /^([^(]+)\((.*)\)$/s.exec(hook.if) ?? [];
  const isTool = call.names.some(
    (name) => wildcard(tool).test(name) || name.startsWith(`${tool}__`),
  );
  const holds = isTool && (pattern === '*' || !fields || matches(pattern, fields, hook.project));
  if (!holds) remark('info', `The script was not run: its condition ${hook.if} doesn't hold.`);
  return holds;
}

function matches(pattern, { command, url, type, path, pattern: searched }, project) {
  if (typeof command === 'string') return matchesCommand(pattern, command);
  if (typeof type === 'string') return wildcard(pattern).test(type);
  if (pattern.startsWith('domain:') && URL.canParse(url)) {
    return wildcard(pattern.slice('domain:'.length)).test(new URL(url).hostname);
  }
  return typeof path !== 'string' || searched !== undefined || matchesPath(pattern, path, project);
}

const escape = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** "git *" and "git:*" also match a bare "git". */
function wildcard(pattern) {
  const [, stem = pattern, rest] = /^(.*)([ :]\*)$/s.exec(pattern) ?? [];
  return new RegExp(`^${stem.split('*').map(escape).join('.*')}${rest ? '( .*)?' : ''}$`, 's');
}

const TOKENS = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|&>|[ \t]+|./gs;
const PRELUDE =
  /^(?:(?:\w+=(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])*|if|then|elif|else|while|until|do|time|[!{]) )+/;
const WRAPPER = /^(?:(?:timeout|nice|nohup|stdbuf|xargs|command|builtin|noglob)(?: [-\d]\S*)* )+/;
const MOST_WRAPPING_WORDS = 20;

function matchesCommand(pattern, line) {
  const commands = commandsIn(line);
  const namesOnlyProgram = /^\S+[ :]\*$/.test(pattern);
  const expands = /[$`]/.test(line.replace(/'[^']*'/g, ''));
  if (commands === null || (expands && !namesOnlyProgram)) return true;
  const rule = wildcard(pattern);
  const bare = (text) => text.replace(/['"\\]/g, '');
  // An apostrophe in a comment or a here-document would hide the lines after it.
  const hidden = /(^|\s)#|<</.test(line)
    ? line
        .split('\n')
        .slice(1)
        .flatMap((one) => commandsIn(bare(one)))
    : [];
  const spellings = [...commands, ...hidden].flatMap((one) => [
    one,
    bare(one).replace(WRAPPER, ''),
  ]);
  return (
    [line.trim(), ...spellings].some((command) => command.startsWith('$') || rule.test(command)) ||
    commands.map(bare).some((one) => mayWrap(one, rule))
  );
}

/** A wrapper's option may take a value, as in "timeout -s KILL 5", so the command could start at any word. */
function mayWrap(command, rule) {
  if (!WRAPPER.exec(command)?.[0].includes(' -')) return false;
  const words = command.split(' ');
  return words.slice(0, MOST_WRAPPING_WORDS).some((_, at) => rule.test(words.slice(at).join(' ')));
}

/** The simple commands of a line, those in substitutions too. Null if its quotes don't pair up. */
function commandsIn(line) {
  const [commands, nested] = [[''], []];
  for (const [token] of line.matchAll(TOKENS)) {
    if (token === '"' || token === "'") return null;
    if (/^[;|&\n()`]$/.test(token)) commands.push('');
    else commands[commands.length - 1] += /^([ \t]|\\\n)/.test(token) ? ' ' : token;
    const substitution = /^"[^]*?(?:\$\(|`)([^]*)"$/.exec(token);
    if (substitution) nested.push(commandsIn(substitution[1]));
  }
  if (nested.includes(null)) return null;
  return [...commands.map((command) => command.trim().replace(PRELUDE, '')), ...nested.flat()];
}

const GLOB_PARTS = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** As in .gitignore. "//" starts at the disk's root, and "~/" in the home folder. */
function matchesPath(pattern, path, project) {
  const [, start = '', glob] = /^(\/\/|~\/|\.?\/)?(.*?)\/?$/s.exec(pattern);
  const base = { '//': parse(path).root, '~/': homedir() }[start] ?? project;
  const route = relative(base, path).split(sep).join('/');
  const isAnywhere = start === '' && !glob.includes('/');
  if (!isAnywhere && (route.startsWith('../') || isAbsolute(route))) return false;
  const source = glob.replace(
    /\*\*\/?|\[[^\]]+\]|./gs,
    (part) => GLOB_PARTS[part] ?? (part.length > 1 ? part.replace('[!', '[^') : escape(part)),
  );
  try {
    return new RegExp(`${isAnywhere ? '(^|/)' : '^'}${source}(/|$)`, 's').test(route);
  } catch {
    // A class such as [z-a] leaves the answer in doubt.
    return true;
  }
}
