/**
 * Whether `word` is in a list that is separated by spaces. The guard starts for every tool call,
 * and compiling a regular expression for each such list would slow that.
 */
export function isOneOf(word: string | undefined, list: string): boolean {
  return word !== undefined && !word.includes(' ') && ` ${list} `.includes(` ${word} `);
}

export function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

/** Makes "read file" of readFile or read_file. */
export function splitName(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
}

/** The entry of a table for this program. Each key lists programs. */
export function findForProgram<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  const key = Object.keys(table).find((programs) => isOneOf(name, programs));
  return key === undefined ? undefined : table[key];
}

/** Only the start of the arguments is looked at, so that no pattern can take long. */
export function matchesArguments(
  table: Readonly<Record<string, RegExp>>,
  name: string,
  args: readonly string[],
): boolean {
  return findForProgram(table, name)?.test(args.join(' ').slice(0, 1000)) ?? false;
}
