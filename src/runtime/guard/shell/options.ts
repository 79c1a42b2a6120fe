// Splits a program's arguments into options and operands, as getopt does.
import { isOneOf, isOption } from '../words';

export interface Grammar {
  /** The options that take a value, separated by spaces. */
  values?: string;
  /** Options end at the first operand, as for a program that runs another. */
  stopsAtOperand?: boolean;
  /** `-abc` is one option, as for Go programs and PowerShell, and letter case doesn't count. */
  hasWordOptions?: boolean;
}

export class Options {
  readonly operands: string[] = [];
  /** How many operands came before `--`, or null if there is none. */
  separator: number | null = null;
  readonly given: { name: string; value: string | null }[] = [];

  constructor(args: readonly string[], grammar: Grammar = {}) {
    const takesValue = new Set(grammar.values?.split(' '));
    let hasEnded = false;
    for (let at = 0; at < args.length; at++) {
      const arg = args[at] as string;
      if (hasEnded || !isOption(arg)) {
        this.operands.push(arg);
        hasEnded ||= grammar.stopsAtOperand === true;
      } else if (arg === '--') {
        this.separator = this.operands.length;
        hasEnded = true;
      } else if (arg.startsWith('--') || grammar.hasWordOptions) {
        const [, written = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
        const name = grammar.hasWordOptions ? written.toLowerCase() : written;
        this.given.push({
          name,
          value: value ?? (takesValue.has(name) ? args[++at] : null) ?? null,
        });
      } else {
        for (let index = 1; index < arg.length; index++) {
          const name = `-${arg[index]}`;
          const value = takesValue.has(name) ? arg.slice(index + 1) || (args[++at] ?? '') : null;
          this.given.push({ name, value });
          if (value !== null) break;
        }
      }
    }
  }

  /** Whether one of these is on. A long option may be shortened, and a later `--no-…` undoes it. */
  has(names: string): boolean {
    const wanted = names.split(' ');
    const isWanted = (name: string): boolean =>
      wanted.some((it) =>
        name.length > 3 && name.startsWith('--') ? it.startsWith(name) : it === name,
      );
    const last = this.given.findLast(
      ({ name }) => isWanted(name) || wanted.includes(name.replace('--no-', '--')),
    );
    return last !== undefined && isWanted(last.name) && !isOneOf(last.value ?? '', 'false none');
  }

  getAll(names: string): string[] {
    const wanted = names.split(' ');
    return this.given.flatMap(({ name, value }) =>
      value !== null && wanted.includes(name) ? value : [],
    );
  }

  get(names: string): string | undefined {
    return this.getAll(names).at(-1);
  }
}

/** Whether the program only explains itself, or only says what it would do. */
export function isHelpOrDryRun(args: readonly string[]): boolean {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.slice(0, end).some((arg, at) => {
    // With a word after it, --version chooses one, as for a Helm chart.
    if (arg.endsWith('-version') && at < args.length - 1) return false;
    const [name, value = 'true'] = arg.toLowerCase().replaceAll('-', '').split('=');
    const names = 'help version dryrun whatif preview previewonly pretend';
    return isOption(arg) && isOneOf(name, names) && isOneOf(value, 'true client server');
  });
}
