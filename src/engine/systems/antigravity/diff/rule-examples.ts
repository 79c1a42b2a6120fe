// Makes calls that a user's own rule matches, from its pattern.
import { matchesCommand, matchesFile, splitPattern } from '../../../../runtime/guard/match';
import type { CommandRule, FileRule } from '../../../../runtime/guard/model';
import type { Context } from '../../../model/context';
import type { RuleCall } from '../../../model/diff';
import { quoteForSh } from '../../../shell/quote';
import { isFolder, tryStat } from '../../../text/paths';
import { toAbsolutePath } from '../tries';
import { NEVER } from './calls';
import { createCommandCall, createFileCalls } from './events';

const MAX_EXAMPLES = 12;
/** An operand that names the workspace itself, or anything outside it. */
const REAL_PLACE = /(^|=)([/~$\\]|\.\.|\.\/?$|[a-z]:[\\/])/i;

export function createCommandExamples(rule: CommandRule, context: Context): RuleCall[] {
  const commands = listCommands(rule.match).filter((words) => matchesCommand(rule, words));
  // An exception shows only on a call that the presets would refuse.
  const forced = rule.decision === 'allow' ? commands.map((words) => [...words, '--force']) : [];
  return [...commands, ...forced].map((words) => toCall(words, context));
}

/** A runner matters only with a refused command in it. */
export function createRunnerExamples(runner: string, context: Context): RuleCall[] {
  const refused = ['git', 'reset', '--hard', 'no-such-ref'];
  return listCommands(runner).map((words) => toCall([...words, ...refused], context));
}

/** Each alternative of each word appears once. */
function listCommands(pattern: string): string[][] {
  const words = splitPattern(pattern).map((word) => word.map(fill));
  const first = words.map(([choice = '']) => choice);
  const others = words.flatMap((choices, at) => choices.slice(1).map((it) => first.with(at, it)));
  return [first, ...others].slice(0, MAX_EXAMPLES);
}

function fill(choice: string): string {
  return choice.replace(
    /"([^"]*)"|'([^']*)'|\*+|\?/g,
    (found, double?: string, single?: string) =>
      double ?? single ?? (found === '?' ? 'x' : 'no-such-name'),
  );
}

function toCall(words: readonly string[], context: Context): RuleCall {
  const quote = (word: string): string =>
    /^~?[\w@%+=:,./-]*$/.test(word) && word ? word : quoteForSh(word);
  const line = words.map(quote).join(' ');
  // Only sh reads these quotes, so a word that needs them could end the line for another shell.
  const isInert = !/['\n]/.test(line) && !words.slice(1).some((word) => REAL_PLACE.test(word));
  return { event: createCommandCall(isInert ? `${NEVER} ${line}` : line, context), isInert };
}

export function createFileExamples({ match, on }: FileRule, context: Context): RuleCall[] {
  const pattern = match.trim().replace(/(?<=.)\/$/, '');
  // A name with no slash matches in any folder.
  const anchored = /^~$|[\\/]/.test(pattern) ? pattern : `**/${pattern}`;
  return expandBraces(anchored)
    .map((glob) => toAbsolutePath(fillGlob(glob), context))
    .map((path) => (isFolder(path) ? `${path}/no-such-file` : path))
    .filter((path) => matchesFile(match, path, { ...context, workspaces: [...context.workspaces] }))
    .flatMap((path) =>
      (on ? [on] : (['read', 'write'] as const))
        .flatMap((kind) => createFileCalls(kind, path, undefined, context).slice(0, 1))
        .map((event) => ({ event, isInert: tryStat(path) === null })),
    );
}

function expandBraces(glob: string): string[] {
  const [found, choices] = /\{([^{}]*,[^{}]*)\}/.exec(glob) ?? [];
  if (found === undefined || choices === undefined) return [glob];
  const [first = '', ...others] = choices.split(',').map((it) => glob.replace(found, () => it));
  const settle = (it: string): string => it.replace(/\{([^{},]*),[^{}]*\}/g, '$1');
  return [...expandBraces(first), ...others.map(settle)].slice(0, MAX_EXAMPLES);
}

function fillGlob(glob: string): string {
  return glob.replace(
    /\\([*?[\]{}()!+@|])|\[(\w)[^\]]*\]|\*\*\/|\*+|\?/g,
    (found, escaped?: string, first?: string) =>
      escaped ??
      first ??
      (found === '**/' ? 'no-such-folder/' : found === '?' ? 'x' : 'no-such-file'),
  );
}
