// One simple command that a line would run, with what the shell would have made of its words.

/** Where a command's paths point. A container sees this machine's files only through its mounts. */
export type Location =
  | { kind: 'local' | 'remote' }
  | { kind: 'container'; mounts: readonly { inside: string; outside: string }[] };

export const REMOTE_HOME = '/home/remote';

export interface Redirect {
  path: string;
  mode: 'read' | 'replace' | 'append';
}

export interface Command {
  /** The first word, as it was written. */
  program: string;
  name: string;
  /** Globs are left as they are, and `UNKNOWN` stands for what can't be worked out. */
  args: readonly string[];
  folder: string;
  location: Location;
  redirects: readonly Redirect[];
  /** Its stdin, where the line shows it. */
  input: string | null;
  /** The command before it in a pipe. */
  source: Command | null;
  /** The commands whose output becomes part of its words or its stdin, apart from `source`. */
  substitutions: readonly Command[];
  /** The variables that its words take from the environment. */
  variables: readonly string[];
  /** The command that reads its output, `captured` for a file or a substitution, or else null. */
  destination: Command | 'captured' | null;
  /** The runner, shell or interpreter that starts it. */
  outer: Command | null;
  /** How many commands it starts. The arguments that they are given are theirs to answer for. */
  innerCount: number;
}

export function getProgramName(word: string): string {
  const name = word.split(/[\\/]/).at(-1) ?? '';
  return name.toLowerCase().replace(/\.(exe|cmd)$|(?<=.)@.*/, '');
}

const MAX_FEEDERS = 50;

/** The nearest commands whose output reaches this one, by any pipe or substitution. */
export function getFeeders(command: Command): Command[] {
  const found = new Set([command]);
  for (const { source, substitutions } of found) {
    if (found.size > MAX_FEEDERS) break;
    if (source) found.add(source);
    for (const it of substitutions) found.add(it);
  }
  return [...found].slice(1);
}
