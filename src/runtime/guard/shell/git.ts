// Finds the subcommand of a git line, past git's own options and the aliases that the line defines.
import { Options } from './options';

export interface GitCall {
  action: string;
  rest: readonly string[];
  /** The folder of each -C, in order. */
  folders: string[];
  /** The text of an alias that starts with "!". */
  shellAlias: string | null;
}

const MAX_ALIAS_DEPTH = 10;

export function parseGit(args: readonly string[]): GitCall {
  const options = new Options(args, {
    values: '-c -C --git-dir --work-tree --namespace --config-env',
    stopsAtOperand: true,
  });
  const folders = options.getAll('-C');
  let [action = '', ...rest] = options.operands;
  for (let depth = 0; depth < MAX_ALIAS_DEPTH; depth++) {
    const start = `alias.${action}=`.toLowerCase();
    const alias = options.getAll('-c').findLast((it) => it.toLowerCase().startsWith(start));
    const text = alias?.slice(start.length).trim();
    if (!text) break;
    if (text.startsWith('!')) return { action, rest, folders, shellAlias: text.slice(1) };
    [action = '', ...rest] = [...text.split(/\s+/), ...rest];
  }
  return { action, rest, folders, shellAlias: null };
}
