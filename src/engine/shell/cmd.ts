import type { ParsedCommand, ShellEnvironment, ShellWord, SimpleCommand } from './model';
import { getPathUses } from './path-uses';
import { resolveLaunch } from './programs';

/** Splits a line as cmd does: at spaces, but not between double quotes. */
export function splitCmdWords(command: string): ShellWord[] {
  return Array.from(command.matchAll(/(?:"[^"]*"?|[^\s"]+)+/g), ({ 0: source, index }) => {
    const isLiteral = !/[%!$~'*?]/.test(source);
    return {
      value: isLiteral ? source.replaceAll('"', '') : null,
      source,
      span: { offset: index, length: source.length },
      isLiteral,
      variables: [],
    };
  });
}

/**
 * Only a line that is one program with its arguments, and perhaps `|| exit 0`, is read. Any other
 * gives no commands.
 */
export function analyzeCmd(line: string, { folder, platform }: ShellEnvironment): ParsedCommand {
  const command = line.replace(/\|\| *exit 0$/, '');
  if (/[&|<>^()\n]/.test(command)) return { calls: [], syntaxError: null };
  const words = splitCmdWords(command);
  const call: SimpleCommand = {
    words,
    program: null,
    uses: getPathUses(resolveLaunch(words), folder, platform),
    folder,
    impact: command === line ? 'decisive' : 'masked',
    followsScript: false,
    alternatives: [],
  };
  call.alternatives.push(call);
  return { calls: [call], syntaxError: null };
}
