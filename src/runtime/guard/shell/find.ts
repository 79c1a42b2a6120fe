// Reads a find or fd command: what it finds, as globs, and what it does with that.
import { UNKNOWN } from '../paths';
import { combine } from '../work';
import type { Command } from './command';
import { Options } from './options';

export interface Search {
  /** `START/**` is everything there, and `START/**` and a name is a part of it. */
  found: string[];
  deletes: boolean;
  /** The commands that it starts, in which `{}` stands for what it found. */
  actions: string[][];
}

const NARROWING =
  /^-(i?(path|wholename|regex|lname)|[acm](time|min)|newer\w*|size|empty|user|group|perm|xtype|inum)$/;

export function parseSearch({ name, args }: Pick<Command, 'name' | 'args'>): Search | null {
  if (name === 'find') return parseFind(args);
  return name === 'fd' || name === 'fdfind' ? parseFd(args) : null;
}

function parseFind(all: readonly string[]): Search {
  const args = all.slice(all.findIndex((arg) => !/^-([HLPE]|O\d)$/.test(arg)));
  const end = args.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = end < 0 ? args : args.slice(0, end);
  const search: Search = { found: [], deletes: false, actions: [] };
  let names: string[] = [];
  let isNarrowed = false;
  for (let at = end; at >= 0 && at < args.length; at++) {
    const arg = args[at] as string;
    const isNegated = /^(!|-not)$/.test(args[at - 1] ?? '');
    if (/^-(exec|ok)(dir)?$/.test(arg)) {
      const start = at + 1;
      while (at < args.length && args[at] !== ';' && args[at] !== '+') at++;
      search.actions.push(args.slice(start, at));
    } else if (arg === '-prune' && args[at + 1] === '-o') {
      // What came before is what the search skips.
      [names, isNarrowed] = [[], false];
    } else if (/^-i?name$/.test(arg) && !isNegated) names.push(args[++at] ?? '*');
    else if (arg === '-delete') search.deletes = true;
    else
      isNarrowed ||= !isNegated && (NARROWING.test(arg) || `${arg} ${args[at + 1]}` === '-type l');
  }
  return { ...search, found: toGlobs(starts, names, isNarrowed) };
}

function parseFd(args: readonly string[]): Search {
  const at = args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  const options = new Options(at < 0 ? args : args.slice(0, at), {
    values: '-e -t -d -E -S --extension --type --max-depth --exclude --size --changed-before',
  });
  const [pattern = '.', ...starts] = options.operands;
  const names = options.getAll('-e --extension').map((it) => `*.${it}`);
  if (pattern !== '.' && names.length === 0) names.push(pattern.replace(/^\^|\\|\$$/g, ''));
  const action = args.slice(at + 1);
  const actions = at < 0 ? [] : [action.includes('{}') ? action : [...action, '{}']];
  return { found: toGlobs(starts, names, false), deletes: false, actions };
}

function toGlobs(starts: readonly string[], names: string[], isNarrowed: boolean): string[] {
  const endings = (names.length > 0 ? names : ['*']).map((name) =>
    name === '*' ? (isNarrowed ? `**/${UNKNOWN}` : '**') : `**/${name}`,
  );
  return combine(starts.length > 0 ? starts : ['.'], endings, (start, end) => `${start}/${end}`);
}
