// Most command lines are only words, and loading the shell parser takes longer than judging those.
import { isOneOf } from '../words';

/** `&&` between spaces, or a word with nothing in it that a shell would substitute. */
const TOKEN = / *(?:(&&)(?= )|((?:[\w./:=@+%,*~-]|'[^']*'|"[^"$`\\]*")+)(?= |$))/y;
/** The shell's keywords, and the commands whose arguments are assignments. */
const NOT_PLAIN =
  'if then elif else fi for select while until do done case esac in function time coproc export declare typeset readonly local alias eval let';
const MAX_LENGTH = 500;

/** The words of each command, before `~` is expanded. Null for a line that needs the parser. */
export function splitPlainLine(line: string): { text: string; value: string }[][] | null {
  if (line.length > MAX_LENGTH) return null;
  const commands: { text: string; value: string }[][] = [[]];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length;) {
    const [, and, text] = TOKEN.exec(line) ?? [];
    if (and) commands.push([]);
    else if (text === undefined) return null;
    else commands.at(-1)?.push({ text, value: removeQuotes(text) });
  }
  const isPlain = (first = '='): boolean => !first.includes('=') && !isOneOf(first, NOT_PLAIN);
  return commands.every(([first]) => isPlain(first?.text)) ? commands : null;
}

function removeQuotes(text: string): string {
  const isQuoted = text.includes("'") || text.includes('"');
  return isQuoted ? text.replace(/'([^']*)'|"([^"]*)"/g, '$1$2') : text;
}
