// Claude Code's "if": one permission rule, such as Bash(git push *) or Edit(*.ts).
// Like Claude Code, the bridge runs the script whenever it can't tell whether the rule matches.

import { homedir } from 'node:os';
import { posix } from 'node:path';
import { parseCondition } from '../../engine/agents/agents';
import type { Handler } from './handler';
import { logNote } from './state';
import type { CallPart, ToolFields } from './tool-call';

export function matchesCondition(
  handler: Pick<Handler, 'if' | 'project'>,
  { names, fields }: Pick<CallPart, 'names' | 'fields'>,
): boolean {
  if (handler.if === undefined) return true;
  const { tool, pattern } = parseCondition(handler.if);
  const isMatch =
    names.includes(tool) &&
    (pattern === null || matchesFields(pattern, fields ?? {}, handler.project));
  if (!isMatch)
    logNote('info', `The script was not run: its condition ${handler.if} doesn't match.`);
  return isMatch;
}

/** For any other tool, such as WebFetch or Agent, Claude Code never finds a pattern to match. */
function matchesFields(
  pattern: string,
  { command, path, pattern: searched }: ToolFields,
  project: string,
): boolean {
  if (typeof command === 'string') return matchesCommand(pattern, command);
  if (typeof searched === 'string') return compileWildcard(pattern).test(searched);
  return typeof path === 'string' && matchesPath(pattern, path, project);
}

const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** "git *" and "git:*" also match a bare "git". */
function compileWildcard(pattern: string): RegExp {
  const [, stem = pattern, rest] = /^(.*)([ :]\*)$/s.exec(pattern) ?? [];
  return new RegExp(
    `^${stem.split('*').map(escapeRegExp).join('.*')}${rest ? '( .*)?' : ''}$`,
    's',
  );
}

const TOKENS = /(?<=^|\s)#[^\n]*|'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|&>|[ \t]+|./gs;
const COMMAND_PREFIX =
  /^(?:(?:\w+=(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])*|if|then|elif|else|while|until|do|time|[!{]) )+/;
const WRAPPER =
  /^(?:(?:timeout|env|nice|nohup|stdbuf|xargs|command|builtin|noglob)(?: (?:[-\d]|\w+=)\S*)* )+/;
const REDIRECTION = / \d?(?:&?>>?|<)&? ?\S+/g;
const MAX_WRAPPER_WORDS = 20;

function matchesCommand(pattern: string, line: string): boolean {
  const commands = splitCommands(line);
  const namesOnlyProgram = /^[^\s*]+[ :]?\*$/.test(pattern);
  const expands = /[$`]/.test(line.replace(/'[^']*'|\$HOME\b/g, ''));
  if (commands === null || (expands && !namesOnlyProgram)) return true;
  const rule = compileWildcard(pattern);
  const unquote = (text: string): string => text.replace(/['"\\]/g, '');
  // An apostrophe in a here-document would hide the lines after it.
  const hidden = line.includes('<<')
    ? line
        .split('\n')
        .slice(1)
        .flatMap((one) => splitCommands(unquote(one)) ?? [])
    : [];
  const spellings = [...commands, ...hidden].flatMap((one) => [
    one,
    unquote(one).replace(WRAPPER, ''),
    unquote(one).replace(WRAPPER, '').replace(REDIRECTION, ''),
  ]);
  return (
    spellings.some((command) => command.startsWith('$') || rule.test(command)) ||
    commands.map(unquote).some((one) => matchesBehindWrapper(one, rule))
  );
}

/**
 * A wrapper's option may take a value, as in "timeout -s KILL 5", so the command could start at any
 * word.
 */
function matchesBehindWrapper(command: string, rule: RegExp): boolean {
  if (!WRAPPER.exec(command)?.[0].includes(' -')) return false;
  const words = command.split(' ');
  return words.slice(0, MAX_WRAPPER_WORDS).some((_, at) => rule.test(words.slice(at).join(' ')));
}

/** The simple commands of a line, those in substitutions too. Null if its quotes don't pair up. */
function splitCommands(line: string): string[] | null {
  const commands = [''];
  const nested: string[] = [];
  for (const [token] of line.matchAll(TOKENS)) {
    if (token.startsWith('#') && token.length > 1) continue;
    if (token === '"' || token === "'") return null;
    if (/^[;|&\n()`]$/.test(token)) commands.push('');
    else commands[commands.length - 1] += /^([ \t]|\\\n)/.test(token) ? ' ' : token;
    const substitution = /^"[^]*?(?:\$\(|`)([^]*)"$/.exec(token)?.[1];
    const inner = substitution === undefined ? [] : splitCommands(substitution);
    if (inner === null) return null;
    for (const command of inner) nested.push(command);
  }
  return [...commands.map((command) => command.trim().replace(COMMAND_PREFIX, '')), ...nested];
}

const GLOB_PARTS: Record<string, string> = {
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '?': '[^/]',
};

/** Claude Code's rules spell C:\src as /c/src. */
function toRulePath(path: string): string {
  return /^[a-z]:[\\/]/i.test(path) ? `/${path[0]}${path.slice(2)}`.replaceAll('\\', '/') : path;
}

/** As in .gitignore, in any letter case. "//" starts at the root, and "~/" in the home folder. */
function matchesPath(pattern: string, path: string, project: string): boolean {
  const [, start = '', glob = ''] = /^(\/\/|~\/|\.?\/)?(.*?)\/?$/s.exec(pattern) ?? [];
  const base = { '//': '/', '~/': homedir() }[start] ?? project;
  const relativePath = posix.relative(
    toRulePath(base).toLowerCase(),
    toRulePath(path).toLowerCase(),
  );
  // Outside the base, only "*" is special.
  if (relativePath.startsWith('../'))
    return compileWildcard(pattern).test(toRulePath(path)) && start === '';
  const isAnywhere = (start === '' || start === './') && !glob.includes('/');
  const source = glob.replace(
    /\*\*\/?|\[[^\]]+\]|./gs,
    (part) => GLOB_PARTS[part] ?? (part.length > 1 ? part.replace('[!', '[^') : escapeRegExp(part)),
  );
  try {
    return new RegExp(`${isAnywhere ? '(^|/)' : '^'}${source}(/|$)`, 'is').test(relativePath);
  } catch {
    // A class such as [z-a] is invalid, so the script runs.
    return true;
  }
}
